-- A skinned character in mid-stride. `face` moves in close, and `pose` holds the clip at that time.
local ink = require "inkpop"

local fighter = ink.model { "../../assets/duel/ember.glb", rotation = { 0, 20, 0 } }
local walk = fighter:play "walk"
if ink.args.pose then walk:set { time = ink.args.pose, speed = 0 } end

if ink.args.face then
  require "pan"(ink.vec3(0, 1.55, 1.3), ink.vec3(0, 1.5, 0), 26)
else
  require "pan"(ink.vec3(0, 1.3, 4.6), ink.vec3(0, 0.95, 0), 26)
end
ink.scene { background = "#c9d4ea", outline = { width = ink.args.width or 4 } }
ink.sun { direction = { -1, -1.2, -1.2 } }
ink.sun { direction = { 1, -0.3, 0.8 }, color = "#40c8ff", pop = true }
ink.plane { size = 7, material = ink.material { color = "#e8e0d0", pop = 0 } }
