-- A colour grade, and a vignette.
local ink = require "inkpop"
require "parts/still_life"

ink.scene { grade = "faded.cube", vignette = 0.5, vignette_color = "#8a4a78" }
