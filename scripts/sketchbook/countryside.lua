-- A windmill and a cottage across a meadow, all of plain shapes.
local ink = require "inkpop"

---@param color string
---@param pattern string
---@param more ink.material.fields?
---@return ink.material
local function paint(color, pattern, more)
  local material = ink.material { color = color, pattern = pattern, pattern_density = 0.4, pattern_scale = 0.8 }
  material:set(more or {})
  return material
end

local plaster, tiles, wood = paint("#fbf0dc", "crosshatch", { shade = "#a89cb8" }), paint("#d9745a", "hatch"), paint("#9a7058", "hatch")
local grass = paint("#c5dc8e", "strokes", { shade = "#7fae80", pattern_angle = 12, pattern_scale = 0.6, pattern_space = "screen", pattern_drift = { 0.01, 0 } })
local leaves = paint("#8cc078", "strokes", { shade = "#4f8c74", pattern_scale = 0.5, pattern_density = 0.55, bright_tone = "#c4e08c", bright_threshold = 0.92 })
local stone = paint("#cfc8c4", "hatch", { faceted = true })

---@param position number[]
local function windmill(position)
  local mill = ink.group { position = position, rotation = { 0, -22, 0 } }
  ink.cylinder { parent = mill, radius = 2.1, top_radius = 1.3, height = 7, position = { 0, 3, 0 }, material = plaster }
  ink.cylinder { parent = mill, radius = 1.75, top_radius = 0, height = 2, position = { 0, 7.5, 0 }, material = tiles }
  ink.cylinder { parent = mill, radius = 2.5, height = 0.16, position = { 0, 2.3, 0 }, material = wood }
  ink.box { parent = mill, size = { 0.9, 1.6, 0.4 }, position = { 0, 0.9, 1.85 }, material = wood }
  ink.box { parent = mill, size = { 0.5, 0.7, 0.4 }, position = { 0, 3.8, 1.5 }, material = wood }
  local hub = ink.sphere { parent = mill, radius = 0.3, position = { 0, 6.5, 2.1 }, material = wood }
  hub:animate { rotation = { { 0, 0, 20 }, { 0, 0, -340 } }, seconds = 30, loop = true }
  for quarter = 0, 3 do
    local arm = ink.group { parent = hub, rotation = { 0, 0, 90 * quarter } }
    ink.box { parent = arm, size = { 0.16, 4.1, 0.16 }, position = { 0, 2, 0 }, material = wood }
    ink.box { parent = arm, size = { 0.95, 3, 0.05 }, position = { 0.55, 2.5, 0 }, material = plaster }
  end
end

---@param position number[]
local function cottage(position)
  local house = ink.group { position = position, rotation = { 0, -36, 0 } }
  ink.box { parent = house, size = { 5, 3, 3 }, position = { 0, 0.9, 0 }, material = plaster }
  ink.box { parent = house, size = { 4.98, 2.1, 2.1 }, position = { 0, 2.4, 0 }, rotation = { 45, 0, 0 }, material = plaster }
  for side = -1, 1, 2 do
    ink.box { parent = house, size = { 5.5, 0.16, 2.7 }, position = { 0, 3.05, 0.92 * side }, rotation = { 45 * side, 0, 0 }, material = tiles }
    ink.box { parent = house, size = { 0.7, 0.8, 0.1 }, position = { 1.5 * side, 1.2, 1.5 }, material = wood }
  end
  ink.box { parent = house, size = { 0.8, 1.7, 0.1 }, position = { 0, 0.75, 1.5 }, material = wood }
  ink.box { parent = house, size = { 0.5, 1.4, 0.5 }, position = { -1.5, 3.9, 0 }, material = plaster }
end

---@param x number
---@param z number
---@param scale number
local function tree(x, z, scale)
  local trunk = ink.group { position = { x, 0, z }, scale = scale }
  ink.cylinder { parent = trunk, radius = 0.2, top_radius = 0.12, height = 2.4, position = { 0, 1.2, 0 }, material = wood }
  for puff = 0, 5 do
    local angle, reach = 2.4 * puff + x, 0.95 - 0.16 * puff
    ink.sphere {
      parent = trunk, radius = 0.95 - 0.04 * puff, segments = 32, material = leaves,
      position = { reach * math.cos(angle), 2.5 + 0.3 * puff, reach * math.sin(angle) },
    }
  end
end

---A track that winds from the camera to the mill, with a fence along it.
local function track()
  ---@param along number
  ---@param aside number
  ---@return number[]
  local function at(along, aside)
    return { 1.1 + 6.4 * along + 1.7 * math.sin(7 * along) + aside, 0.004, 3 - 32 * along }
  end
  local positions = {}
  for step = 0, 79 do
    for _, corner in ipairs { { 0, -1 }, { 0, 1 }, { 1, 1 }, { 0, -1 }, { 1, 1 }, { 1, -1 } } do
      positions[#positions + 1] = at((step + corner[1]) / 80, 0.62 * corner[2])
    end
  end
  ink.mesh { positions = positions, material = paint("#f2e0b4", "hatch", { cast_shadows = false }) }
  for post = 6, 22 do
    local foot = at(post / 24, 1.05)
    ink.box { size = { 0.09, 1.25, 0.09 }, position = foot, rotation = { 4 * math.sin(post * 5), 30, 5 * math.sin(post * 3) }, material = wood }
  end
end

local function tufts()
  local blade = paint("#8cbc6c", "hatch", { outline_width = 1.6 })
  for _ = 1, 46 do
    local z = 1 - 16 * math.random() ^ 1.6
    local x = 0.5 - (4.3 - z) * 0.5 * math.random()
    for lean = -1, 1 do
      ink.cylinder {
        radius = 0.011, top_radius = 0, height = 0.16 + 0.1 * math.random(), segments = 8, material = blade,
        position = { x + 0.025 * lean, 0, z }, rotation = { 0, 0, -22 * lean + 8 * math.random() },
      }
    end
  end
end

return function()
  track()
  tufts()
  ink.cylinder { radius = 160, height = 1, position = { 0, -0.5, 0 }, material = grass }
  for _, hill in ipairs { { 7, -36, 15, 1.1 }, { -24, -80, 30, 4.5 }, { 34, -100, 38, 4 } } do
    ink.sphere { radius = 1, scale = { hill[3], hill[4], 0.6 * hill[3] }, position = { hill[1], 0, hill[2] }, segments = 96, material = grass }
  end
  windmill { 8.2, 0.9, -36 }
  cottage { 2.6, 0.9, -36 }
  for _, place in ipairs { { 14.5, -33, 1.15 }, { 17.5, -40, 1 }, { -11, -27, 1.2 }, { -15.5, -38, 1 } } do tree(table.unpack(place)) end
  for index, place in ipairs { { 1.2, -3.6, 0.26 }, { 1.62, -3.3, 0.13 }, { -3.4, -6.5, 0.3 } } do
    ink.sphere { radius = place[3], segments = 7, scale = { 1.3, 0.9, 1 }, position = { place[1], 0.05, place[2] }, rotation = { 20, 50 * index, 10 }, material = stone }
  end
end
