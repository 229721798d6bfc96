-- Through a wide lens, the fighter on the right keeps the shape that he has in the middle.
local ink = require "inkpop"

ink.scene { background = "#cfd9e8" }
ink.camera { position = { 0, 1.1, 3.2 }, target = { 0, 1.1, 0 }, fov = 55 }
ink.sun { direction = { -0.3, -0.7, -1 } }
for x = -2, 2, 2 do
  ink.model { "../../assets/duel/toll.glb", position = { x, 0, 0 }, flatten = x > 0 and 1 or 0 }:play "idle"
end
