-- The scene for a model that is opened by itself. To start from it, put your file in place of `args.model`.
local ink = require "inkpop"
local args = ink.args

local BACKGROUND = "#b4b9dc"
local HEIGHT = 1.7
local FACE_PARTS = { "%f[%a]face", "eye", "%f[%a]brow%f[^n]", "%f[%a]lash", "mouth", "顔", "目" }

local LOOK_PARTS = { scene = true, material = true, face = true, floor = true, key = true, rim = true }

---@type ink.look
local look = args.look and require(args.look) or {}
if type(look) ~= "table" then error(("the look '%s' must return a table; `inkpop copy-look` gives one to start from"):format(args.look), 0) end
for part in pairs(look) do
  if not LOOK_PARTS[part] then
    error(("the look '%s' has a part '%s'; choose from scene, material, face, floor, key, rim"):format(args.look, part), 0)
  end
end

---Applies one part of the look, and names the look in any error.
---@param part string
---@param apply fun(fields: table)
local function apply_look(part, apply)
  local succeeded, fault = pcall(apply, look[part] or {})
  if not succeeded then error(("in '%s' of the look '%s': %s"):format(part, args.look, tostring(fault):gsub("^viewer.lua:%d+: ", "")), 0) end
end

local model = ink.model { args.model }
apply_look("material", function(fields)
  local override = { shading = "toon" }
  for name, value in pairs(fields) do override[name] = value end
  model.override = override
end)

---The clip with the shortest name that contains "idle", or else the first clip.
---@return string|integer|nil
local function default_clip()
  local best
  for _, name in ipairs(model.clips) do
    if name:lower():find "idle" and (not best or #name < #best) then best = name end
  end
  return best or #model.clips > 0 and 1 or model.humanoid and "idle" or nil
end

---The corners of the box that contains the model throughout its clips.
---@param clips ink.clip[]
---@return ink.vec3, ink.vec3
local function extent(clips)
  local low, high = model.bounds.min, model.bounds.max
  local moments = 12
  for moment = moments - 1, 0, -1 do
    if #clips == 0 then break end
    for _, clip in ipairs(clips) do clip.time = clip.length * moment / moments end
    local bounds = model.bounds
    low = ink.vec3(math.min(low.x, bounds.min.x), math.min(low.y, bounds.min.y), math.min(low.z, bounds.min.z))
    high = ink.vec3(math.max(high.x, bounds.max.x), math.max(high.y, bounds.max.y), math.max(high.z, bounds.max.z))
  end
  return low, high
end

---@type string[]
local motions = {}
while args["motion_" .. #motions + 1] do motions[#motions + 1] = args["motion_" .. #motions + 1] end

---An MMD motion may hold a camera and a light.
---@type ink.model[]
local stages = {}
for _, file in ipairs(motions) do
  if file:lower():find "%.vmd$" then stages[#stages + 1] = ink.model { file } end
end

---Plays each motion in a layer of its own. All start again when the longest ends.
---@return ink.clip[]
local function play_motions()
  local clips, longest = {}, nil
  for layer, file in ipairs(motions) do clips[layer] = model:play(file, { layer = layer, loop = false }) end
  for _, stage in ipairs(stages) do stage:play(1, { loop = false }) end
  for _, clip in ipairs(clips) do
    if not longest or clip.length > longest.length then longest = clip end
  end
  if longest and longest.length > 0 then longest:at("end", function() ink.after(1 / 30, play_motions) end) end
  return clips
end

local chosen = args.clip or #motions == 0 and default_clip()
local low, high = extent(chosen and { model:play(chosen) } or play_motions())
local longest = math.max(high.x - low.x, high.y - low.y, high.z - low.z)
if longest == 0 then
  error(("'%s' has nothing to show; if it is a motion, open a model and add --motion FILE"):format(args.model), 0)
end

-- A model of a plausible size is not rescaled, because its springs and hulls are tuned in metres.
local scale = (longest < 0.2 or longest > 10) and HEIGHT / longest or 1
local size, middle = (high - low) * scale, (low + high) * scale / 2
model:set { scale = scale, position = { -middle.x, -low.y * scale, -middle.z } }

local camera = ink.camera { position = { 0.3, 0.14, 1 }, fov = 26, orbit = true }
local framing_box = ink.box { size = size, position = { 0, size.y / 2, 0 } }
camera:frame(framing_box)
framing_box:destroy()

local has_motion_camera = false
for _, stage in ipairs(stages) do has_motion_camera = pcall(stage.camera, stage) or has_motion_camera end
-- A motion's camera expects the dancer to start at the origin.
if has_motion_camera then model.position = { 0, 0, 0 } end

ink.scene { background = BACKGROUND }
local key = ink.sun { direction = { 0.55, -0.65, -0.9 }, cascades = 1, shadow_size = 4096 }
local rim = ink.sun { direction = { -0.47, -0.27, 0.81 }, color = "#ffe3a0", pop = true, shadows = true, cascades = 1 }
apply_look("scene", function(fields) ink.scene(fields) end)
apply_look("key", function(fields) key:set(fields) end)
apply_look("rim", function(fields) rim:set(fields) end)
for _, stage in ipairs(stages) do
  for _, sun in ipairs(stage:lights()) do
    key:destroy()
    ---@cast sun ink.sun
    key, sun.shadow_size = sun, 4096
  end
end

for _, name in ipairs(model.materials) do
  local material = model:material(name)
  -- Faces receive no shadows, because lashes and fringes would streak them and their authors tune them without.
  for _, part in ipairs(FACE_PARTS) do
    if name:lower():find(part) then
      material:set { receive_shadows = false, pop = 0 }
      apply_look("face", function(fields) material:set(fields) end)
    end
  end
  -- A shift towards the light would spread the rim as well.
  if material.shift > (material.curves and 0 or 0.25) then
    material.pop = 0
  elseif material.shift > 0 then
    material.curves = ink.curves { pop = { { 0, 0 }, { 0.72 + material.shift, 1 } } }
  end
end

if args.floor ~= false then
  -- The floor has the background's colour, so that only the shadow shows.
  local floor = ink.material { color = ink.scene {}.background, shade = "#8f92c2", outline = false, pop = 0 }
  apply_look("floor", function(fields) floor:set(fields) end)
  ink.plane { size = (has_motion_camera and 50 or 5) * longest * scale, position = { 0, -0.001 * longest * scale, 0 }, material = floor }
end
