-- A `vertex` hook: a ball that squashes and stretches as it hops. Its shadow and ink follow.
local ink = require "inkpop"
require "stand"

local jelly = ink.material {
  color = "#8ad860", highlight = "#ffffff",
  shader = "wobble.glsl", radius = 0.55, hop = 0.5, squash = 0.35, rate = 1.1,
}
ink.sphere { radius = 0.55, position = { 0, 0.55, 0 }, material = jelly }
