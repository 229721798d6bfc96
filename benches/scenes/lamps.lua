-- Lamps that each circle a point at a radius of 0.3 m.
local ink = require "inkpop"

local COLORS = { "#ff8040", "#40a0ff", "#80ff60", "#ff60c0" }

---@param centers number[][]
---@param range number
return function(centers, range)
  for index, center in ipairs(centers) do
    local pivot = ink.group { position = center }
    pivot:animate { rotation = { { 0, 0, 0 }, { 0, 360, 0 } }, seconds = 2 * math.pi, delay = -index, loop = true }
    ink.point_light { parent = pivot, position = { 0.3, 0, 0 }, range = range, color = COLORS[index % #COLORS + 1] }
  end
end
