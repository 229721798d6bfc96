-- What the demo has no use for: glass, a hull around holes, and curves that change on every frame.
local ink = require "inkpop"

require "stage" { shadows = false, eye = { 0, 1.6, 5 }, target = { 0, 1, 0 } }

local curves = ink.curves {}
local glass = ink.material { color = "#4c86e0", opacity = 0.5, curves = curves }
local lace = ink.material { color = "#e0584c", texture = "../../assets/puff.png", alpha_mode = "mask", hull = 4 }
ink.sphere { radius = 0.9, position = { -1, 1, 0 }, material = glass }
ink.sphere { radius = 0.9, position = { 1, 1, 0 }, material = lace }

function ink.update(_, time)
  curves.cel = { { 0, 0 }, { 0.5 + 0.2 * math.sin(time), 1 } }
end
