-- Two fine spheres, a shadowed sun and two lamps: the fixed cost of a frame.
local ink = require "inkpop"

require "stage" { shadows = true, eye = { 0, 1.6, 5 }, target = { 0, 1, 0 } }
require("lamps")({ { -1.5, 1.5, 1.5 }, { 1.5, 1.5, 1.5 } }, 3)

for x, color in pairs { [-1] = "#e0584c", [1] = "#4c86e0" } do
  ink.sphere { radius = 0.9, segments = 128, position = { x, 1, 0 }, material = ink.material { color = color } }
end
