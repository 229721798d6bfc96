-- A camera that slides sideways by `ink.args.pan` metres a second.
local ink = require "inkpop"

---@param eye ink.vec3
---@param target ink.vec3
---@param fov number
return function(eye, target, fov)
  local camera = ink.camera { position = eye, target = target, fov = fov }
  function ink.update(_, time)
    local slide = ink.vec3((ink.args.pan or 0) * time, 0, 0)
    camera:set { position = eye + slide, target = target + slide }
  end
end
