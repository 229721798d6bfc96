-- A `surface` hook that cuts holes. The shadow and the ink follow them.
local ink = require "inkpop"
require "stand"

local fading = ink.material {
  color = "#58b8e8", double_sided = true,
  shader = "dissolve.glsl", amount = 0, ember = "#ff9020", grain = 3.5,
}
fading:animate { amount = { 0, 1 }, seconds = 3, loop = "pingpong" }
ink.sphere { radius = 0.8, position = { 0, 0.85, 0 }, material = fading }
