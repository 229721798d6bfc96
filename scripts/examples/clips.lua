-- Clips: a walk below, a punch on a layer above it, and poses held on twos.
local ink = require "inkpop"
require "stand"

local toll = ink.model { "../../assets/duel/toll.glb", rotation = { 0, -60, 0 }, scale = 0.8, pose_rate = 12 }
toll:play "walk"
ink.spawn(function()
  while true do
    local punch = toll:play("attack", { layer = 2, mask = "spine", loop = false, fade = 0.1 })
    ink.wait(punch.length)
    punch:stop(0.2)
    ink.wait(1)
  end
end)
