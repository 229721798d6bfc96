-- Eight colours, with an ordered dither between them.
local ink = require "inkpop"
require "parts/still_life"

local colors = { "#1c1630", "#6c6488", "#b4aec8", "#3c84c8", "#ff8a7a", "#b4485c", "#ffd45c", "#cfd9e8" }
ink.scene { palette = { colors = colors, dither = 1, dither_size = 5 } }
