local ink = require "inkpop"
local window = ink.window { title = "Frozen", cursor = "locked", vsync = false, fullscreen = false }
local data = ink.saved { color = "#808080", runs = 0 }
data.runs = data.runs + 1
ink.save(data)

ink.scene { background = "#2b2548", ambient = "#504c78", gravity = { 0, -12, 0 } }
ink.camera { position = ink.read("level.json").eye, target = { 0, 0.6, 0 }, fov = 32 }
ink.sun { direction = { -1, -2, -1 }, shadow_size = 512 }
ink.box { size = { 9, 0.2, 4 }, position = { 0, -0.1, 0 }, body = "static", friction = 0.8 }
for _, row in ipairs(ink.read "blocks.csv") do
  ink.box { size = { 1, row.height, 1 }, position = { row.x, row.y, 0 }, body = row.body, material = ink.material { color = row.color } }
end
local hero = ink.capsule {
  name = "hero", radius = 0.3, height = 1.2, position = { -2, 0.6, 0 }, material = ink.material { color = data.color },
  body = "character", step_height = 0.3, max_slope = 45,
}
local bar = ink.panel { width = 200, height = 40, anchor = { 0.5, 1 }, color = "#ff4a5a" }

ink.bind { walk = { negative = "a", positive = "d" }, look = "mouse_x", leave = "escape" }
ink.on("look", function(amount) bar.width = bar.width + 800 * amount end)
ink.on("leave", ink.quit)

function ink.update(dt)
  hero:move(ink.vec3(3 * ink.axis "walk", -4, 0) * dt)
  local wall, _, normal, distance = ink.raycast(hero.position, { 1, 0, 0 }, { radius = 0.1, distance = 9, ignore = hero })
  local is_blocked = wall and normal.x < 0 and distance < 0.3 and #ink.overlaps(hero.position, 0.7) > 1
  bar.color = is_blocked and window.cursor == "locked" and "#40e080" or "#ff4a5a"
  local x, y = ink.project(ink.find("hero").position + { 0, 0.8, 0 })
  bar.position = { x, y }
end
