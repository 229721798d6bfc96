---@meta inkpop
-- Editor types for lua-language-server. Generated from the engine's schema by `./dev update`.

---@class ink.vec3
---@field x number
---@field y number
---@field z number
---@field [integer] number
---@operator add(ink.vector|number): ink.vec3
---@operator sub(ink.vector|number): ink.vec3
---@operator mul(ink.vector|number): ink.vec3
---@operator div(ink.vector|number): ink.vec3
---@operator unm: ink.vec3

---@class ink.rgba
---@field r number
---@field g number
---@field b number
---@field a number

---@class ink.bounds
---@field min ink.vec3
---@field max ink.vec3
---@field center ink.vec3
---@field size ink.vec3

---@class ink.image

---@class ink.placed

---@class ink.curve
---@field [integer] [number, number|ink.colour]
---@field ease? "step"|"linear"|"smooth"

---@alias ink.vector ink.vec3|number[]
---@alias ink.colour string|number[]|ink.rgba
---@alias ink.keys ink.key|ink.key[]
