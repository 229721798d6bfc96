-- Text is placed in shares of the picture, so it suits any size.
local ink = require "inkpop"
require "stand"

ink.text { "ROUND 1", position = { 0.5, 0.4 }, anchor = { 0.5, 0.5 }, size = 260, italic = true, color = "#ffd23f", outline = 12 }
local clock = ink.text { position = { 0.97, 0.03 }, anchor = { 1, 0 }, size = 80 }

function ink.update(_, time)
  clock.text = ("%.1f s"):format(time)
end
