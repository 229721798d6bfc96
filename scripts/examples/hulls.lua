-- A hull is an outline made of the mesh's own back faces. It lies wholly outside the surface.
local ink = require "inkpop"
require "stand"

ink.model { "../../assets/duel/toll.glb", scale = 0.85, override = { hull = 6, hull_color = "#5a1830" } }:play "idle"
