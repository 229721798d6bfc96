-- A trail is a ribbon along the way that its parent has come.
local ink = require "inkpop"
require "stand"

local ball = ink.sphere { radius = 0.16, material = ink.material { color = "#ffd23f" } }
ink.trail { parent = ball, size = 0.26, life = 0.6, color = "#ff7a1a", end_color = "#c4123c" }

function ink.update(_, time)
  ball.position = { 1.3 * math.sin(4 * time), 0.9 + 0.5 * math.sin(8 * time), 0.5 * math.cos(4 * time) }
end
