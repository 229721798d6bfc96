-- The built-in demo: a duel at dusk that plays by itself, until a key or a pad takes Ember over.
local ink = require "inkpop"
local Fighter = require "duel/fighter"
local fire = require "duel/fire"
local hud = require "duel/hud"

local TWO_TONES = { { 0, 0 }, { 0.63, 1 } }
local bands = ink.curves { cel = TWO_TONES }

-- The stage is pbr: soft light, no bands and no ink, so the eye stays on the fighters.
local scene = ink.scene {
  background = "#1d1a4a", ambient = "#2c2850", sky_light = "#524c94", ground_light = "#402444",
  occlusion = 1.3, fog = "#8a4f9450", fog_start = 7, fog_end = 18, bloom = 0.45, indirect = 4,
  outline = { color = "#1a1024", width = 5, inner_width = 2.4, id = true, thin_by_light = 0.35, thin_by_curvature = 0.3, brush = ink.args.brush },
}
ink.model { "../assets/duel/stage.glb", override = { shading = "pbr" } }
ink.model { "../assets/duel/sky.glb", override = { fog = 0, cast_shadows = false } }
local camera = ink.camera { fov = 31, orbit = true }

-- Both fighters are set up by hand, with nothing generated for them.
local gloss = { highlight = "#ffffff", shininess = 30 }
local feature = { outline_group = "face", show_through = 0.7 }
local ember = Fighter.new {
  model = ink.model {
    "../assets/duel/ember.glb", look = false, override = { curves = bands }, flatten = 0.5,
    override_for = {
      bracers = gloss, fringe = { veil = true }, eyes = feature, lashes = feature, brows = feature, mouth = feature,
      face = { face_texture = "../assets/duel/ember_face.png", receive_shadows = false, pop = 0, outline_group = "face" },
    },
  },
  mark = -1.45, facing = 1, pace = 0.8,
}
local toll = Fighter.new {
  model = ink.model {
    "../assets/duel/toll.glb", look = false, override = { curves = bands }, flatten = 0.5, override_for = { bronze = gloss },
  },
  mark = 1.3, facing = -1, pace = 0.7,
}
ember.rival, toll.rival = toll, ember

-- One ordinary sun paints the bands. Each pop light replaces what is under it, by priority.
ink.sun { direction = { -0.2, -0.68, -0.7 }, color = "#fff0dc", cascades = 2 }
local purple = ink.point_light { position = { 0, 0.3, 0 }, range = 2.3, color = "#43127a", pop = true, spill = 6 }
local blue = ink.sun { direction = { -0.3, 1, 0.3 }, color = "#2f6bff", pop = true, priority = 1 }
-- A pale pop light draws a second, blue band along its border.
local cream = ink.sun { direction = { 0.1, -1, 0.5 }, color = "#fff1cf", pop = true, priority = 2 }

---@param victim duel.Fighter
---@param damage number
---@param point ink.vec3
local function strike(victim, damage, point)
  victim:take_hit(damage)
  fire.burst(point)
  ink.sound { "../assets/duel/hit.flac", pan = point.x / 6 }
  camera:shake(0.05, 0.4)
  ink.hit_stop(0.1)
end

function ember:attack()
  local clip, palm = self:act "attack", self.model:node "leftPalm"
  if not clip then return end
  clip:at(0.15, function() fire.gather(palm, 0.35) end)
  clip:at(0.5, function()
    ink.sound { "../assets/duel/whoosh.flac" }
    fire.throw(palm.world_position, function() return toll.x - 0.45 end, function(point) strike(toll, 0.34, point) end)
  end)
end

function toll:attack()
  local clip = self:act "attack"
  if not clip then return end
  clip:at(0.63, function()
    if self.x - ember.x < 2.2 then strike(ember, 0.22, ink.vec3(ember.x + 0.2, 1.3, 0.2)) end
  end)
end

-- Each fighter follows a routine, which is a coroutine.
ink.spawn(function()
  while true do
    ink.wait(0.68)
    toll:attack()
    ink.wait(1.62)
    toll:walk_to(ember.x + 1.95, 1.3)
    toll:attack()
    ink.wait(1.6)
    toll:walk_to(toll.mark, 1.1)
  end
end)
local autopilot = ink.spawn(function()
  while true do
    ink.wait(0.2)
    ember:attack()
    ink.wait(4.6)
    ember:walk_to(ember.mark, 1.5)
  end
end)

ink.bind {
  walk = { "pad_left_x", negative = { "a", "left", "pad_left" }, positive = { "d", "right", "pad_right" } },
  attack = { "space", "pad_south" },
}
local is_played = false
local function take_over()
  autopilot:cancel()
  is_played = true
end
ink.on("walk", take_over)
ink.on("attack", function()
  take_over()
  ember:attack()
end)

hud.switches("A D  walk     SPACE  fireball", {
  { "bands", function(on) bands.cel = on and TWO_TONES or { { 0, 1 } } end },
  { "highlights", function(on)
    local color = on and gloss.highlight or "#000000"
    ember.model:material("bracers").highlight, toll.model:material("bronze").highlight = color, color
  end },
  { "blue", function(on) blue.visible = on end },
  { "orange", function(on) fire.lamp.visible = on end },
  { "cream", function(on) cream.visible = on end },
  { "purple", function(on) purple.visible = on end },
  { "ink", function(on) scene.outline = on end },
  { "on twos", function(on)
    ember.model.pose_rate, toll.model.pose_rate = on and 12, on and 12
  end },
})

ink.particles {
  position = { -3, 3.6, -1 }, area = { 9, 0.5, 5 }, rate = 14, life = 9, prewarm = true,
  direction = { 1, -1, 0.2 }, spread = 25, speed = 1, spin = 200,
  size = { 0.055, 0.03 }, color = "#ffb3d6", end_scale = 0.6,
}

local is_over = false

---@param winner duel.Fighter
local function end_round(winner)
  is_over = true
  hud.announce "K.O."
  ink.sound { "../assets/duel/bell.flac" }
  ink.wait(1)
  winner:act("win", true)
  ink.wait(3)
  ember.health, toll.health, is_over = 1, 1, false
end

local focus = 0.1

function ink.update(dt)
  if is_played then ember.heading = ink.axis "walk" end
  for _, fighter in ipairs { ember, toll } do
    fighter.is_resting = is_over
    fighter:update(dt)
    if fighter.health == 0 and not is_over then ink.spawn(end_round, fighter.rival) end
  end
  local middle = (ember.x + toll.x) / 2
  focus = focus + (middle + 0.2 - focus) * math.min(1, 3 * dt)
  camera:set { position = { focus, 1.25, 3.85 + 0.5 * math.max(2.8, toll.x - ember.x) }, target = { focus, 1.17, 0 } }
  purple.position = { middle, 0.3, 0 }
  hud.show_health(ember.health, toll.health, dt)
end
