-- A short film in three shots. `inkpop render scripts/short.lua --fps 24 -o short.mp4` writes it with its sound.
local ink = require "inkpop"
local fire = require "duel/fire"

local ASSETS = "../assets/duel/"

local scene = ink.scene {
  background = "#1d1a4a", ambient = "#2c2850", sky_light = "#524c94", ground_light = "#402444",
  occlusion = 1.3, fog = "#8a4f9450", fog_start = 7, fog_end = 18, bloom = 0.45, dither = true,
  outline = { color = "#1a1024", width = 4, inner_width = 2.2, id = true, thin_by_light = 0.35 },
  diffusion = { amount = 0.35 },
}
ink.model { ASSETS .. "stage.glb", override = { shading = "pbr" } }
ink.model { ASSETS .. "sky.glb", override = { fog = 0, cast_shadows = false } }
ink.sun { direction = { -0.45, -0.6, -0.65 }, color = "#fff0dc", cascades = 2 }
ink.sun { direction = { 0.3, -0.8, 0.7 }, color = "#fff1cf", pop = true }
ink.particles {
  position = { -3, 3.6, -2 }, area = { 9, 0.5, 3 }, rate = 14, life = 9, prewarm = true,
  direction = { 1, -1, 0 }, spread = 25, speed = 1, spin = 200, size = { 0.055, 0.03 }, color = "#ffb3d6",
}

---@param file string
---@param x number
---@return ink.model
local function fighter(file, x)
  local model = ink.model {
    ASSETS .. file, name = file:match "%a+", look = "fighter", pose_rate = 12,
    position = { x, 0, 0 }, rotation = { 0, x < 0 and 90 or -90, 0 },
  }
  model:play "idle"
  return model
end
local ember, toll = fighter("ember.glb", -1.45), fighter("toll.glb", 1.3)
local head = ember:node "head"

local wide = ink.camera { fov = 31, target = { 0, 1.2, 0 } }
local close = ink.camera { fov = 20, track = head, target = { 0, 0.07, 0 }, focus = head, aperture = 0.035, blades = 6 }
local low = ink.camera { fov = 38, position = { -0.6, 0.7, 4.2 }, target = { 0, 1.25, 0 }, rotation = { 0, 0, -5 }, shutter = 0.5 }

ink.subtitles { "short.srt" }
local curtain = ink.panel { color = "#000000" }

local function establish()
  ink.sound { ASSETS .. "bell.flac", delay = 0.25 }
  curtain:animate { color = { "#000000", "#00000000" }, seconds = 0.6 }
  wide:animate { position = { { -3.5, 3, 8 }, { -1.2, 1.9, 7 }, { 0, 1.3, 5.6 } }, spline = true, seconds = 3.5, ease = "sine" }
  local title = ink.text { "DUEL AT DUSK", size = 130, italic = true, outline = 8, position = { 0.5, 0.2 }, anchor = { 0.5, 0.5 } }
  title:animate { color = { "#ffffff00", "#ffffff", "#ffffff", "#ffffff00" }, times = { 0.4, 0.9, 2, 2.5 } }
end

local function challenge()
  close:animate { position = { { -0.55, 1.35, 1.75 }, { -0.65, 1.35, 1.55 } }, seconds = 2.5 }
  ink.wait(0.5)
  ember.lip_sync = ink.sound { ASSETS .. "voice.flac" }
end

---@param point ink.vec3
local function land(point)
  ink.sound { ASSETS .. "hit.flac", pan = 0.2 }
  toll:play("hit", { loop = false, from = 0.1 }):at("end", function() toll:play("idle", { fade = 0.2 }) end)
  toll:animate { position = { { 1.8, 0, 0 } }, seconds = 0.5, ease = "quad_out" }
  fire.burst(point)
  low:shake(0.06, 0.6)
  -- The scene stands still during the hit-stop, so these waits count film time.
  ink.hit_stop(0.4)
  scene:set {
    impact_frame = { threshold = 0.55, light = "#ffffff", dark = "#b0102c" },
    speed_lines = { center = { 0.62, 0.48 }, color = "#ffffffe0" },
  }
  ink.spawn(function()
    ink.wait(0.125, "film")
    scene.impact_frame = false
    ink.wait(0.5, "film")
    scene.speed_lines = false
  end)
end

local function strike()
  local attack, palm = ember:play("attack", { loop = false, fade = 0.06 }), ember:node "leftPalm"
  attack:at(0.15, function() fire.gather(palm, 0.35) end)
  attack:at(0.5, function()
    ink.sound { ASSETS .. "whoosh.flac", pan = -0.2 }
    fire.throw(palm.world_position, function() return 0.85 end, land)
  end)
  attack:at("end", function() ember:play("win", { loop = false, fade = 0.1 }) end)
  ink.wait(2.9, "film")
  curtain:animate { color = { "#000000" }, seconds = 0.5 }
end

ink.shots {
  { name = "wide", camera = wide, seconds = 3, setup = establish },
  { name = "close", camera = close, seconds = 2.5, dissolve = 0.4, setup = challenge },
  { name = "hit", camera = low, seconds = 3.5, setup = strike },
}
