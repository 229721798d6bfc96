-- The scene's ink: bold silhouettes, fine inner lines, and a stroke that swells and thins.
local ink = require "inkpop"
require "stand"

ink.scene { outline = { width = 9, inner_width = 3, id = true, thin_by_light = 0.6, thin_by_curvature = 0.5, fade_distance = 6 } }
ink.model { "../../assets/duel/toll.glb", rotation = { 0, -35, 0 }, scale = 0.85 }:play "idle"
