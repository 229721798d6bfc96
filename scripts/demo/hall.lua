-- The demo's stage. It is all pbr, so it takes no bands and no ink.
local ink = require "inkpop"

---@param color string
---@return ink.material
local function stone(color)
  return ink.material { shading = "pbr", color = color, roughness = 0.85 }
end

local flagstones = { stone "#5d5878", stone "#565273", stone "#635c7c", stone "#524e6c" }
local bricks = { stone "#453f62", stone "#403b5c", stone "#4a4366" }
local pale, mortar = stone "#6f678c", stone "#262238"
local cloth, trim = stone "#7c2a48", stone "#b08a4a"

ink.plane { size = { 20, 12 }, position = { 0, -0.24, 1.6 }, material = mortar }
for x = -7, 7 do
  for z = -3, 6 do
    local material = flagstones[math.random(#flagstones)]
    ink.box { size = { 1.16, 0.1, 1.16 }, position = { 1.2 * x + z % 2 * 0.6, -0.27, 1.2 * z }, material = material }
  end
end
ink.cylinder { radius = 1.75, height = 0.12, position = { 0, -0.17, 0 }, segments = 96, material = flagstones[1] }
ink.cylinder { radius = 1.4, height = 0.12, position = { 0, -0.06, 0 }, segments = 96, material = pale }

local WALL = -4.2
ink.box { size = { 20, 7, 0.2 }, position = { 0, 3, WALL - 0.2 }, material = mortar }
for row = 0, 10 do
  for column = -8, 8 do
    ink.box {
      size = { 1.06, 0.52, 0.3 },
      position = { 1.1 * column + row % 2 * 0.55, 0.56 * row + 0.04, WALL - 0.05 + 0.04 * math.random() },
      material = bricks[math.random(#bricks)],
    }
  end
end

for _, x in ipairs { -7.2, -3.8, 1.5, 4.9 } do
  local pillar = ink.group { position = { x, -0.22, WALL + 0.8 } }
  ink.box { parent = pillar, size = { 1, 0.3, 1 }, position = { 0, 0.15, 0 }, material = bricks[3] }
  ink.torus { parent = pillar, radius = 0.36, thickness = 0.2, position = { 0, 0.38, 0 }, segments = 32, material = bricks[3] }
  ink.cylinder { parent = pillar, radius = 0.35, height = 6, position = { 0, 3, 0 }, segments = 32, material = bricks[3] }
end

-- A warm pool on the wall sets the cool knight off from it.
ink.spot_light { position = { -1.1, 0, WALL + 2.2 }, direction = { 0, 0.75, -1 }, angle = 60, softness = 1, range = 7, color = "#ff9070", intensity = 3.5 }

for _, x in ipairs { -5.3, 3.2 } do
  local banner = ink.group { position = { x, 2.6, WALL + 0.2 } }
  ink.box { parent = banner, size = { 1.1, 2.4, 0.04 }, material = cloth }
  ink.box { parent = banner, size = { 0.778, 0.778, 0.04 }, position = { 0, -1.2, 0 }, rotation = { 0, 0, 45 }, material = cloth }
  ink.box { parent = banner, size = { 0.4, 0.4, 0.06 }, position = { 0, -0.5, 0 }, rotation = { 0, 0, 45 }, material = trim }
end
