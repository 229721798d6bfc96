-- Six levels in each channel. `--set keep_hue=true` gives them to luminance alone.
local ink = require "inkpop"
require "parts/still_life"

ink.scene { background = "#ccccff", palette = { levels = 6, keep_hue = ink.args.keep_hue == true } }
