-- Finds looks, merges each with those that it builds on, and applies one to the scene.

---@type runtime.host
local host = ...

local members = host.members
local error, ipairs, pairs, pcall, require, tostring, type = error, ipairs, pairs, pcall, require, tostring, type
local find, format, gsub = string.find, string.format, string.gsub

---Each section of a look, and how many levels of its tables are merged with those of a base.
local DEPTHS = {
  name = 0, material = 1, face = 1, parts = 2, materials = 2, shade_edits = 3,
  scene = 2, key = 1, rim = 1, lights = 2, floor = 1, passes = 0, viewer = 0,
}
local SECTIONS = "material, face, parts, materials, shade_edits, scene, key, rim, lights, floor, passes, viewer"
local MAX_BASES = 16

---What `ink.look` gives where a look says nothing. The rim is fixed to the camera, so it stays a rim.
---@type ink.look
local DEFAULTS = {
  key = { direction = { 0.55, -0.65, -0.9 } },
  rim = { direction = { -0.66, -0.34, 0.72 }, space = "camera", color = "#ffe3a0", pop = true, shadows = true, cascades = 1 },
  floor = { shade = "#8f92c2", outline = false, pop = 0 },
}

---@param base any
---@param top any
---@param depth integer
---@return any
local function merged(base, top, depth)
  if depth == 0 or type(base) ~= "table" or type(top) ~= "table" then return top end
  local both = {}
  for key, value in pairs(base) do both[key] = value end
  for key, value in pairs(top) do both[key] = merged(both[key], value, depth - 1) end
  return both
end

---@param name string?
---@return string
local function title(name)
  return name and format("the look '%s'", name) or "the look"
end

---Merges a look into `flat`, after the looks that it builds on.
---@param flat table<string, any>
---@param look any A built-in look's name, a file, or a table.
---@param depth integer
---@param name string? The look that this one is a base of.
---@return table<string, any> flat
local function flatten(flat, look, depth, name)
  if type(look) == "string" then
    name = look
    look = require(find(name, "[./\\]") and name or "inkpop.looks." .. name)
    if type(look) ~= "table" then error(title(name) .. " must return a table; `inkpop copy-look` gives one to start from", 0) end
  elseif type(look) ~= "table" then
    error("a look is a name such as \"anime\", a file or a table, not a " .. type(look), 0)
  end
  if depth > MAX_BASES then error(title(name) .. " builds on itself; remove it from its own list of bases", 0) end
  for _, base in ipairs(look) do flatten(flat, base, depth + 1, name) end
  flat.name = name or flat.name
  for section, fields in pairs(look) do
    if DEPTHS[section] then
      flat[section] = merged(flat[section], fields, DEPTHS[section])
    elseif type(section) ~= "number" then
      error(format("%s has a section '%s'; choose from %s", title(name), tostring(section), SECTIONS), 0)
    end
  end
  return flat
end

function host.look_for_model(look)
  if type(look) ~= "string" and type(look) ~= "table" then return true, look end
  local succeeded, flat = pcall(flatten, {}, look, 0)
  if not succeeded then return false, flat end
  return true, {
    name = flat.name, material = flat.material, face = flat.face, parts = flat.parts, materials = flat.materials, shade_edits = flat.shade_edits,
  }
end

---Undoes the last call of `ink.look`, from its end.
---@type fun()[]
local undoing = {}

---Assigns fields of the scene or of one of its tables, and notes how to put back what they held.
---@param target any
---@param fields table<string, any>
---@param is_scene boolean
local function assign(target, fields, is_scene)
  for name, value in pairs(fields) do
    local earlier = target[name]
    -- One of the scene's tables reads as false, or as an object that keeps its fields while it is off.
    if is_scene and (earlier == false or host.serial(earlier) and name ~= "curves") then
      undoing[#undoing + 1] = function() target[name] = earlier ~= false end
      target[name] = type(value) == "table" or value
      if type(value) == "table" then assign(target[name], value, false) end
    else
      target[name] = value
      undoing[#undoing + 1] = function() target[name] = earlier end
    end
  end
end

---@param look string|ink.look
---@return ink.lighting_rig
function members.look(look)
  local flat = flatten(flatten({}, DEFAULTS, 0), look, 0)
  for step = #undoing, 1, -1 do
    -- The script may have destroyed a light already.
    pcall(undoing[step])
    undoing[step] = nil
  end

  ---Runs one section, and names it in any error.
  ---@param section string
  ---@param apply fun(fields: any)
  local function within(section, apply)
    local succeeded, fault = pcall(apply, flat[section] or {})
    if not succeeded then error(format("in '%s' of %s: %s", section, title(flat.name), (gsub(tostring(fault), "^.-:%d+: ", "", 1))), 0) end
  end

  local rig, scene = {}, members.scene {}
  ---@param name string
  ---@param fields ink.sun.fields
  local function add_sun(name, fields)
    local sun = members.sun(merged({ name = name }, fields, 1))
    rig[name], undoing[#undoing + 1] = sun, function() sun:destroy() end
  end
  within("scene", function(fields) assign(scene, fields, true) end)
  within("key", function(fields) add_sun("key", fields) end)
  within("rim", function(fields) add_sun("rim", fields) end)
  within("lights", function(lights)
    for name, fields in pairs(lights) do add_sun(name, fields) end
  end)
  if flat.passes then
    within("passes", function(make)
      local made = type(make) == "function" and make()
      if type(made) ~= "table" then error("it must be a function that makes the passes and their buffers, and returns them in a table", 0) end
      for name, object in pairs(made) do
        rig[name], undoing[#undoing + 1] = object, function() object:destroy() end
      end
    end)
  end
  -- The floor has the background's colour, so that only the shadow shows.
  within("floor", function(fields) rig.floor = members.material(merged({ name = "floor", color = scene.background }, fields, 1)) end)
  return rig
end
