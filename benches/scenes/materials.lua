-- Many boxes with a material each, of which one is tweened: --set materials=N, 5,000 by default.
-- The `materials` and `upload` stages show what a change costs. --set field=NAME tweens another number.
local ink = require "inkpop"

require "stage" { shadows = false }

local count = ink.args.materials or 5000
local side = math.ceil(math.sqrt(count))
local material
for index = 0, count - 1 do
  material = ink.material { color = ink.hsv(index * 7 % 360, 0.5, 0.9) }
  local x, z = (index % side + 0.5) / side * 20 - 10, (index // side + 0.5) / side * 20 - 10
  ink.box { size = 12 / side, position = { x, 6 / side, z }, material = material }
end

material:animate { [ink.args.field or "shift"] = { 0.1, 0.5 }, seconds = 2, loop = "pingpong" }
