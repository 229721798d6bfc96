-- Each way to shape a highlight, alone and together.
local ink = require "inkpop"

local COLUMNS, HEIGHT = 4, 3.5

ink.scene { background = "#262240", outline = { color = "#0e0a1c", width = 5 } }
ink.camera { position = { 0, 0, 12 }, target = { 0, 0, 0 }, ortho = HEIGHT, orbit = true }
ink.sun { direction = { 0.45, -0.5, -0.75 }, shadows = false }

---Each sample has a label, a colour, its fixed fields and its animated fields.
---@type [string, string, table, table][]
local shows = {
  { "size", "#e8506a", {}, { highlight_size = { 0.004, 0.05 } } },
  { "offset", "#f08a3c", {}, { highlight_offset = { { -0.2, 0.2 }, { 0.7, -0.3 } } } },
  { "stretch", "#e0b030", {}, { highlight_stretch = { { 1, 1 }, { 2.6, 0.7 } } } },
  { "angle", "#48b868", { highlight_stretch = { 2.2, 0.6 } }, { highlight_angle = { -60, 90 } } },
  { "split", "#30a8b8", { highlight_size = 0.012 }, { highlight_split = { { 0, 0 }, { 0.4, 0 } } } },
  { "square", "#4880e0", { highlight_size = 0.03 }, { highlight_square = { 0, 2 } } },
  { "together", "#8860d8", { highlight_size = 0.008, highlight_square = 1, highlight_stretch = { 1, 1.25 } },
    { highlight_split = { { 0.13, 0.13 }, { 0.19, 0.19 } }, highlight_angle = { 10, -25 } } },
  { "streaks", "#5aa8dc", { highlight_streaks = 0.9 }, {} },
}

for index, show in ipairs(shows) do
  local label, color, still, moving = table.unpack(show)
  local x, y = 1.45 * ((index - 1) % COLUMNS - 1.5), 0.92 - 1.6 * ((index - 1) // COLUMNS)
  local material = ink.material { color = color, highlight = "#ffffff", highlight_size = 0.02 }:set(still)
  if label == "streaks" then
    local pane = ink.box { size = { 1, 1, 0.08 }, position = { x, y, 0 }, material = material }
    pane:animate { rotation = { { -10, 22, 0 }, { -10, -25, 0 } }, seconds = 2, ease = "sine", loop = "pingpong" }
  else
    ink.sphere { radius = 0.56, segments = 96, position = { x, y, 0 }, material = material }
    moving.seconds, moving.ease, moving.loop = 2, "sine", "pingpong"
    material:animate(moving)
  end
  ink.text { label, position = { 0.5 + x / (HEIGHT * 16 / 9), 0.5 - (y - 0.64) / HEIGHT }, anchor = { 0.5, 0 }, size = 44, outline = 0 }
end
