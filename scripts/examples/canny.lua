-- Canny edges in place of the ink. `--set source=depth` finds them in depth.
local ink = require "inkpop"
require "parts/still_life"

ink.scene { outline = false, canny = { source = ink.args.source or "luminance", width = 2 } }
