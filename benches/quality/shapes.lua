-- Curved and straight edges at every slope, with bands, highlights, a pop light and cast shadows.
local ink = require "inkpop"

require "set"(ink.vec3(0, 1.7, 5), ink.vec3(0, 0.65, 0))

---@param color string
---@return ink.material
local function paint(color)
  return ink.material { color = color, highlight = "#ffffff" }
end

ink.sphere { radius = 0.6, segments = 96, position = { -1.2, 0.6, 0 }, material = paint "#e0584c" }
ink.box { size = 0.8, position = { 0.1, 0.75, 0.2 }, rotation = { 20, 30, 6 }, material = paint "#f0c050" }
ink.torus { radius = 0.45, segments = 96, position = { 1.25, 0.75, 0 }, rotation = { 60, -25, 0 }, material = paint "#50b070" }
