-- One avatar turning on the spot, which is what most users draw: --set model=PATH.
local ink = require "inkpop"

require "stage" { shadows = true, eye = { 0, 1, 3.6 }, target = { 0, 0.8, 0 }, fov = 30 }

local avatar = ink.model { ink.args.model or "../../assets/duel/ember.glb" }
avatar:animate { rotation = { { 0, 0, 0 }, { 0, 360, 0 } }, seconds = 2 * math.pi, loop = true }
