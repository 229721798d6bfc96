-- A threshold map draws a face's shadow for every way that the light may come.
local twins = require "twins"

twins.right.override_for = { face = { face_texture = "../../assets/duel/ember_face.png", receive_shadows = false } }
twins.sun:animate { rotation = { { 0, 0, 0 }, { 0, -360, 0 } }, seconds = 10, loop = true }
