-- What is drawn over the duel: health, names, and the keys that switch each part of the look.
local ink = require "inkpop"

local ON, OFF = "#fff1cf", "#fff1cf59"

local hud = {}
local bars = ink.effect { "health.frag", health = { 1, 1 }, earlier = { 1, 1 } }
ink.text { "EMBER", position = { 0.055, 0.088 }, size = 50, italic = true, color = ON, outline = 4 }
ink.text { "TOLL", position = { 0.945, 0.088 }, anchor = { 1, 0 }, size = 50, italic = true, color = ON, outline = 4 }
ink.text { "VS", position = { 0.5, 0.063 }, anchor = { 0.5, 0.5 }, size = 92, italic = true, color = "#ffd23f", outline = 6 }
local banner = ink.text { position = { 0.5, 0.42 }, anchor = { 0.5, 0.5 }, size = 340, italic = true, outline = 14 }

---@param words string
function hud.announce(words)
  banner.text = words
  banner:animate { color = { "#ffd23fff", "#ffd23fff", "#ffd23f00" }, times = { 0, 1.2, 1.5 } }
end

---@param left number
---@param right number
---@param dt number
function hud.show_health(left, right, dt)
  local earlier, drained = bars.earlier, 0.25 * dt
  bars:set { health = { left, right }, earlier = { math.max(left, earlier[1] - drained), math.max(right, earlier[2] - drained) } }
end

---Gives each switch a number key, and lists them. `--set keys=false` hides the list.
---@param help string
---@param switches [string, fun(on: boolean)][]
function hud.switches(help, switches)
  local visible = ink.args.keys ~= false
  ink.text { help, position = { 0.5, 0.935 }, anchor = { 0.5, 1 }, size = 30, color = ON, visible = visible }
  for number, switch in ipairs(switches) do
    local name, apply, is_on = switch[1], switch[2], true
    local x = 0.5 + 0.095 * (number - (#switches + 1) / 2)
    local label = ink.text { number .. "  " .. name, position = { x, 0.975 }, anchor = { 0.5, 1 }, size = 30, color = ON, visible = visible }
    ink.bind { [name] = tostring(number) }
    ink.on(name, function()
      is_on = not is_on
      label.color = is_on and ON or OFF
      apply(is_on)
    end)
  end
end

return hud
