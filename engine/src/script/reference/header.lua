---@meta inkpop
-- Editor types for lua-language-server. Generated from the engine's schema by `./dev reference`.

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
---@field length fun(self: ink.vec3): number
---@field normalized fun(self: ink.vec3): ink.vec3 One unit long; zero stays zero.
---@field distance fun(self: ink.vec3, other: ink.vector): number
---@field dot fun(self: ink.vec3, other: ink.vector): number
---@field cross fun(self: ink.vec3, other: ink.vector): ink.vec3

---@class ink.quat
---@field angles fun(self: ink.quat): ink.vec3 Degrees, for a `rotation` field.
---@field inverse fun(self: ink.quat): ink.quat
---@operator mul(ink.quat): ink.quat
---@operator mul(ink.vector): ink.vec3

---@class ink.timer
---@field cancel fun(self: ink.timer) Stops it, and whatever it left waiting.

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

---An image's file, as a field that holds one gives it.
---@class ink.image_file

---A first value for a shader's parameter, with its GLSL type.
---@class ink.typed

---@class ink.grade

---@class ink.media_file

---@alias ink.part "face"|"neck"|"skin"|"eyes"|"brows"|"mouth"|"decals"|"hair"|"fringe"|"clothes"

---A style for a model and for the scene around it. Its list part holds the looks that it builds on.
---@class (exact) ink.look
---@field [integer] string|ink.look
---@field name? string What messages call it.
---@field material? ink.material.fields For every material of a model.
---@field face? ink.material.fields For the face, the eyes, the brows, the mouth and the decals.
---@field parts? table<ink.part, ink.material.fields>
---@field materials? table<string, ink.material.fields> By name. Names that a model lacks are ignored.
---@field shade_edits? table<string, table<string, ink.shade_edit.fields>> By the node that they hang from, and then by name.
---@field scene? ink.scene.fields
---@field key? ink.sun.fields
---@field rim? ink.sun.fields
---@field lights? table<string, ink.sun.fields> Further suns.
---@field floor? ink.material.fields For the viewer's floor.
---@field passes? fun(): table<string, ink.effect|ink.compute|ink.buffer|ink.image> Makes the look's own passes, and returns all that it made.
---@field viewer? fun(model: ink.model) Called once by the viewer, for what no other section holds, such as a pose.

---The lights that `ink.look` made, and a material for a floor that suits them.
---@class ink.lighting_rig
---@field key ink.sun
---@field rim ink.sun
---@field floor ink.material
---@field [string] any

---To assign the parameters of a shader, put `---@cast name ink.shader_material` after its material.
---@class ink.shader_material: ink.material
---@field [string] any

---@class ink.placed

---@class ink.curve
---@field [integer] [number, number|ink.colour]
---@field ease? "step"|"linear"|"smooth"

---@alias ink.vector ink.vec3|number[]
---@alias ink.colour string|number[]|ink.rgba
---@alias ink.keys ink.key|string|(ink.key|string)[]
---@alias ink.picked ink.model|ink.plane|ink.box|ink.sphere|ink.capsule|ink.cylinder|ink.torus|ink.mesh
---@alias ink.collidable ink.picked|ink.group

---No value fits this, so a misspelt field in a constructor's table is flagged.
---@alias ink.no_such_field "no such field"
