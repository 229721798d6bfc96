-- 400 spheres under many lamps: --set lights=N, 64 by default.
local ink = require "inkpop"

require "stage" { shadows = false }

local material = ink.material { color = "#d8a070" }
for x = -9.5, 9.5 do
  for z = -9.5, 9.5 do
    ink.sphere { radius = 0.4, segments = 16, position = { x, 0.4, z }, material = material }
  end
end

local count = ink.args.lights or 64
local side = math.ceil(math.sqrt(count))
local centers = {}
for index = 0, count - 1 do
  centers[index + 1] = { (index % side + 0.5) / side * 20 - 10, 1, (index // side + 0.5) / side * 20 - 10 }
end
require("lamps")(centers, 1.5)
