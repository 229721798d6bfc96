-- Under a high sun the hair shades the whole face. Either switch alone would clear it.
local twins = require "twins"

twins.sun.direction = { -0.3, -1, -0.55 }
twins.right.override_for = { fringe = { cast_shadows = false }, face = { receive_shadows = false } }
