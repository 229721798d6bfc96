-- Under a green light, a limit keeps skin healthy. `shade_tint` colours all shade at once.
local ink = require "inkpop"
local twins = require "twins"

ink.scene { shade_tint = "#c8c8ff" }
twins.sun.color = "#80ffb0"
twins.right.override_for = { face = { tint_limit = 0.15 }, skin = { tint_limit = 0.15 } }
