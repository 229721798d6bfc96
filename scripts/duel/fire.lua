-- Ember's fireball, which carries the orange pop lamp, and the sparks of a blow.
local ink = require "inkpop"

local SPEED = 2.6

local fire = {}
local ball = ink.group { scale = 0 }

-- The lamp has its own parent group, so that a key can hide it while the fire animates its intensity.
fire.lamp = ink.group { parent = ball }
local lamp = ink.point_light { parent = fire.lamp, range = 1.65, color = "#ff7a1a", intensity = 0, pop = true, priority = 3, spill = 2.5 }

---Flames are discs that shrink: three layers of them make a drawn fire.
---@param fields ink.particles.fields
---@return ink.particles
local function flames(fields)
  return ink.particles { parent = ball, direction = { -1, 0.15, 0 }, spread = 28, gravity = { 0, 2, 0 } }:set(fields)
end
local layers = {
  flames { size = { 0.4, 0.3 }, area = 0.26, speed = 0.7, life = 0.24, stretch = 0.12, color = "#ff4a12", end_color = "#c4123c", intensity = 1.3 },
  flames { size = { 0.3, 0.23 }, area = 0.17, speed = 0.5, life = 0.18, stretch = 0.12, color = "#ffa21f", end_color = "#ff5a12", intensity = 1.6, seed = 1 },
  flames { size = 0.028, area = 0.4, speed = 2.5, life = 0.35, color = "#ffd23f", stretch = 0.05, intensity = 2, seed = 2 },
}
ink.sprite { parent = ball, size = 0.29, color = "#ffd670", intensity = 3 }
ink.sprite { parent = ball, size = 1.5, shape = "glow", color = "#ff6a1a", intensity = 0.6, additive = true }

---@param size number
---@param seconds number
local function swell(size, seconds)
  ball:animate { scale = { size }, seconds = seconds, ease = "quad_out" }
  lamp:animate { intensity = { size > 0 and 1 or 0 }, seconds = math.min(seconds, 0.1) }
  for _, layer in ipairs(layers) do layer.rate = size * size * 150 end
end

---Lights the fireball in the palm. It goes out if it is not thrown in time.
---@param palm ink.group
---@param seconds number
function fire.gather(palm, seconds)
  ball:set { parent = palm, position = { 0, 0, 0 } }
  swell(0.5, seconds)
  ink.wait(seconds + 0.1)
  if ball.parent then swell(0, 0.1) end
end

---Throws the fireball; call it in a coroutine.
---@param from ink.vec3
---@param target fun(): number How far along x it may fly.
---@param on_hit fun(point: ink.vec3)
function fire.throw(from, target, on_hit)
  ball:set { parent = false, position = from }
  ball:animate { position = { from, from + { 10 * SPEED, 0, 0 } }, seconds = 10 }
  swell(1, 0.12)
  repeat ink.wait() until ball.position.x >= target()
  ball.position = ball.position
  swell(0, 0.15)
  on_hit(ball.position + { 0.1, 0, 0.5 })
end

local impact = ink.group {}
local sparks = ink.particles {
  parent = impact, size = 0.035, speed = 9, drag = 5, gravity = { 0, -6, 0 }, life = 0.5, stretch = 0.05,
  color = "#fff3b0", end_color = "#ff5a12", intensity = 3,
}
local flash = ink.sprite { parent = impact, shape = "star", size = { 1.3, 0.8 }, rotation = { 0, 0, 25 }, scale = 0, color = "#ffdf8a", intensity = 2.4 }
local ring = ink.sprite { parent = impact, shape = "ring", size = { 1.1, 1.6 }, color = "#ffb84a00", intensity = 2 }

---@param point ink.vec3
function fire.burst(point)
  impact.position = point
  sparks:emit(46)
  flash:animate { scale = { 1, 0 }, seconds = 0.14 }
  ring:animate { scale = { 0.6, 1.2 }, color = { "#ffd98aff", "#ff7a1a00" }, seconds = 0.22, ease = "quad_out" }
end

return fire
