-- Each line is several strokes, which are drawn anew eight times a second.
local ink = require "inkpop"
require "parts/still_life"

ink.scene { background = "#f6f2ea", outline = { color = "#3a3048", width = 3.5, pencil = 4, pencil_spread = 6 } }
