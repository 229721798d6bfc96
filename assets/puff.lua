-- Draws puff.png, a flipbook of smoke in 4 x 2 cells. `./dev update` renders it.
local ink = require "inkpop"

ink.scene { outline = { color = "#4a4068", width = 9, normal = false } }
ink.camera { position = { 0, 0, 9 }, ortho = 2 }
ink.sun { direction = { 0.6, -1, -0.7 }, shadows = false }
local smoke = ink.material { color = "#ffffff", shade = "#b0a8d8" }

for cell = 0, 7 do
  local age = (cell + 0.6) / 8
  local middle = ink.vec3(cell % 4 - 1.5, 0.5 - cell // 4, 0)
  for lobe = 1, 7 do
    local outwards = ink.quat({ 0, 0, 1 }, 360 / 7 * lobe + 30 * age) * ink.vec3(0.32 * math.sqrt(age), 0, 0.1 * (lobe % 2))
    local radius = (0.2 - 0.03 * (lobe % 3)) * math.sin(math.pi * age ^ 0.6)
    ink.sphere { position = middle + outwards, radius = radius, material = smoke }
  end
end
