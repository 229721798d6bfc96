-- Under a high sun the fringe shades the eyes. A material can stop casting, or stop receiving.
local twins = require "twins"

twins.sun.direction = { -0.3, -1, -0.55 }
twins.right.override_for = { fringe = { cast_shadows = false }, face = { receive_shadows = false } }
