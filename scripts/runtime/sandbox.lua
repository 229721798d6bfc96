-- Makes a stranger's scene safe to open: no files, programs or bytecode, and no way around the
-- time limit.

---@type runtime.host
local host = ...

local error, ipairs, rawget, select, tostring, type = error, ipairs, rawget, select, tostring, type
local raw_load, raw_pcall, raw_xpcall, raw_setmetatable = load, pcall, xpcall, setmetatable
local concat, globals = table.concat, _G

---@param name string
local function refuse(name)
  error(name .. " is not available: a scene cannot reach files, programs or the clock; "
    .. "use require, --set and the t of ink.update", 3)
end

for _, name in ipairs { "os", "io", "debug", "package" } do
  globals[name] = setmetatable({}, {
    __index = function(_, field) refuse(name .. "." .. tostring(field)) end,
  })
end
for _, name in ipairs { "dofile", "loadfile" } do
  globals[name] = function() refuse(name) end
end
_G.string.dump = nil

---Converts an engine error to text for the script, which may catch any error except its own time-out.
---@param succeeded any
---@param ... any
---@return any ...
local function caught(succeeded, ...)
  if succeeded then return succeeded, ... end
  local timeout_error = host.check_time()
  if timeout_error then error(timeout_error, 0) end
  local thrown = ...
  if type(thrown) == "userdata" then return succeeded, host.error_text(thrown) end
  return succeeded, ...
end

function _G.pcall(...)
  return caught(raw_pcall(...))
end

function _G.xpcall(body, handler, ...)
  -- The handler is skipped for a time-out, because it would run inside the debug hook, where nothing could stop it.
  return caught(raw_xpcall(body, function(thrown)
    if host.check_time() then return thrown end
    return handler(select(2, caught(false, thrown)))
  end, ...))
end

for _, name in ipairs { "resume", "close" } do
  local raw = coroutine[name]
  coroutine[name] = function(...) return caught(raw(...)) end
end

function _G.load(chunk, name, _, ...)
  -- Only the user's own files have names that start with @.
  name = type(name) == "string" and name:gsub("^@", "=") or nil
  return caught(raw_load(chunk, name, "t", ...))
end

function _G.setmetatable(t, metatable)
  if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then
    error("__gc is not available: a finalizer cannot be stopped, and runs at no fixed time; use __close", 2)
  end
  return raw_setmetatable(t, metatable)
end

---Wraps a library function that can hang or exhaust memory without running a Lua instruction, so that its caller's line
---is known.
---@param library table<string, function>
---@param names string[]
local function note_line_first(library, names)
  for _, name in ipairs(names) do
    local raw = library[name]
    library[name] = function(...)
      local timeout_error = host.check_time()
      if timeout_error then error(timeout_error, 0) end
      return raw(...)
    end
  end
end

note_line_first(string, { "find", "match", "gmatch", "gsub", "rep" })
note_line_first(table, { "move" })

---Prints to stderr, because stdout is reserved for JSON.
function _G.print(...)
  local texts = { ... }
  for place = 1, select("#", ...) do
    texts[place] = tostring(texts[place])
  end
  host.print(concat(texts, "\t"))
end

---@type table<string, any>
local loaded = {}
local LOADING = {}

function _G.require(name)
  if name == "inkpop" then return host.ink end
  if type(name) ~= "string" then error("require takes a module's name, not a " .. type(name), 2) end
  local file = host.find_module(name)
  if loaded[file] == LOADING then
    error(file .. " requires itself, directly or through another module; move what they share to a third", 2)
  end
  if loaded[file] == nil then
    loaded[file] = LOADING
    local _ <close> = raw_setmetatable({}, {
      __close = function()
        if loaded[file] == LOADING then loaded[file] = nil end
      end,
    })
    local result = host.compile(file)(name, file)
    loaded[file] = result == nil and true or result
  end
  return loaded[file]
end
