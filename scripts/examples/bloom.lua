-- Only light above 1 blooms, so the ring glows and the white ball stays crisp.
local ink = require "inkpop"
require "stand"

ink.scene { background = "#1d1a4a", bloom = 0.6 }
ink.sphere { radius = 0.4, position = { 0, 0.9, 0 } }
ink.torus {
  radius = 0.8, thickness = 0.08, position = { 0, 0.9, 0 }, rotation = { 75, 20, 0 },
  material = ink.material { shading = "unlit", color = "#000000", emission = "#ff4a8a", emission_strength = 6 },
}
