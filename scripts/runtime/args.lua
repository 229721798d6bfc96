-- Notes which keys of `ink.args` a script reads, so that a misspelt `--set` can be reported.
-- Each value stays in `host.unread_args` until the script first asks for it.

---@type runtime.host
local host = ...

local args, unread, asked = host.members.args, host.unread_args, host.asked_args
local rawequal, rawset = rawequal, rawset
if next(unread) == nil then return end

setmetatable(args, {
  unread_args = unread,
  __index = function(_, key)
    if type(key) ~= "string" then return nil end
    local value = unread[key]
    unread[key], asked[key] = nil, true
    rawset(args, key, value)
    return value
  end,
  __newindex = function(_, key, value)
    rawset(args, key, value)
    unread[key] = nil
  end,
})

-- These functions bypass `__index`, so calling one counts as reading every key.
for _, name in ipairs { "pairs", "next", "rawget", "getmetatable", "setmetatable" } do
  local plain = _G[name]
  _G[name] = function(t, ...)
    if rawequal(t, args) then host.read_all_args(t) end
    return plain(t, ...)
  end
end
