-- The scene for a model that is opened by itself. To start from it, put your file in place of `args.model`.
local ink = require "inkpop"
local args = ink.args

local HEIGHT = 1.7
local LOOKS = { "anime", "fighter", "comic", "sketch", "oil", "watercolor", "cel", "flat" }
local FRAMINGS = { "body", "bust", "face" }

---What every look builds on here. The rim light stays off the face.
---@type ink.look
local VIEWER = {
  material = { shading = "toon" }, face = { pop = 0 },
  scene = { background = "#b4b9dc" }, key = { cascades = args.stage and 3 or 1, shadow_size = args.stage and 2048 or 4096 },
}

local model = ink.model { args.model }

---The clip with the shortest name that contains "idle", or else the first in which anything moves.
---@return string|integer|nil
local function default_clip()
  local best
  for _, name in ipairs(model.clips) do
    if name:lower():find "idle" and (not best or #name < #best) then best = name end
  end
  if best and model:play(best).moves then return best end
  for number = 1, #model.clips do
    if model:play(number).moves then return number end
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
local tracks = {}
for _, file in ipairs(motions) do
  if file:lower():find "%.vmd$" then tracks[#tracks + 1] = ink.model { file } end
end

---Plays each motion in a layer of its own. All start again when the longest ends.
---@return ink.clip[]
local function play_motions()
  local clips, longest = {}, nil
  for layer, file in ipairs(motions) do clips[layer] = model:play(file, { layer = layer, loop = false }) end
  for _, track in ipairs(tracks) do track:play(1, { loop = false }) end
  for _, clip in ipairs(clips) do
    if not longest or clip.length > longest.length then longest = clip end
  end
  if longest and longest.length > 0 then longest:at("end", function() ink.after(1 / 30, play_motions) end) end
  return clips
end

local at_rest = model.bounds.size
local chosen = args.clip or #motions == 0 and default_clip()
local low, high = extent(chosen and { model:play(chosen) } or play_motions())
local longest = math.max(high.x - low.x, high.y - low.y, high.z - low.z)
if longest == 0 then
  error(("'%s' has nothing to show; if it is a motion, open a model and add --motion FILE"):format(args.model), 0)
end

-- A model of a plausible size is not rescaled, because its springs and hulls are tuned in metres.
-- How far a motion file takes it plays no part in that.
local own = chosen and longest or math.max(at_rest.x, at_rest.y, at_rest.z)
local scale = own > 0 and (own < 0.2 or own > 10) and HEIGHT / own or 1
local size, middle = (high - low) * scale, (low + high) * scale / 2
model:set { scale = scale, position = { -middle.x, -low.y * scale, -middle.z } }

local has_motion_camera = false
for _, track in ipairs(tracks) do has_motion_camera = pcall(track.camera, track) or has_motion_camera end
-- A motion's camera and a stage expect the dancer to start at the origin.
if has_motion_camera or args.stage then model.position = { 0, 0, 0 } end
middle = (low + high) * scale / 2 + model.position

if args.stage then ink.model { args.stage, override = { outline = false, pop = 0 } } end
local floor = args.floor ~= false and not args.stage
  and ink.plane { name = "ground", size = (has_motion_camera and 50 or 5) * longest * scale, position = { 0, -0.001 * longest * scale, 0 } }

---@type ink.sun
local key
---@type ink.sun?
local motion_sun
for _, track in ipairs(tracks) do
  for _, sun in ipairs(track:lights()) do
    ---@cast sun ink.sun
    if motion_sun then motion_sun:destroy() end
    motion_sun, sun.shadow_size = sun, 4096
  end
end

---A shift towards the light would spread the rim light as well.
---@return ink.look
local function narrow_rim()
  local materials = {}
  for _, name in ipairs(model.materials) do
    local shift = model:material(name).shift
    if shift > 0.25 then
      materials[name] = { pop = 0 }
    elseif shift > 0 then
      materials[name] = { curves = ink.curves { pop = { { 0, 0 }, { 0.72 + shift, 1 } } } }
    end
  end
  return { materials = materials }
end

---The look that the inspector saved beside the model stands in for the one that it builds on.
local saved = args.saved_look and require(args.saved_look)
local saved_base = type(saved) == "table" and type(saved[1]) == "string" and saved[1]
local first_look = args.look == nil and saved_base or args.look or false

---What the keys and the mouse have chosen. The key light's turn is in degrees: around the vertical, and upwards.
local chosen_by_hand = ink.keep { first_look = "", look = "", key_direction = ink.vec3(0, 0, 0), yaw = 0, pitch = 0 }
if chosen_by_hand.first_look ~= (first_look or "") then
  chosen_by_hand.first_look, chosen_by_hand.look = first_look or "", first_look or ""
end

local function aim_key()
  local direction = chosen_by_hand.key_direction
  local level = ink.vec3(direction.x, 0, direction.z):length()
  local yaw = math.atan(direction.x, direction.z) + math.rad(chosen_by_hand.yaw)
  local pitch = math.max(-1.5, math.min(math.atan(-direction.y, level) + math.rad(chosen_by_hand.pitch), 1.5))
  key.direction = { math.sin(yaw) * math.cos(pitch), -math.sin(pitch), math.cos(yaw) * math.cos(pitch) }
end

---@param name string|false
---@return string|false shown The look's own name, or that of the saved one.
local function show_look(name)
  local shown = name == saved_base and args.saved_look or name
  model.look = { VIEWER, name or nil }
  local look = { VIEWER, narrow_rim(), shown or nil }
  model.look = look
  local rig = ink.look(look)
  -- A direction that was saved since the last run includes the turn.
  if not key and rig.key.direction ~= chosen_by_hand.key_direction then chosen_by_hand.yaw, chosen_by_hand.pitch = 0, 0 end
  key, chosen_by_hand.key_direction, chosen_by_hand.look = rig.key, rig.key.direction, name or ""
  if motion_sun then key.visible = false end
  if chosen_by_hand.yaw ~= 0 or chosen_by_hand.pitch ~= 0 then aim_key() end
  if floor then floor.material = rig.floor end
  return shown
end

---The box that a framing shows, as its centre and its size. A model without a face has its top for one.
---@param framing string
---@return ink.vec3, ink.vec3
local function subject(framing)
  if framing == "body" then return middle, size end
  local head = model.face_bounds
  local side = head and head.size.y or size.y / 6
  local center = head and head.center or middle + ink.vec3(0, (size.y - side) / 2, 0)
  if framing == "face" then return center, ink.vec3(1.1, 1.15, 0.5) * side end
  return center - ink.vec3(0, 0.35 * side, 0), ink.vec3(1.6, 1.9, 0.5) * side
end

---@type ink.camera?
local camera
local framing = args.framing or "body"

local function show_framing()
  if camera then camera:destroy() end
  camera = ink.camera { position = { 0.3, framing == "body" and 0.14 or 0.05, 1 }, fov = framing == "body" and 26 or 18, orbit = true }
  local center, extents = subject(framing)
  local box = ink.box { size = extents, position = center }
  camera:frame(box)
  box:destroy()
end

local look = chosen_by_hand.look ~= "" and chosen_by_hand.look
local opening_look = show_look(look)
if args.framing or not has_motion_camera then show_framing() end

---@type ink.text?
local caption

---Names the new choice for a moment.
---@param text string
local function announce(text)
  if caption then caption:destroy() end
  local shown = ink.text { text, position = { 0.5, 0.95 }, anchor = { 0.5, 1 }, size = 44 }
  caption = shown
  ink.after(1.5, function()
    if caption == shown then shown.visible = false end
  end)
end

---The item that is `step` places from `current`, round the list.
---@generic T
---@param list T[]
---@param current T
---@param step integer
---@return T
local function neighbour(list, current, step)
  for place, item in ipairs(list) do
    if item == current then return list[(place + step - 1) % #list + 1] end
  end
  return list[1]
end

---@type (string|false)[]
local looks = { false, table.unpack(LOOKS) }
if neighbour(looks, first_look, 0) ~= first_look then looks[#looks + 1] = first_look end

---@param step integer
local function step_look(step)
  look = neighbour(looks, look, step)
  local shown = show_look(look)
  announce(shown and shown:match "[^/\\]*$" or "no look")
end

---Clips go by number, since a file may leave them unnamed or name two alike.
---@type (integer|string)[]
local clips = {}
for number, name in ipairs(model.clips) do
  clips[number], chosen = number, chosen == name and number or chosen
end
if #clips == 0 and model.humanoid then clips[1] = "idle" end

---@param step integer
local function step_clip(step)
  if #clips == 0 or #motions > 0 then return end
  chosen = neighbour(clips, chosen, step)
  local name = model:play(chosen, { fade = 0.15 }).name
  announce(name ~= "" and name or tostring(chosen))
end

local look_file = opening_look and opening_look:find "[./\\]" and require(opening_look)
if look_file and look_file.viewer then look_file.viewer(model) end

ink.bind {
  framing = "f", next_look = "down", previous_look = "up", next_clip = "right", previous_clip = "left",
  turn_light = "l", across = "mouse_x", along = "mouse_y",
}
ink.on("next_look", function() step_look(1) end)
ink.on("previous_look", function() step_look(-1) end)
ink.on("next_clip", function() step_clip(1) end)
ink.on("previous_clip", function() step_clip(-1) end)
ink.on("framing", function()
  framing = neighbour(FRAMINGS, framing, 1)
  show_framing()
  announce(framing)
end)

function ink.update(dt)
  if ink.held "turn_light" then
    chosen_by_hand.yaw = chosen_by_hand.yaw + 300 * ink.axis "across"
    chosen_by_hand.pitch = math.max(-130, math.min(chosen_by_hand.pitch - 200 * ink.axis "along", 60))
    aim_key()
  end
  if camera and framing ~= "body" then
    -- A close framing follows the head, a little behind it.
    local step = (subject(framing) - camera.target) * (1 - math.exp(-8 * dt))
    camera:set { position = camera.position + step, target = camera.target + step }
  end
end
