-- Sprites: the built-in shapes, a glow that adds its light, and a flipbook.
local ink = require "inkpop"
require "stand"

for index, shape in ipairs { "square", "disc", "ring", "star" } do
  ink.sprite { shape = shape, size = 0.5, position = { 0.7 * index - 1.75, 1.5, 0 }, color = ink.hsv(330 + 25 * index, 0.75, 1) }
end
ink.sprite { shape = "glow", size = 1.2, position = { -0.6, 0.6, 0 }, color = "#ff7a1a", additive = true }
ink.sprite { texture = "../../assets/puff.png", columns = 4, rows = 2, fps = 12, position = { 0.6, 0.6, 0 } }
