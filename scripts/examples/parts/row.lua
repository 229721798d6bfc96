-- Shapes in a row with a label under each, for the examples that compare materials.
local ink = require "inkpop"

---@param entries [string, ink.material.fields][]
---@param shape (fun(fields: table): any)? Makes each. A ball by default.
---@return ink.material[]
local function row(entries, shape)
  local materials, height = {}, 0.68 * #entries
  ink.camera { position = { 0, 2.4, 9 }, target = { 0, 0.42, 0 }, ortho = height, orbit = true }
  for index, entry in ipairs(entries) do
    local x = 1.2 * (index - (#entries + 1) / 2)
    materials[index] = ink.material(entry[2]);
    (shape or ink.sphere) { position = { x, 0.5, 0 }, material = materials[index] }
    ink.text { entry[1], position = { 0.5 + x / (height * 16 / 9), 0.5 + 0.75 / height }, anchor = { 0.5, 0 }, size = 52, color = "#3a3450", outline = 0 }
  end
  return materials
end

ink.scene { background = "#dfe4ee", outline = { width = 5 } }
ink.plane { size = 60, material = ink.material { color = "#dfe4ee", shade = "#b4b8d4", outline = false } }
ink.sun { direction = { 1, -1, -0.55 }, cascades = 1 }
return row
