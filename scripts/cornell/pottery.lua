-- Meshes turned on a lathe or bent like a pipe, and the cup and the pot that are made of them.
local ink = require "inkpop"

local SLICES = 64

---A smooth line through the points, with `steps` for each gap.
---@param points number[][]
---@param steps integer
---@return ink.vec3[]
local function spline(points, steps)
  local function at(index)
    local point = points[math.max(1, math.min(#points, index))]
    return ink.vec3(point[1], point[2], point[3] or 0)
  end
  local line = {}
  for index = 1, #points - 1 do
    local a, b, c, d = at(index - 1), at(index), at(index + 1), at(index + 2)
    for step = 0, steps - 1 do
      local t = step / steps
      line[#line + 1] = b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
    end
  end
  line[#line + 1] = at(#points)
  return line
end

---Sweeps rings along a line to make a mesh. `ring` returns a vertex and its normal, given a point on the line, its
---tangent and an angle.
---@param line ink.vec3[]
---@param ring fun(point: ink.vec3, way: ink.vec3, cosine: number, sine: number): ink.vec3, ink.vec3
---@return ink.mesh.fields
local function sweep(line, ring)
  local positions, normals, indices = {}, {}, {}
  for row, point in ipairs(line) do
    local way = line[math.min(row + 1, #line)] - line[math.max(row - 1, 1)]
    for slice = 1, SLICES do
      local angle, here = 2 * math.pi * slice / SLICES, (row - 1) * SLICES + slice
      positions[here], normals[here] = ring(point, way, math.cos(angle), math.sin(angle))
      local beside = here - slice + slice % SLICES + 1
      if row < #line then
        table.move({ here, beside, beside + SLICES, here, beside + SLICES, here + SLICES }, 1, 6, #indices + 1, indices)
      end
    end
  end
  return { positions = positions, normals = normals, indices = indices }
end

---Revolves a profile of radii and heights about Y. The profile runs up the outside of the shape.
---@param profile number[][]
---@return ink.mesh.fields
local function lathe(profile)
  return sweep(spline(profile, 5), function(point, way, cosine, sine)
    return ink.vec3(point.x * cosine, point.y, -point.x * sine), ink.vec3(way.y * cosine, -way.x, -way.y * sine)
  end)
end

---A pipe in the XY plane. Each point is x, y and a radius.
---@param path number[][]
---@return ink.mesh.fields
local function pipe(path)
  return sweep(spline(path, 6), function(point, way, cosine, sine)
    local outwards = ink.vec3(way.y, -way.x, 0):normalized() * cosine - ink.vec3(0, 0, sine)
    return ink.vec3(point.x, point.y, 0) + outwards * point.z, outwards - ink.vec3(way.x, way.y, 0) * way.z / (way.x ^ 2 + way.y ^ 2)
  end)
end

---@param parts ink.mesh.fields[]
---@param fields ink.group.fields
---@param material ink.material
local function place(parts, fields, material)
  local whole = ink.group(fields)
  for _, part in ipairs(parts) do
    part.parent, part.material = whole, material
    ink.mesh(part)
  end
end

local pottery = {}

---@type ink.mesh.fields[]? Worked out once, for all the pots.
local pot

---A goblet, one metre high.
---@param fields ink.group.fields
---@param material ink.material
function pottery.cup(fields, material)
  local cup = lathe {
    { 0, 0 }, { 0.2, 0 }, { 0.25, 0.01 }, { 0.25, 0.035 }, { 0.1, 0.07 }, { 0.05, 0.16 }, { 0.05, 0.28 }, { 0.12, 0.37 }, { 0.28, 0.5 },
    { 0.35, 0.72 }, { 0.335, 0.94 }, { 0.328, 0.99 }, { 0.312, 1 }, { 0.298, 0.99 }, { 0.303, 0.94 }, { 0.318, 0.72 }, { 0.255, 0.53 },
    { 0.12, 0.43 }, { 0, 0.41 },
  }
  place({ cup }, fields, material)
end

---A teapot, about one metre high.
---@param fields ink.group.fields
---@param material ink.material
function pottery.pot(fields, material)
  pot = pot or {
    lathe { { 0, 0 }, { 0.3, 0 }, { 0.38, 0.03 }, { 0.53, 0.2 }, { 0.56, 0.38 }, { 0.48, 0.58 }, { 0.33, 0.7 }, { 0.3, 0.72 }, { 0, 0.72 } },
    lathe { { 0.2, 0.72 }, { 0.33, 0.735 }, { 0.345, 0.76 }, { 0.29, 0.79 }, { 0.15, 0.83 }, { 0.05, 0.86 }, { 0.05, 0.9 }, { 0.085, 0.95 }, { 0.06, 1 }, { 0, 1.01 } },
    pipe { { 0.4, 0.26, 0.15 }, { 0.62, 0.33, 0.11 }, { 0.74, 0.52, 0.075 }, { 0.82, 0.68, 0.06 }, { 0.92, 0.75, 0.055 }, { 0.9, 0.74, 0.001 } },
    pipe { { -0.4, 0.58, 0.045 }, { -0.64, 0.68, 0.045 }, { -0.84, 0.56, 0.05 }, { -0.8, 0.33, 0.045 }, { -0.46, 0.17, 0.04 } },
  }
  place(pot, fields, material)
end

return pottery
