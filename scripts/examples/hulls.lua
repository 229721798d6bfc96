-- A hull is an outline made of the mesh's own back faces. It lies wholly outside the surface.
local twins = require "twins"

twins.right.override = { hull = 0.003, hull_unit = "metres", hull_color = "#5a1830" }
