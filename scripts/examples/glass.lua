-- Glass before a striped wall: a ball, a deep-coloured block, and a pane in front of both.
local ink = require "inkpop"
require "stand"

for index = -4, 4 do
  local paint = ink.material { color = index % 2 == 0 and "#ff8a7a" or "#fff0d0" }
  ink.box { size = { 0.3, 1.5, 0.06 }, position = { 0.3 * index, 0.75, -1 }, material = paint }
end
ink.sphere { radius = 0.45, position = { -0.75, 0.45, 0.2 }, material = ink.material { glass = 1 } }
ink.box { size = { 0.6, 1, 0.4 }, position = { 0.7, 0.5, 0 }, rotation = { 0, -30, 0 }, material = ink.material { glass = 1, absorption = "#50d0b0", absorption_distance = 0.5 } }
ink.box {
  size = { 1, 0.6, 0.04 }, position = { 0, 0.3, 1.1 }, rotation = { 0, -8, 0 },
  material = ink.material { glass = 1, color = "#b8d8ff", highlight = "#a0a0a0", highlight_streaks = 0.8 },
}
