-- Eyes and brows that stay legible behind a fringe, and behind nothing else.
local twins = require "twins"

local fringe, legible = { shader = "long_fringe.glsl", veil = true }, { show_through = 0.8 }
twins.left.override_for = { fringe = fringe }
twins.right.override_for = { fringe = fringe, eyes = legible, lashes = legible, brows = legible }
