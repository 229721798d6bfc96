-- The demo's hero, built from shapes. Returns the group that holds it.
local ink = require "inkpop"

local steel = ink.material { color = "#a9bbdf", shade = "#5a5f9e", highlight = "#ffffff", shininess = 90 }
local gold = ink.material { color = "#f5b942", shade = "#b56a30", highlight = "#fff0c0", shininess = 70 }
local red = ink.material { color = "#e23b4a", shade = "#8a1f4a" }
local teal = ink.material { color = "#2aa6a0", shade = "#1b5c78" }
local leather = ink.material { color = "#7a4a3a", shade = "#45283a" }
local dark = ink.material { color = "#241a38", shade = "#1a1024", pop = 0 }
local eye = ink.material { shading = "unlit", color = "#b8fbff" }

local knight = ink.group {}

---A rod with round ends between two points.
---@param parent ink.placed
---@param from ink.vec3
---@param to ink.vec3
---@param radius number
---@param material ink.material
local function limb(parent, from, to, radius, material)
  local along = to - from
  local length = math.sqrt(along.x ^ 2 + along.y ^ 2 + along.z ^ 2)
  ink.capsule {
    parent = parent, position = (from + to) / 2, radius = radius, height = length + 2 * radius, segments = 32,
    rotation = { math.deg(math.acos(along.y / length)), math.deg(math.atan(along.x, along.z)), 0 },
    material = material,
  }
end

for side = -1, 1, 2 do
  limb(knight, ink.vec3(0.17 * side, 0.65, 0), ink.vec3(0.33 * side, 0.22, 0), 0.115, leather)
  local boot = ink.group { parent = knight, position = { 0.35 * side, 0, 0 }, rotation = { 0, 24 * side, 0 } }
  ink.cylinder { parent = boot, radius = 0.135, top_radius = 0.17, height = 0.28, position = { 0, 0.2, 0 }, material = steel }
  ink.sphere { parent = boot, radius = 0.17, scale = { 1, 0.75, 1.5 }, position = { 0, 0.09, 0.09 }, material = steel }
end

local body = ink.group { parent = knight }
body:animate { position = { { 0, 0, 0 }, { 0, -0.035, 0 } }, seconds = 0.9, ease = "sine", loop = "pingpong" }
ink.cylinder { parent = body, radius = 0.43, top_radius = 0.31, height = 0.3, position = { 0, 0.66, 0 }, material = teal }
ink.torus { parent = body, radius = 0.425, thickness = 0.05, position = { 0, 0.52, 0 }, material = gold }
ink.torus { parent = body, radius = 0.3, thickness = 0.11, position = { 0, 0.82, 0 }, material = leather }
ink.sphere { parent = body, radius = 0.085, scale = { 1, 1, 0.5 }, position = { 0, 0.82, 0.35 }, material = gold }
ink.sphere { parent = body, radius = 0.38, scale = { 1, 0.9, 0.92 }, position = { 0, 1.06, 0 }, material = steel }
ink.torus { parent = body, radius = 0.27, thickness = 0.2, position = { 0, 1.33, 0.02 }, rotation = { 8, 0, 0 }, material = red }
ink.cylinder {
  parent = body, radius = 0.62, top_radius = 0.28, height = 1.05, scale = { 1, 1, 0.3 },
  position = { 0, 0.82, -0.4 }, rotation = { 18, 0, 0 }, material = red,
}
for side = -1, 1, 2 do
  ink.sphere { parent = body, radius = 0.19, scale = { 1.1, 0.85, 1 }, position = { 0.43 * side, 1.23, 0 }, material = gold }
end

local head = ink.group { parent = body, position = { 0, 1.75, 0.02 }, rotation = { 2, 4, -4 } }
ink.sphere { parent = head, radius = 0.46, scale = { 1, 0.93, 1 }, segments = 96, material = steel }
ink.sphere { parent = head, radius = 0.3, scale = { 1.2, 0.6, 1 }, position = { 0, -0.05, 0.19 }, material = dark }
ink.torus { parent = head, radius = 0.44, thickness = 0.075, position = { 0, 0.08, 0 }, rotation = { -7, 0, 0 }, material = gold }
for side = -1, 1, 2 do
  ink.capsule { parent = head, radius = 0.036, height = 0.13, position = { 0.115 * side, -0.065, 0.456 }, segments = 24, material = eye }
  ink.sphere { parent = head, radius = 0.13, scale = { 0.5, 1, 1 }, position = { 0.45 * side, -0.03, 0 }, material = gold }
end
ink.cylinder { parent = head, radius = 0.09, top_radius = 0.06, height = 0.14, position = { 0, 0.46, 0 }, material = gold }
local plume = ink.group { parent = head, position = { 0, 0.5, 0 } }
plume:animate { rotation = { { 0, 60, 0 }, { -7, 60, 0 } }, seconds = 0.9, delay = -0.3, ease = "sine", loop = "pingpong" }
for index, length in ipairs { 0.24, 0.31, 0.29 } do
  local feather = ink.group { parent = plume, rotation = { 8 - 33 * index, 0, 0 } }
  ink.sphere { parent = feather, radius = 1, scale = { 0.085, length, 0.105 }, position = { 0, length * 0.9, 0 }, material = red }
end

local hand = ink.vec3(-0.78, 1.0, 0.36)
limb(body, ink.vec3(-0.45, 1.18, 0), ink.vec3(-0.64, 0.95, 0.08), 0.095, teal)
limb(body, ink.vec3(-0.64, 0.95, 0.08), hand, 0.1, steel)
local sword = ink.group { parent = body, position = hand, rotation = { 10, 0, 12 } }
ink.sphere { parent = sword, radius = 0.13, material = leather }
ink.sphere { parent = sword, radius = 0.06, position = { 0, -0.17, 0 }, material = gold }
limb(sword, ink.vec3(-0.19, 0.16, 0), ink.vec3(0.19, 0.16, 0), 0.05, gold)
ink.mesh {
  parent = sword, material = steel,
  positions = {
    { -0.085, 0.18, 0 }, { 0, 0.18, 0.04 }, { 0.085, 0.18, 0 }, { 0, 0.18, -0.04 },
    { -0.115, 1.08, 0 }, { 0, 1.08, 0.05 }, { 0.115, 1.08, 0 }, { 0, 1.08, -0.05 },
    { 0, 1.32, 0 },
  },
  indices = {
    1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 4, 8, 3, 8, 7, 4, 1, 5, 4, 5, 8,
    5, 6, 9, 6, 7, 9, 7, 8, 9, 8, 5, 9, 1, 3, 2, 1, 4, 3,
  },
}

limb(body, ink.vec3(0.45, 1.18, 0), ink.vec3(0.62, 0.92, 0.2), 0.095, teal)
local shield = ink.group { parent = body, position = { 0.68, 0.88, 0.34 }, rotation = { 88, 42, 0 } }
ink.sphere { parent = shield, radius = 0.37, scale = { 1, 0.3, 1 }, material = teal }
ink.torus { parent = shield, radius = 0.37, thickness = 0.085, material = gold }
ink.sphere { parent = shield, radius = 0.11, position = { 0, 0.075, 0 }, material = steel }

return knight
