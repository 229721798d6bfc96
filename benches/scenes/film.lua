-- A long dissolve between two lenses, with every effect of a film.
local ink = require "inkpop"
require "duel"

ink.scene { light_shafts = true, diffusion = true, speed_lines = true }
ink.box { position = { 0, 0.25, 2 }, size = 0.5, material = ink.material { shadow_catcher = true } }

local function camera(x)
  return ink.camera { position = { x, 1.6, 5 }, target = { 0, 1, 0 }, aperture = 0.1, shutter = 0.5 }
end
ink.shots { { camera = camera(-1), seconds = 0.001 }, { camera = camera(1), seconds = 3600, dissolve = 3600 } }
