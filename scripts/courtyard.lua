-- A small game: Ember gathers the terrace's lanterns against the clock.
local ink = require "inkpop"

local SPEED, JUMP, GRAVITY, START = 3.4, 5.2, 16, ink.vec3(-0.9, 0, 1.5)
local CREAM, GOLD, MAP = "#fff1cf", "#ffd23f", 2
local window = ink.window { title = "Courtyard", cursor = "locked" }
local saved = ink.saved { best = math.huge }

ink.scene {
  background = "#141840", ambient = "#2c2850", sky_light = "#6a62b4", ground_light = "#402444", bloom = 0.5, vignette = 0.3,
  fog = "#8a4f9450", fog_start = 7, fog_end = 20, curves = ink.curves { cel = { { 0, 0 }, { 0.6, 1 } } },
  outline = { color = "#1a1024", width = 3.5, inner_width = 2 },
}
ink.sun { direction = { -0.45, -0.75, -0.5 }, color = "#ffe6d0", cascades = 2 }
ink.sun { direction = { 0.6, 0.5, 0.7 }, color = "#4a5cff", pop = true, space = "camera" }
ink.particles { position = { 0, 4, 0 }, area = { 14, 1, 14 }, rate = 16, life = 8, prewarm = true, direction = { 1, -1, 0 }, spread = 25, spin = 200, size = { 0.06, 0.035 }, color = "#ffb3d6" }

-- The duel's stage is open at the front, so a second one, turned about, closes the ring.
for _, turn in ipairs { 0, 180 } do
  local stage = ink.model { "../assets/duel/stage.glb", rotation = { 0, turn, 0 }, override = { shading = "pbr" }, body = "static" }
  stage:material "grass".double_sided = true
  stage:node "paving".visible, stage:node "foreground".visible = turn == 0, turn == 0
  local sky = ink.model { "../assets/duel/sky.glb", rotation = { 0, turn, 0 }, scale = 1 + turn / 3600, override = { fog = 0, cast_shadows = false } }
  sky:node "moon".visible = turn == 0
end
for step, color in ipairs { "#5f6390", "#6e6a9c", "#857ca8" } do
  local stone = ink.material { shading = "pbr", color = color }
  ink.cylinder { radius = 1.9 - 0.4 * step, height = 0.16, segments = 8, position = { 0, 0.16 * step - 0.08, -1.6 }, material = stone, body = "static" }
end

local ember = ink.model { "../assets/duel/ember.glb", look = false, body = "character" }
local camera = ink.camera { fov = 42, layers = { 1 } }

-- The minimap is a second camera, which sees only the markers in its layer.
local map = ink.camera { viewport = { 0.82, 0.04, 0.17, 0.26 }, position = { 0, 6, 0 }, ortho = 14, layers = { MAP }, background = "#00000000", effects = false }
ink.sprite { layer = MAP, size = 13.9, color = CREAM, position = { 0, -0.2, 0 } }
ink.sprite { layer = MAP, size = 13.4, color = "#241c4a", position = { 0, -0.1, 0 } }
ink.cylinder { parent = ember, layer = MAP, radius = 0.6, top_radius = 0, height = 1.5, position = { 0, 3, 0 }, rotation = { 90, 0, 0 }, material = ink.material { shading = "unlit", color = CREAM } }

-- A shape collides as itself, and its children are only trim.
local dark, hide, make = ink.material { color = "#3c2644", outline = false }, ink.material { color = "#d9bfa4", shade = "#7a5c88" }, {}
function make.crate(color)
  local crate = ink.box { size = 0.55, material = ink.material { color = color }, body = "dynamic", mass = 4 }
  for _, size in ipairs { { 0.58, 0.58, 0.07 }, { 0.07, 0.58, 0.58 } } do ink.box { parent = crate, size = size, material = dark } end
  return crate
end
function make.drum(color)
  local drum = ink.cylinder { radius = 0.27, height = 0.7, material = hide, body = "dynamic", mass = 6, bounce = 0.3 }
  ink.sphere { parent = drum, radius = 0.34, scale = { 1, 1.02, 1 }, material = ink.material { color = color, highlight = "#ffb8a0", shininess = 40 } }
  for _, y in ipairs { -0.23, 0.23 } do ink.torus { parent = drum, radius = 0.275, thickness = 0.06, position = { 0, y, 0 }, material = dark } end
  return drum
end
function make.lantern(color)
  local lantern = ink.group {}
  local lit = ink.material { color = "#000000", emission = ink.mix(color, CREAM, 0.4), emission_strength = 1.4, pop = 0, cast_shadows = false, rim = color, rim_mode = "replace", rim_power = 1, rim_lift = 0.2, rim_softness = 0.6, rim_lighting = 0 }
  local paper = ink.sphere { parent = lantern, radius = 0.19, material = lit }
  paper:animate { position = { { 0, -0.06, 0 }, { 0, 0.06, 0 } }, seconds = 1.2, ease = "sine", loop = "pingpong" }
  ink.cylinder { parent = paper, radius = 0.085, height = 0.41, material = dark }
  ink.cylinder { parent = paper, radius = 0.035, top_radius = 0.008, height = 0.2, position = { 0, -0.31, 0 }, material = lit }
  ink.sprite { parent = paper, size = 1.3, shape = "glow", color = color, intensity = 0.45, additive = true }
  ink.point_light { parent = paper, range = 2, color = color, pop = true, priority = 1, spill = 3.5 }
  ink.sprite { parent = lantern, layer = MAP, size = 1.2, color = color }
  return lantern
end
local layout, lanterns = ink.read "courtyard/layout.csv", {}
for _, row in ipairs(layout) do
  row.object = make[row.kind](row.color)
  if row.kind == "lantern" then lanterns[#lanterns + 1] = row end
end
local sparks = ink.particles { size = 0.04, speed = 6, drag = 4, life = 0.7, stretch = 0.05, intensity = 3 }

local clock = ink.text { position = { 0.04, 0.04 }, size = 96, italic = true, color = GOLD, outline = 6 }
local score = ink.text { position = { 0.04, 0.135 }, size = 42, italic = true, color = CREAM, outline = 4 }
local label = ink.text { anchor = { 0.5, 1 }, size = 34, italic = true, color = CREAM, outline = 4 }
ink.text { "W A S D  run     MOUSE  look     SPACE  jump     ESC  menu", position = { 0.5, 0.97 }, anchor = { 0.5, 1 }, size = 30, color = CREAM, visible = ink.args.keys ~= false }
local veil = ink.panel { color = "#140f2cb0", visible = false }
local banner = ink.text { position = { 0.5, 0.24 }, anchor = { 0.5, 0.5 }, size = 170, italic = true, color = GOLD, outline = 10 }

local seconds, found, rise, yaw, pitch, choice, menu = 0, 0, 0, 0, 0, 1, {}
local function pause(paused)
  ink.pause(paused)
  veil.visible, label.visible, window.cursor, choice = paused, not paused, paused and "normal" or "locked", 1
  for _, item in ipairs(menu) do item.text.visible = paused end
end
local function restart()
  seconds, found, rise, yaw, pitch, banner.text = 0, 0, 0, 0, -9, ""
  ember:set { position = START, rotation = { 0, 180, 0 } }:play "idle"
  for _, row in ipairs(layout) do
    row.object:set { position = { row.x, row.y, row.z }, rotation = { 0, row.turn, 0 }, velocity = { 0, 0, 0 }, angular_velocity = { 0, 0, 0 }, visible = true }
  end
  pause(false)
end
menu = {
  { "Resume", function() pause(false) end }, { "Restart", restart },
  { "Fullscreen", function() window.fullscreen = not window.fullscreen end }, { "Quit", ink.quit },
}
for index, item in ipairs(menu) do
  item.text = ink.text { item[1], position = { 0.5, 0.4 + 0.1 * index }, anchor = { 0.5, 0.5 }, size = 76, italic = true, outline = 5 }
end
restart()

ink.bind {
  right = { "pad_left_x", negative = "a", positive = "d" }, ahead = { "pad_left_y", negative = { "s", "down" }, positive = { "w", "up" } },
  look_x = "mouse_x", look_y = "mouse_y", turn = { "pad_right_x", negative = "left", positive = "right" },
  jump = { "space", "pad_south" }, menu = { "escape", "pad_start" }, choose = { "enter", "mouse_left", "pad_south" },
}
ink.on("menu", function() pause(not veil.visible) end)
ink.on("choose", function() if veil.visible then menu[choice][2]() end end)
ink.on("ahead", function(way) choice = (choice - (way > 0 and 2 or 0)) % #menu + 1 end)
ink.on("look_y", function() choice = math.max(1, math.min(#menu, (select(2, ink.cursor()) - 0.35) // 0.1)) end)

local function collect(lantern)
  found, lantern.object.visible = found + 1, false
  sparks:set { position = lantern.object.position, color = lantern.color }:emit(50)
  ink.sound { found < #lanterns and "../assets/duel/hit.flac" or "../assets/duel/bell.flac" }
  if found < #lanterns then return end
  banner.text = seconds < saved.best and "BEST TIME!" or "ALL FOUND!"
  saved.best = math.min(saved.best, seconds)
  ink.save(saved)
  ember:set { rotation = { 0, yaw + 70, 0 } }:play("win", { loop = false, fade = 0.15 })
end

local function run(dt)
  rise = rise - GRAVITY * dt
  if found == #lanterns then return ember:move { 0, math.max(rise, -JUMP) * dt, 0 } end
  seconds = seconds + dt
  local wish = ink.quat { 0, yaw, 0 } * ink.vec3(ink.axis "right", 0, -ink.axis "ahead")
  if ember:move((wish * (SPEED / math.max(1, wish:length())) + { 0, rise, 0 }) * dt) then
    rise = ink.held "jump" and JUMP or 0
    if rise > 0 then ink.sound { "../assets/duel/whoosh.flac", volume = 0.4 } end
  end
  if ember.position.y < -8 then ember.position, rise = START, 0 end
  if wish:length() < 0.1 then return ember:play("idle", { fade = 0.2 }) end
  ember.rotation = ink.mix(ink.quat(ember.rotation), ink.facing(wish), 14 * dt):angles()
  ember:play("../assets/duel/runner.glb", { clip = "run", speed = 1.15, fade = 0.12 })
end

function ink.update(dt)
  for index, item in ipairs(menu) do item.text.color = index == choice and GOLD or CREAM end
  if veil.visible then return end
  yaw, pitch = yaw - 160 * (ink.axis "look_x" + dt * ink.axis "turn"), math.max(-60, math.min(15, pitch - 160 * ink.axis "look_y"))
  run(dt)

  -- The camera looks over Ember's shoulder, and stops short of whatever is behind her.
  local chest, view = ember.position + { 0, 1.35, 0 }, ink.quat { pitch, yaw, 0 }
  local boom = (view * ink.vec3(0.75, 0, 4.6)):normalized()
  local _, _, _, room = ink.raycast(chest, boom, { radius = 0.2, distance = 4.6, ignore = ember })
  camera:set { position = chest + boom * math.max(0.6, room or 4.6), rotation = { pitch, yaw, 0 } }
  map.rotation = { -90, yaw, 0 }

  local nearest, x, y = math.huge, nil, nil
  for _, lantern in ipairs(lanterns) do
    local place = lantern.object.position
    for _, body in ipairs(lantern.object.visible and ink.overlaps(place, 0.45) or {}) do
      if body == ember then collect(lantern) end
    end
    if lantern.object.visible and place:distance(chest) < nearest then
      nearest, x, y = place:distance(chest), ink.project(place + { 0, 0.35, 0 })
    end
  end
  label:set { text = x and ("%.0f m"):format(nearest) or "", position = { x or 0, y or 0 } }
  clock.text = ("%.1f"):format(seconds)
  score.text = ("%d / %d lanterns"):format(found, #lanterns) .. (saved.best < math.huge and ("\nbest %.1f"):format(saved.best) or "")
end
