-- One pot in one to four tones. Above, cast shadows take the darkest of them; below, they get one more.
local ink = require "inkpop"
local pottery = require "cornell.pottery"

local HEIGHT, TILT = 4.6, 22

ink.scene { background = "#e6e2f0", outline = { width = 4 } }
ink.camera { position = { 0, 0, 12 }, target = { 0, 0, 0 }, ortho = HEIGHT, orbit = true }
ink.sun { direction = { 0.75, -0.6, -0.62 }, cascades = 1, shadow_size = 4096 }

for row, extra_shadow in ipairs { false, true } do
  for count = 1, 4 do
    local x, y = 2 * (count - 2.5), 0.85 - 2.15 * (row - 1)
    local curves = ink.tones(count, { extra_shadow = extra_shadow })
    -- Each pot is nearer to the camera than the one that would otherwise cast a shadow on it.
    local place = ink.group { position = { x, y, 4 * row + count - 12 }, rotation = { TILT, 0, 0 } }
    pottery.pot({ parent = place, rotation = { 0, -15, 0 }, scale = 0.95 }, ink.material { color = "#ffb070", shade = "#8a2850", curves = curves })
    local saucer = ink.material { color = "#fff8f0", shade = "#7870a8", curves = curves }
    ink.cylinder { parent = place, radius = 0.9, height = 0.06, position = { 0, -0.03, 0 }, material = saucer }
    local label = (count == 1 and "1 tone" or count .. " tones") .. (extra_shadow and " + shadow" or "")
    ink.text { label, position = { 0.5 + x / (HEIGHT * 16 / 9), 0.5 - (y - 0.48) / HEIGHT }, anchor = { 0.5, 0 }, size = 42, color = "#3a3450", outline = 0 }
  end
end
