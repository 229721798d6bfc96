-- A Cornell box, with a ball and a cup of glass, and a ball and a pot of metal.
-- `--set tones=N` chooses how many tones, and `--set wall=#3fae5a` paints the left wall.
local ink = require "inkpop"
local pottery = require "cornell.pottery"

local WIDTH, HEIGHT, DEPTH = 4.6, 2.6, 3

ink.scene { background = "#17121f", curves = ink.tones(ink.args.tones or 3), outline = { color = "#221a30", width = 4, id = true } }
ink.camera { position = { 0, 1.55, 6 }, target = { 0, 1.14, 0 }, fov = 31, orbit = true }

---@param size number[]
---@param position number[]
---@param rotation number[]
---@param paint ink.material.fields
local function wall(size, position, rotation, paint)
  paint.cast_shadows = false
  ink.plane { size = size, position = position, rotation = rotation, material = ink.material(paint) }
end

local function plaster() return { color = "#f6ecd8", shade = "#a393b4" } end
wall({ WIDTH, DEPTH + 2 }, { 0, 0, 1 }, { 0, 0, 0 }, { color = "#f6ecd8", shade = "#a393b4", mirror = ink.args.polish or 0.12 })
wall({ WIDTH, DEPTH + 2 }, { 0, HEIGHT, 1 }, { 180, 0, 0 }, plaster())
wall({ WIDTH, HEIGHT }, { 0, HEIGHT / 2, -DEPTH / 2 }, { 90, 0, 0 }, plaster())
wall({ DEPTH + 2, HEIGHT }, { -WIDTH / 2, HEIGHT / 2, 1 }, { 90, 90, 0 }, { color = ink.args.wall or "#ee4b48" })
wall({ DEPTH + 2, HEIGHT }, { WIDTH / 2, HEIGHT / 2, 1 }, { 90, -90, 0 }, { color = "#4cbf6a" })
wall({ 1.3, 0.9 }, { 0, HEIGHT - 0.005, -0.1 }, { 180, 0, 0 }, { color = "#000000", emission = "#fff8e0", emission_strength = 4 })
ink.point_light { position = { -0.15, HEIGHT - 0.2, 1.3 }, range = 12, shadows = true }

-- A picture on the far wall, for the glass to bend.
for index, color in ipairs { "#3f7fd8", "#ffc94a", "#f0688c", "#3f7fd8", "#ffc94a" } do
  wall({ 0.34, 1.9 }, { 0.68 * (index - 3), 1.2, 0.002 - DEPTH / 2 }, { 90, 0, 0 }, { color = color })
end
ink.box { size = { 1.1, 0.55, 0.8 }, position = { -0.55, 0.275, -0.55 }, rotation = { 0, 18, 0 }, material = ink.material(plaster()) }

local steel = ink.material { color = "#f0f4ff", shade = "#8088b8", reflection = 1, highlight_size = 0.004, highlight_square = 1, highlight_split = { 0.11, 0.11 } }
local brass = ink.material { color = "#ffd264", shade = "#b86a30", reflection = 1, highlight_size = 0.012, highlight_stretch = { 1, 1.8 } }
ink.sphere { radius = 0.48, segments = 96, position = { -1.5, 0.47, 0.55 }, material = steel }
pottery.pot({ position = { -0.55, 0.55, -0.55 }, rotation = { 0, -12, 0 }, scale = 0.85 }, brass)

ink.sphere { radius = 0.5, segments = 96, position = { 0.35, 0.5, 0.75 }, material = ink.material { glass = 1, color = "#eefaff", highlight_size = 0.008 } }
pottery.cup({ position = { 1.4, 0, 0.1 }, scale = 1.25 }, ink.material { glass = 1, color = "#e6f8ff", thickness = 0.03, highlight_size = 0.01, highlight_stretch = { 0.8, 2 } })
