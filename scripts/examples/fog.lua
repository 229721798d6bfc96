-- Fog fades surfaces and their ink alike. In the background's colour, it hides the horizon.
local ink = require "inkpop"

ink.scene { background = "#f0c8b8", fog = "#f0c8b8", fog_start = 4, fog_end = 26, outline = { width = 5 } }
ink.camera { position = { 0, 1.4, 5 }, target = { 0, 1, 0 }, orbit = true }
ink.sun { direction = { 1, -1.2, -0.7 } }
ink.plane { size = 200, material = ink.material { color = "#9a8ab8" } }
local lacquer = ink.material { color = "#e0483c" }
for index = 0, 15 do
  ink.cylinder { radius = 0.25, height = 3, position = { index % 2 * 3.6 - 1.8, 1.5, index // 2 * -3 }, material = lacquer }
end
