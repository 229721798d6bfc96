-- The duel's spheres under Canny edges, a grade and a dithered palette of eight colours.
local ink = require "inkpop"
require "duel"

local colors = { "#000", "#f00", "#0f0", "#00f", "#ff0", "#f0f", "#0ff", "#fff" }
ink.scene { canny = true, grade = "../../scripts/examples/faded.cube", vignette = 0.5, palette = { colors = colors, dither = 1 } }
