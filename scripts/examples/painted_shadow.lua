-- A shift map with a negative strength keeps its white parts in shade, whatever the light.
local twins = require "twins"

twins.sun:set { direction = { -0.3, -0.2, -1 }, shadows = false }
twins.right.override_for = { face = { shift_texture = "../../assets/duel/ember_shadow.png", shift_strength = -1 } }
