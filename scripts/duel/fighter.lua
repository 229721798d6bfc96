-- A fighter that moves along one axis: walking, attacking and being hit.
local ink = require "inkpop"

local EDGE, CLOSEST = 3.2, 1.5

---@class duel.Fighter
---@field model ink.model
---@field mark number Where it starts, along x.
---@field facing number 1 for right, and -1 for left.
---@field pace number The metres a second that its walk was made for.
---@field rival duel.Fighter
---@field attack fun(self: duel.Fighter) The scene gives each its own.
---@field x number
---@field heading number Which way it wants to walk, from -1 to 1.
---@field health number From 1 down to 0.
---@field is_resting boolean Between rounds it neither walks nor starts a move.
---@field private move ink.clip?
---@field private recoil number Metres a second.
local Fighter = {}
Fighter.__index = Fighter

---@param fields { model: ink.model, mark: number, facing: number, pace: number }
---@return duel.Fighter
function Fighter.new(fields)
  fields.model:set { rotation = { 0, 90 * fields.facing, 0 }, pose_rate = 12 }
  fields.model:play "idle"
  return setmetatable({
    model = fields.model, mark = fields.mark, facing = fields.facing, pace = fields.pace,
    x = fields.mark, heading = 0, health = 1, recoil = 0, is_resting = false,
  }, Fighter)
end

---Plays a clip once. Unless it is forced, a fighter that is busy ignores it.
---@param name string
---@param is_forced boolean?
---@return ink.clip?
function Fighter:act(name, is_forced)
  if not is_forced and (self.is_resting or self.move) then return nil end
  self.move = self.model:play(name, { loop = false, fade = 0.06 })
  return self.move
end

---@param damage number
function Fighter:take_hit(damage)
  self.health, self.recoil = math.max(0, self.health - damage), -1.6 * self.facing
  -- The clip starts part-way in, so that the hit-stop freezes a pose that shows the blow.
  self.move = self.model:play("hit", { loop = false, from = 0.1 })
end

---Walks to `x`; call it in a coroutine. It always takes `seconds`, so that the fighters' routines stay in step.
---@param x number
---@param seconds number
function Fighter:walk_to(x, seconds)
  for _ = 1, seconds * 10 do
    self.heading = math.abs(x - self.x) < 0.08 and 0 or x > self.x and 1 or -1
    ink.wait(0.1)
  end
  self.heading = 0
end

---@param dt number
function Fighter:update(dt)
  if self.move and not self.move.playing then self.move = nil end
  local heading = (self.move or self.is_resting) and 0 or self.heading
  if heading ~= 0 then
    self.model:play("walk", { speed = 1.4 * heading * self.facing, fade = 0.1 })
  elseif not self.move then
    self.model:play("idle", { fade = 0.2 })
  end
  self.recoil = self.recoil * math.exp(-6 * dt)
  local ahead = (self.x + (1.4 * heading * self.pace + self.recoil) * dt) * self.facing
  self.x = math.max(-EDGE, math.min(ahead, self.rival.x * self.facing - CLOSEST)) * self.facing
  self.model.position = { self.x, 0, 0 }
end

return Fighter
