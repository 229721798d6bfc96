-- Draws dusk_ramp.png, at 32x2: from the unlit side on the left to the lit side on the right.
local ink = require "inkpop"

ink.camera { position = { 16, 0, 5 }, target = { 16, 0, 0 }, ortho = 2 }

local left = 0
for _, tone in ipairs { { 14, "#5848a8" }, { 5, "#e8507c" }, { 5, "#ffb0a0" }, { 8, "#ffffff" } } do
  local width, color = tone[1], tone[2]
  local material = ink.material { shading = "unlit", color = color }
  ink.box { size = { width, 2, 1 }, position = { left + width / 2, 0, 0 }, material = material }
  left = left + width
end
