-- A blow that is felt: time stops for a moment, while the camera shakes.
local ink = require "inkpop"
local camera = require "stand"

local toll = ink.model { "../../assets/duel/toll.glb", rotation = { 0, -60, 0 }, scale = 0.8 }
toll:play("attack"):at(0.63, function()
  ink.hit_stop(0.15)
  camera:shake(0.06, 0.4)
end)
