-- Eyes and brows that stay legible behind a fringe, and behind nothing else.
local twins = require "twins"

local legible = { show_through = 0.8 }
twins.right.override_for = { fringe = { veil = true }, eyes = legible, lashes = legible, brows = legible }
