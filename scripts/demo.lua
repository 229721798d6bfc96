-- The built-in demo: a knight in a hall, under a shadowed sun and three pop lights.
-- Drag to orbit. A and D turn the knight; 1, 2 and 3 switch the pop lights, and 4 the ink.
local ink = require "inkpop"

local scene = ink.scene {
  background = "#171428",
  ambient = "#6a66a0",
  outline = { color = "#1a1024", width = 4, id = true },
}
ink.camera { position = { 1.1, 1.35, 5.3 }, target = { -0.1, 1.25, 0 }, fov = 33, orbit = true }

require "demo.hall"
local knight = require "demo.knight"

ink.sun { direction = { -0.85, -0.85, -0.55 } }

-- A saturated pop light replaces colour outright. A pale one also draws a blue band at its border.
local from_below = ink.sun { direction = { -0.45, 1, 0.12 }, color = "#2f7bff", pop = true }
local from_above = ink.sun { direction = { -0.35, -1, 0.62 }, color = "#fff1cf", pop = true }

local circle = ink.group { position = { 0, 1.3, 0 } }
circle:animate { rotation = { { 0, 0, 0 }, { 0, 360, 0 } }, seconds = 7, loop = true }
local wisp = ink.point_light {
  parent = circle, position = { -1.5, 0.12, 0.3 }, range = 2.8, color = "#ff7a1a", pop = true, priority = 1,
}
wisp:animate { range = { 2.8, 3.1 }, seconds = 0.8, ease = "sine", loop = "pingpong" }
for radius, look in pairs { [0.07] = { "#fff3c9", 0.49 }, [0.1] = { "#ffb347", 0.49 }, [0.15] = { "#ff7a1a", 0.35 } } do
  local glow = ink.material { shading = "unlit", color = look[1], emission = look[1], opacity = look[2] }
  ink.sphere { parent = wisp, radius = radius, segments = 32, material = glow }
end

ink.bind { turn = { negative = "a", positive = "d" }, below = "1", above = "2", wisp = "3", ink = "4" }
for action, light in pairs { below = from_below, above = from_above, wisp = wisp } do
  ink.on(action, function() light.visible = not light.visible end)
end
ink.on("ink", function() scene.outline = not scene.outline end)

local state = ink.keep { turn = 0 }

function ink.update(dt)
  state.turn = state.turn + ink.axis("turn") * 120 * dt
  knight.rotation = { 0, state.turn, 0 }
end
