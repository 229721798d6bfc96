-- Watercolour paper, with pigment gathered along the edges. `--set paper=tooth` shows the other.
local ink = require "inkpop"
require "parts/still_life"

ink.scene { background = "#cfe2f4", outline = false, paper = { texture = ink.args.paper, amount = 4, edge_darkening = 0.6 } }
