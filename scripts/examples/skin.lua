-- A `light` hook: a warm band where light turns to shade, as if it passed through skin.
local ink = require "inkpop"
require "stand"

local skin = ink.material {
  color = "#ffd9b8", shade = "#b88a9c",
  shader = "skin.glsl", blush = "#ff7a60", spread = 0.09,
}
ink.sphere { radius = 0.8, position = { 0, 0.8, 0 }, material = skin }
