-- Named zones of a script's time, for the profiler.

---@type runtime.host
local host = ...

local error, type = error, type

---@param close fun()
---@return any ...
local function closing(close, ...)
  close()
  return ...
end

function host.members.zone(name, work)
  if type(name) ~= "string" or type(work) ~= "function" then
    error('ink.zone takes a name and a function, as in ink.zone("enemies", move_enemies)', 2)
  end
  return closing(host.open_zone(name), work())
end
