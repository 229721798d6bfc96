-- 316 x 316 cubes, of which every tenth turns: --set side=N for another count, --set still=true for none.
local ink = require "inkpop"

require "stage" { shadows = false }

local side = ink.args.side or 316
local material = ink.material { color = "#d8a070" }
for index = 0, side * side - 1 do
  local x, z = index % side - (side - 1) / 2, index // side - (side - 1) / 2
  local cube = ink.box { size = 0.3, position = { x, 0.15, z }, material = material }
  if index % 10 == 0 and not ink.args.still then
    cube:animate { rotation = { { 0, 0, 0 }, { 0, 360, 0 } }, seconds = 2 * math.pi, loop = true }
  end
end
