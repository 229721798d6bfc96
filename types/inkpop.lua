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

---No value fits this, so a misspelt field in a constructor's table is flagged.
---@alias ink.no_such_field "no such field"

---@alias ink.key "ctrl"|"shift"|"alt"|"a"|"b"|"c"|"d"|"e"|"f"|"g"|"h"|"i"|"j"|"k"|"l"|"m"|"n"|"o"|"p"|"q"|"r"|"s"|"t"|"u"|"v"|"w"|"x"|"y"|"z"|"0"|"1"|"2"|"3"|"4"|"5"|"6"|"7"|"8"|"9"|"f1"|"f2"|"f3"|"f4"|"f5"|"f6"|"f7"|"f8"|"f9"|"f10"|"f11"|"f12"|"left"|"right"|"up"|"down"|"space"|"enter"|"escape"|"tab"|"backspace"|"delete"|"insert"|"home"|"end"|"page_up"|"page_down"|"left_shift"|"right_shift"|"left_ctrl"|"right_ctrl"|"left_alt"|"right_alt"|"minus"|"equal"|"comma"|"period"|"slash"|"backslash"|"semicolon"|"quote"|"backquote"|"left_bracket"|"right_bracket"|"mouse_left"|"mouse_right"|"mouse_middle"|"mouse_back"|"mouse_forward"|"mouse_x"|"mouse_y"|"wheel"|"pad_south"|"pad_east"|"pad_north"|"pad_west"|"pad_up"|"pad_down"|"pad_left"|"pad_right"|"pad_left_bumper"|"pad_right_bumper"|"pad_left_trigger"|"pad_right_trigger"|"pad_left_stick"|"pad_right_stick"|"pad_select"|"pad_start"|"pad_left_x"|"pad_left_y"|"pad_right_x"|"pad_right_y"

---@class ink.timing
---@field seconds? number How long one run takes: by default the last of `times`, or else 1.
---@field times? (number)[] When each value is reached, in seconds from the start. Without them the values are evenly spaced.
---@field delay? number The number of seconds before the tween starts. Below 0, it starts part of the way through.
---@field ease? "linear"|"step"|"sine"|"sine_in"|"sine_out"|"quad"|"quad_in"|"quad_out"|"cubic"|"cubic_in"|"cubic_out"|"quart"|"quart_in"|"quart_out"|"quint"|"quint_in"|"quint_out"|"expo"|"expo_in"|"expo_out"|"circ"|"circ_in"|"circ_out"|"back"|"back_in"|"back_out"|"elastic"|"elastic_in"|"elastic_out"|"bounce"|"bounce_in"|"bounce_out" The easing between two values, which is linear by default. A name without `_in` or `_out` eases at both ends.
---@field spline? boolean True takes vectors along a smooth curve through their values, such as a camera's path. `ease` then applies to the whole run.
---@field loop? boolean|"repeat"|"pingpong" Whether the tween starts over ("repeat") or goes back and forth ("pingpong"). True means "repeat".

---@class (exact) ink.playing
---@field loop? boolean Whether the clip loops, which it does by default. False holds the last pose.
---@field speed? number The playback speed, which is 1 by default. Below 0 the clip plays backwards from its end.
---@field from? number The time in the clip to start at, in seconds.
---@field fade? number The length of the cross-fade from what the layer was showing, in seconds.
---@field layer? integer The animation layer, which is 1 by default. Each layer plays one clip, over the layers with lower numbers.
---@field mask? string|(string)[] The clip moves only the nodes named here and their children.
---@field weight? number How far the clip replaces the layers below it. The default is 1.
---@field clip? string|integer Which of a motion file's clips to play. The default is the first in which anything moves.
---@field bones? table<string, string> Corrects which of a motion file's nodes are which human bones, as a model's `bones` does.
---@field root_motion? "keep"|"remove" "remove" plays the clip on the spot, and hands its travel to the script as the model's `root_motion`.

---@class (exact) ink.shot
---@field setup? fun() Runs when the shot starts, and may `ink.wait`.
---@field name? string|false|nil The name on the inspector's timeline, and for `render --shot`.
---@field camera? ink.camera The camera that is active during the shot.
---@field seconds? number The shot's length in film time.
---@field dissolve? number|false|nil The seconds at its start over which the camera of the shot before fades out. Without them it starts with a cut.

---@class (exact) ink.brush
---@field [1]? "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical" The built-in brush to start from.
---@field width? number Multiplies the width that the outline fields give the line. The default is 1.
---@field inner? number The fraction of its width that a stroke keeps on creases and shallow overlaps, such as those within hair. The default is 1.
---@field color? ink.colour|false|nil The stroke's colour, in place of the line's.
---@field opacity? number Multiplies the stroke's opacity. The default is 1.
---@field taper? (number)[] The lengths over which a stroke swells at its upper end, and thins at its lower end.
---@field tip? number The fraction of its width that a tapered stroke keeps at its very end. The default is 0.1.
---@field pressure? number The fraction by which the width rises and falls along the stroke.
---@field fading? number The fraction of its opacity that the stroke loses where the pressure is lowest.
---@field swell? number The fraction by which the stroke is wider on tight curves and narrower on straights. Below 0 it is the reverse.
---@field thin_by_light? number The fraction of its width that a contour loses where it faces the key light.
---@field fade_distance? number|false|nil Beyond this many metres, the stroke gets thinner in proportion to its distance.
---@field overshoot? number How far a stroke runs on past an end or a corner.
---@field wobble? number How far a stroke may stray from its line.
---@field wavelength? number The length over which wobble, pressure and gaps change. The default is 60.
---@field gaps? number The fraction of the line that the brush skips, in uneven gaps.
---@field dash? (number)[]|false|nil The lengths of a dash and of the gap after it. Dashes have round caps, so a length of 0 gives dots.
---@field passes? integer How many times each line is drawn, each time with a wobble of its own. The default is 1.
---@field texture? string|ink.image_file|false|nil An image whose x runs along the stroke and whose y runs across it: "bristles", "felt" or a file. Its alpha is the ink, or its darkness if it is opaque.
---@field texture_length? number The length after which the texture repeats. The default is 200. With `dash`, it repeats with each dash.
---@field grain? number How much the paper's grain breaks up the stroke.
---@field min_length? number Lines shorter than this fade out, so that small details leave no specks.
---@field rate? number How many times a second the wobble, pressure and texture are drawn anew. At 0 they keep still.

---@class (exact) ink.scene.fields
---@field [string] ink.no_such_field
---@field background? ink.colour The colour behind everything.
---@field ambient? ink.colour The colour of light that reaches every surface. On a toon surface it shows the shade tone.
---@field sky_light? ink.colour The colour of soft light that reaches pbr surfaces from above.
---@field ground_light? ink.colour The colour of soft light that reaches pbr surfaces from below.
---@field occlusion? number The strength of ambient occlusion: how much corners and nearby objects keep ambient, sky and ground light from pbr surfaces. 1 looks natural.
---@field occlusion_radius? number How far ambient occlusion reaches, in metres. On screen it is limited to 8% of the picture's height.
---@field fog? ink.colour|false|nil The colour that distant things fade to. Its alpha is the fog's greatest opacity.
---@field fog_start? number The distance at which fog begins, in metres along the camera's axis.
---@field fog_end? number The distance at which fog is thickest, in metres along the camera's axis.
---@field shade_tint? ink.colour A colour that multiplies the shade tone of every toon surface.
---@field bloom? number How much of the light above 1, such as `emission_strength` gives, spreads as a glow.
---@field lighting? "sum"|"strongest" How lights combine. With "strongest" every light is a key light, so surfaces show only their authored tones.
---@field curves? ink.curves|false|nil The curve set that supplies the curves which a material leaves out.
---@field ray_depth? integer Under `--raytrace`, the number of times that a ray may be refracted or reflected.
---@field indirect? number Under `--raytrace`, multiplies the indirect light that bounces off other surfaces.
---@field indirect_bands? integer The number of bands that indirect light has on toon surfaces. 0 leaves it smooth.
---@field history? integer|false|nil How many frames back the kept buffers must reach in `render`. Without it, a frame depends on every frame before it. It is read once, when the script has loaded.
---@field exposure? number Brightens the picture by this many stops, before tone mapping.
---@field tone_mapping? "neutral"|"filmic"|false|nil Compresses light above 1 in place of clipping it. "neutral" keeps the colours below 0.8 as they are, and "filmic" adds contrast too.
---@field dither? boolean Adds noise of up to one level to an 8-bit picture, which hides the steps in smooth gradients.
---@field grade? string|ink.grade|false|nil A colour grade: a lookup table from sRGB to sRGB.
---@field grade_amount? number How strongly `grade` applies.
---@field vignette? number How far the picture's corners fade to `vignette_color`.
---@field vignette_color? ink.colour The colour that the vignette fades the corners to.
---@field outline? boolean|ink.outline.fields The ink lines that are drawn on toon surfaces. True or a table turns this on, and false turns it off. A table changes only the fields that it names.
---@field sky? boolean|ink.sky.fields A sky that is drawn behind everything, in place of `background`. True or a table turns this on, and false turns it off. A table changes only the fields that it names.
---@field canny? boolean|ink.canny.fields Canny edge detection, which draws thin lines where the picture changes sharply. True or a table turns this on, and false turns it off. A table changes only the fields that it names.
---@field palette? boolean|ink.palette.fields Posterisation, which reduces the number of colours in the picture. True or a table turns this on, and false turns it off. A table changes only the fields that it names.
---@field paper? boolean|ink.paper.fields A paper texture that the picture appears to be painted on. True or a table turns this on, and false turns it off. A table changes only the fields that it names.
---@field light_shafts? boolean|ink.light_shafts.fields Shafts of the first key light, which stream from the background past what stands in front of it. True or a table turns this on, and false turns it off. A table changes only the fields that it names.
---@field diffusion? boolean|ink.diffusion.fields A diffusion filter, through which light colours glow softly over darker ones. True or a table turns this on, and false turns it off. A table changes only the fields that it names.
---@field speed_lines? boolean|ink.speed_lines.fields Speed lines, which are drawn over the picture. True or a table turns this on, and false turns it off. A table changes only the fields that it names.
---@field impact_frame? boolean|ink.impact_frame.fields An impact frame, which reduces the picture to two colours. By default it is a negative. True or a table turns this on, and false turns it off. A table changes only the fields that it names.

---@class (exact) ink.scene.tween: ink.timing
---@field [string] ink.no_such_field
---@field background? (ink.colour)[]
---@field ambient? (ink.colour)[]
---@field sky_light? (ink.colour)[]
---@field ground_light? (ink.colour)[]
---@field occlusion? (number)[]
---@field occlusion_radius? (number)[]
---@field fog? (ink.colour)[]
---@field fog_start? (number)[]
---@field fog_end? (number)[]
---@field shade_tint? (ink.colour)[]
---@field bloom? (number)[]
---@field ray_depth? (integer)[]
---@field indirect? (number)[]
---@field indirect_bands? (integer)[]
---@field exposure? (number)[]
---@field grade_amount? (number)[]
---@field vignette? (number)[]
---@field vignette_color? (ink.colour)[]

---Settings for the whole picture. Each call changes only the fields that it names.
---@class (exact) ink.scene
---@field background ink.colour The colour behind everything.
---@field ambient ink.colour The colour of light that reaches every surface. On a toon surface it shows the shade tone.
---@field sky_light ink.colour The colour of soft light that reaches pbr surfaces from above.
---@field ground_light ink.colour The colour of soft light that reaches pbr surfaces from below.
---@field occlusion number The strength of ambient occlusion: how much corners and nearby objects keep ambient, sky and ground light from pbr surfaces. 1 looks natural.
---@field occlusion_radius number How far ambient occlusion reaches, in metres. On screen it is limited to 8% of the picture's height.
---@field fog ink.colour|false|nil The colour that distant things fade to. Its alpha is the fog's greatest opacity.
---@field fog_start number The distance at which fog begins, in metres along the camera's axis.
---@field fog_end number The distance at which fog is thickest, in metres along the camera's axis.
---@field shade_tint ink.colour A colour that multiplies the shade tone of every toon surface.
---@field bloom number How much of the light above 1, such as `emission_strength` gives, spreads as a glow.
---@field lighting "sum"|"strongest" How lights combine. With "strongest" every light is a key light, so surfaces show only their authored tones.
---@field curves ink.curves|false|nil The curve set that supplies the curves which a material leaves out.
---@field ray_depth integer Under `--raytrace`, the number of times that a ray may be refracted or reflected.
---@field indirect number Under `--raytrace`, multiplies the indirect light that bounces off other surfaces.
---@field indirect_bands integer The number of bands that indirect light has on toon surfaces. 0 leaves it smooth.
---@field history integer|false|nil How many frames back the kept buffers must reach in `render`. Without it, a frame depends on every frame before it. It is read once, when the script has loaded.
---@field exposure number Brightens the picture by this many stops, before tone mapping.
---@field tone_mapping "neutral"|"filmic"|false|nil Compresses light above 1 in place of clipping it. "neutral" keeps the colours below 0.8 as they are, and "filmic" adds contrast too.
---@field dither boolean Adds noise of up to one level to an 8-bit picture, which hides the steps in smooth gradients.
---@field grade string|ink.grade|false|nil A colour grade: a lookup table from sRGB to sRGB.
---@field grade_amount number How strongly `grade` applies.
---@field vignette number How far the picture's corners fade to `vignette_color`.
---@field vignette_color ink.colour The colour that the vignette fades the corners to.
---@field outline ink.outline|boolean|ink.outline.fields The ink lines that are drawn on toon surfaces. True or a table turns this on, and false turns it off. A table changes only the fields that it names.
---@field sky ink.sky|boolean|ink.sky.fields A sky that is drawn behind everything, in place of `background`. True or a table turns this on, and false turns it off. A table changes only the fields that it names.
---@field canny ink.canny|boolean|ink.canny.fields Canny edge detection, which draws thin lines where the picture changes sharply. True or a table turns this on, and false turns it off. A table changes only the fields that it names.
---@field palette ink.palette|boolean|ink.palette.fields Posterisation, which reduces the number of colours in the picture. True or a table turns this on, and false turns it off. A table changes only the fields that it names.
---@field paper ink.paper|boolean|ink.paper.fields A paper texture that the picture appears to be painted on. True or a table turns this on, and false turns it off. A table changes only the fields that it names.
---@field light_shafts ink.light_shafts|boolean|ink.light_shafts.fields Shafts of the first key light, which stream from the background past what stands in front of it. True or a table turns this on, and false turns it off. A table changes only the fields that it names.
---@field diffusion ink.diffusion|boolean|ink.diffusion.fields A diffusion filter, through which light colours glow softly over darker ones. True or a table turns this on, and false turns it off. A table changes only the fields that it names.
---@field speed_lines ink.speed_lines|boolean|ink.speed_lines.fields Speed lines, which are drawn over the picture. True or a table turns this on, and false turns it off. A table changes only the fields that it names.
---@field impact_frame ink.impact_frame|boolean|ink.impact_frame.fields An impact frame, which reduces the picture to two colours. By default it is a negative. True or a table turns this on, and false turns it off. A table changes only the fields that it names.
---@field set fun(self: ink.scene, fields: ink.scene.fields): ink.scene Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.scene, tween: ink.scene.tween): ink.scene Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.

---@class (exact) ink.outline.fields
---@field [string] ink.no_such_field
---@field color? ink.colour The ink's colour. An alpha below 1 makes the ink translucent.
---@field width? number The whole width of a line, in pixels of a picture 1080 high.
---@field inner_width? number|false|nil The width of creases, borders and shallow overlaps. Without it, they use `width`.
---@field fade_distance? number|false|nil Beyond this many metres, lines get thinner in proportion to their distance.
---@field thin_by_light? number The fraction of its width that a line loses on the side that faces the key light.
---@field thin_by_curvature? number The fraction of its width that a line loses around the slenderest forms, such as fingers and the tips of hair.
---@field depth? boolean|number Draws a line at a step in depth. The cutoff is a fraction of the height that the picture covers at that distance.
---@field normal? boolean|number Draws a line along a crease. The cutoff is the crease's angle in degrees.
---@field base_color? boolean|number Draws a line where the base colour changes. The cutoff is the largest step in an sRGB channel, and true means 0.15.
---@field id? boolean Draws a line along the border with another object or material.
---@field strength_by_light? number At 1, the ink's opacity follows the key light's brightness, up to full opacity.
---@field brush? "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush that draws the lines as strokes. Without one they are plain ink.
---@field silhouette_brush? "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush for silhouettes and overlaps, in place of `brush`.
---@field crease_brush? "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush for creases, in place of `brush`.
---@field border_brush? "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush for the borders that the `id` and `base_color` tests find, in place of `brush`.
---@field intersection_brush? "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush for the lines where one object passes into another, in place of `brush`.
---@field shade_brush? "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush for lines around shade and shadows. Without one there are no such lines.
---@field progress? number How much of the lines is drawn so far, stroke by stroke from the top of the picture.
---@field pencil? integer Without a `brush`, draws each line as this many pencil strokes. 0 draws it in ink.
---@field pencil_spread? number How far a pencil stroke strays from its line, in pixels of a picture 1080 high.
---@field pencil_rate? number How many times a second the pencil strokes are redrawn. 0 keeps them still.
---@field pencil_grain? number How much the paper's grain breaks up a pencil stroke.
---@field pencil_pressure? number How much a pencil stroke fades and swells along its length.
---@field pencil_texture? string|ink.image_file|false|nil The paper texture that gives any brush its grain, in place of the built-in "tooth".

---@class (exact) ink.outline.tween: ink.timing
---@field [string] ink.no_such_field
---@field color? (ink.colour)[]
---@field width? (number)[]
---@field inner_width? (number)[]
---@field fade_distance? (number)[]
---@field thin_by_light? (number)[]
---@field thin_by_curvature? (number)[]
---@field depth? (number)[]
---@field normal? (number)[]
---@field base_color? (number)[]
---@field strength_by_light? (number)[]
---@field progress? (number)[]
---@field pencil? (integer)[]
---@field pencil_spread? (number)[]
---@field pencil_rate? (number)[]
---@field pencil_grain? (number)[]
---@field pencil_pressure? (number)[]

---The ink lines that are drawn on toon surfaces. These fields go in the table of this name in `ink.scene`.
---@class (exact) ink.outline
---@field color ink.colour The ink's colour. An alpha below 1 makes the ink translucent.
---@field width number The whole width of a line, in pixels of a picture 1080 high.
---@field inner_width number|false|nil The width of creases, borders and shallow overlaps. Without it, they use `width`.
---@field fade_distance number|false|nil Beyond this many metres, lines get thinner in proportion to their distance.
---@field thin_by_light number The fraction of its width that a line loses on the side that faces the key light.
---@field thin_by_curvature number The fraction of its width that a line loses around the slenderest forms, such as fingers and the tips of hair.
---@field depth boolean|number Draws a line at a step in depth. The cutoff is a fraction of the height that the picture covers at that distance.
---@field normal boolean|number Draws a line along a crease. The cutoff is the crease's angle in degrees.
---@field base_color boolean|number Draws a line where the base colour changes. The cutoff is the largest step in an sRGB channel, and true means 0.15.
---@field id boolean Draws a line along the border with another object or material.
---@field strength_by_light number At 1, the ink's opacity follows the key light's brightness, up to full opacity.
---@field brush "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush that draws the lines as strokes. Without one they are plain ink.
---@field silhouette_brush "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush for silhouettes and overlaps, in place of `brush`.
---@field crease_brush "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush for creases, in place of `brush`.
---@field border_brush "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush for the borders that the `id` and `base_color` tests find, in place of `brush`.
---@field intersection_brush "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush for the lines where one object passes into another, in place of `brush`.
---@field shade_brush "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush for lines around shade and shadows. Without one there are no such lines.
---@field progress number How much of the lines is drawn so far, stroke by stroke from the top of the picture.
---@field pencil integer Without a `brush`, draws each line as this many pencil strokes. 0 draws it in ink.
---@field pencil_spread number How far a pencil stroke strays from its line, in pixels of a picture 1080 high.
---@field pencil_rate number How many times a second the pencil strokes are redrawn. 0 keeps them still.
---@field pencil_grain number How much the paper's grain breaks up a pencil stroke.
---@field pencil_pressure number How much a pencil stroke fades and swells along its length.
---@field pencil_texture string|ink.image_file|false|nil The paper texture that gives any brush its grain, in place of the built-in "tooth".
---@field set fun(self: ink.outline, fields: ink.outline.fields): ink.outline Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.outline, tween: ink.outline.tween): ink.outline Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.

---@class (exact) ink.sky.fields
---@field [string] ink.no_such_field
---@field zenith? ink.colour The colour of the sky's gradient overhead.
---@field horizon? ink.colour The colour of the sky's gradient at the horizon.
---@field ground? ink.colour The colour of the sky's gradient below the horizon.
---@field panorama? string|ink.image_file|false|nil An equirectangular image in place of the gradient. Its centre lies towards -Z.
---@field cube? (string|ink.image_file)[]|false|nil A cube map in place of the gradient and the panorama. Its six faces are right, left, up, down, front and back, and the front lies towards -Z.
---@field rotation? number Rotates the sky's images and clouds about Y, in degrees.
---@field exposure? number The sky's exposure, in stops. Each step up doubles its light.
---@field light? number How strongly the `panorama` or the `cube` lights pbr surfaces. At 1, a white image shows each in its own colour.
---@field sun? ink.sun|false|nil Ties the sky to a sun. The sky's centre then turns to face that sun, and the sun's height takes the scene from day to night.
---@field sun_size? number The width of the sun's and the moon's discs, in degrees. 0 hides them.
---@field sun_color? ink.colour The colour of the sun's disc.
---@field glow? number How much brighter the gradient is on the sun's side.
---@field dusk? ink.colour The colour of the glow, and of the sunlight, as the sun sets.
---@field night? ink.colour The colour of the sky's gradient overhead at night.
---@field moonlight? ink.colour A colour that multiplies the sun, the soft lights, the fog and the sky's images at night.
---@field stars? number The brightness of the stars at night.
---@field clouds? number The fraction of the sky that clouds cover.
---@field cloud_color? ink.colour The clouds' lit tone.
---@field cloud_shade? ink.colour The clouds' darkest tone.
---@field cloud_bands? integer The number of tones that the clouds have.
---@field cloud_size? number Scales the clouds.
---@field cloud_speed? number How fast the clouds drift about Y, in degrees a second.

---@class (exact) ink.sky.tween: ink.timing
---@field [string] ink.no_such_field
---@field zenith? (ink.colour)[]
---@field horizon? (ink.colour)[]
---@field ground? (ink.colour)[]
---@field rotation? (number)[]
---@field exposure? (number)[]
---@field light? (number)[]
---@field sun_size? (number)[]
---@field sun_color? (ink.colour)[]
---@field glow? (number)[]
---@field dusk? (ink.colour)[]
---@field night? (ink.colour)[]
---@field moonlight? (ink.colour)[]
---@field stars? (number)[]
---@field clouds? (number)[]
---@field cloud_color? (ink.colour)[]
---@field cloud_shade? (ink.colour)[]
---@field cloud_bands? (integer)[]
---@field cloud_size? (number)[]
---@field cloud_speed? (number)[]

---A sky that is drawn behind everything, in place of `background`. These fields go in the table of this name in `ink.scene`.
---@class (exact) ink.sky
---@field zenith ink.colour The colour of the sky's gradient overhead.
---@field horizon ink.colour The colour of the sky's gradient at the horizon.
---@field ground ink.colour The colour of the sky's gradient below the horizon.
---@field panorama string|ink.image_file|false|nil An equirectangular image in place of the gradient. Its centre lies towards -Z.
---@field cube (string|ink.image_file)[]|false|nil A cube map in place of the gradient and the panorama. Its six faces are right, left, up, down, front and back, and the front lies towards -Z.
---@field rotation number Rotates the sky's images and clouds about Y, in degrees.
---@field exposure number The sky's exposure, in stops. Each step up doubles its light.
---@field light number How strongly the `panorama` or the `cube` lights pbr surfaces. At 1, a white image shows each in its own colour.
---@field sun ink.sun|false|nil Ties the sky to a sun. The sky's centre then turns to face that sun, and the sun's height takes the scene from day to night.
---@field sun_size number The width of the sun's and the moon's discs, in degrees. 0 hides them.
---@field sun_color ink.colour The colour of the sun's disc.
---@field glow number How much brighter the gradient is on the sun's side.
---@field dusk ink.colour The colour of the glow, and of the sunlight, as the sun sets.
---@field night ink.colour The colour of the sky's gradient overhead at night.
---@field moonlight ink.colour A colour that multiplies the sun, the soft lights, the fog and the sky's images at night.
---@field stars number The brightness of the stars at night.
---@field clouds number The fraction of the sky that clouds cover.
---@field cloud_color ink.colour The clouds' lit tone.
---@field cloud_shade ink.colour The clouds' darkest tone.
---@field cloud_bands integer The number of tones that the clouds have.
---@field cloud_size number Scales the clouds.
---@field cloud_speed number How fast the clouds drift about Y, in degrees a second.
---@field set fun(self: ink.sky, fields: ink.sky.fields): ink.sky Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.sky, tween: ink.sky.tween): ink.sky Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.

---@class (exact) ink.canny.fields
---@field [string] ink.no_such_field
---@field source? "depth"|"luminance" The image that edges are found in: depth, as a fraction of the height that the picture covers at that distance, or sRGB luminance.
---@field low? number The lower threshold. A step this large is drawn if its line joins one above `high`.
---@field high? number The upper threshold. A step this large is always drawn.
---@field width? integer The width of the lines in pixels, whatever the picture's size.
---@field color? ink.colour The colour of the lines. An alpha below 1 makes them translucent.

---@class (exact) ink.canny.tween: ink.timing
---@field [string] ink.no_such_field
---@field low? (number)[]
---@field high? (number)[]
---@field width? (integer)[]
---@field color? (ink.colour)[]

---Canny edge detection, which draws thin lines where the picture changes sharply. These fields go in the table of this name in `ink.scene`.
---@class (exact) ink.canny
---@field source "depth"|"luminance" The image that edges are found in: depth, as a fraction of the height that the picture covers at that distance, or sRGB luminance.
---@field low number The lower threshold. A step this large is drawn if its line joins one above `high`.
---@field high number The upper threshold. A step this large is always drawn.
---@field width integer The width of the lines in pixels, whatever the picture's size.
---@field color ink.colour The colour of the lines. An alpha below 1 makes them translucent.
---@field set fun(self: ink.canny, fields: ink.canny.fields): ink.canny Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.canny, tween: ink.canny.tween): ink.canny Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.

---@class (exact) ink.palette.fields
---@field [string] ink.no_such_field
---@field levels? integer The number of values that each sRGB channel may have.
---@field keep_hue? boolean Applies `levels` to luminance instead, and keeps hue and saturation.
---@field colors? string|ink.colour[]|false|nil A fixed palette in place of `levels`. Each pixel takes the colour that looks nearest.
---@field dither? number How much an ordered dither mixes the two nearest values.
---@field dither_size? number The size of the dither's cells, in pixels of a picture 1080 high. It is rounded to whole pixels.

---@class (exact) ink.palette.tween: ink.timing
---@field [string] ink.no_such_field
---@field levels? (integer)[]
---@field dither? (number)[]
---@field dither_size? (number)[]

---Posterisation, which reduces the number of colours in the picture. These fields go in the table of this name in `ink.scene`.
---@class (exact) ink.palette
---@field levels integer The number of values that each sRGB channel may have.
---@field keep_hue boolean Applies `levels` to luminance instead, and keeps hue and saturation.
---@field colors string|ink.colour[]|false|nil A fixed palette in place of `levels`. Each pixel takes the colour that looks nearest.
---@field dither number How much an ordered dither mixes the two nearest values.
---@field dither_size number The size of the dither's cells, in pixels of a picture 1080 high. It is rounded to whole pixels.
---@field set fun(self: ink.palette, fields: ink.palette.fields): ink.palette Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.palette, tween: ink.palette.tween): ink.palette Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.

---@class (exact) ink.paper.fields
---@field [string] ink.no_such_field
---@field texture? string|ink.image_file|false|nil The paper's texture: "watercolor", which is the default, "tooth", or an image that tiles.
---@field color? ink.colour A colour that multiplies the paper's texture.
---@field scale? number The size of the paper's texels, in pixels of a picture 1080 high.
---@field amount? number How strongly the paper's lighter parts bleach the picture.
---@field edge_darkening? number How much pigment gathers along the edges of each colour.

---@class (exact) ink.paper.tween: ink.timing
---@field [string] ink.no_such_field
---@field color? (ink.colour)[]
---@field scale? (number)[]
---@field amount? (number)[]
---@field edge_darkening? (number)[]

---A paper texture that the picture appears to be painted on. These fields go in the table of this name in `ink.scene`.
---@class (exact) ink.paper
---@field texture string|ink.image_file|false|nil The paper's texture: "watercolor", which is the default, "tooth", or an image that tiles.
---@field color ink.colour A colour that multiplies the paper's texture.
---@field scale number The size of the paper's texels, in pixels of a picture 1080 high.
---@field amount number How strongly the paper's lighter parts bleach the picture.
---@field edge_darkening number How much pigment gathers along the edges of each colour.
---@field set fun(self: ink.paper, fields: ink.paper.fields): ink.paper Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.paper, tween: ink.paper.tween): ink.paper Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.

---@class (exact) ink.light_shafts.fields
---@field [string] ink.no_such_field
---@field amount? number The brightness of the shafts.
---@field color? ink.colour The colour that the shafts add.
---@field length? number The length of the shafts, in picture heights.
---@field spread? number The distance from the light at which the shafts have faded to about a third, in picture heights.
---@field rays? number How far the glow is broken into rays, even where nothing stands in its way.
---@field position? ink.vector|false|nil A place in the picture for the shafts to come from, in place of the light's own.
---@field beyond? number|false|nil Surfaces further than this many metres count as background, as a sky that is a model must.

---@class (exact) ink.light_shafts.tween: ink.timing
---@field [string] ink.no_such_field
---@field amount? (number)[]
---@field color? (ink.colour)[]
---@field length? (number)[]
---@field spread? (number)[]
---@field rays? (number)[]
---@field position? (ink.vector)[]
---@field beyond? (number)[]

---Shafts of the first key light, which stream from the background past what stands in front of it. These fields go in the table of this name in `ink.scene`.
---@class (exact) ink.light_shafts
---@field amount number The brightness of the shafts.
---@field color ink.colour The colour that the shafts add.
---@field length number The length of the shafts, in picture heights.
---@field spread number The distance from the light at which the shafts have faded to about a third, in picture heights.
---@field rays number How far the glow is broken into rays, even where nothing stands in its way.
---@field position ink.vector|false|nil A place in the picture for the shafts to come from, in place of the light's own.
---@field beyond number|false|nil Surfaces further than this many metres count as background, as a sky that is a model must.
---@field set fun(self: ink.light_shafts, fields: ink.light_shafts.fields): ink.light_shafts Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.light_shafts, tween: ink.light_shafts.tween): ink.light_shafts Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.

---@class (exact) ink.diffusion.fields
---@field [string] ink.no_such_field
---@field amount? number The strength of the glow.
---@field radius? number How far the glow reaches, in pixels of a picture 1080 high.

---@class (exact) ink.diffusion.tween: ink.timing
---@field [string] ink.no_such_field
---@field amount? (number)[]
---@field radius? (number)[]

---A diffusion filter, through which light colours glow softly over darker ones. These fields go in the table of this name in `ink.scene`.
---@class (exact) ink.diffusion
---@field amount number The strength of the glow.
---@field radius number How far the glow reaches, in pixels of a picture 1080 high.
---@field set fun(self: ink.diffusion, fields: ink.diffusion.fields): ink.diffusion Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.diffusion, tween: ink.diffusion.tween): ink.diffusion Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.

---@class (exact) ink.speed_lines.fields
---@field [string] ink.no_such_field
---@field center? ink.vector The place in the picture that the lines point at, from {0, 0} at the top left to {1, 1}.
---@field angle? number|false|nil Makes the lines parallel, at this many degrees anticlockwise from the horizontal.
---@field clear? number The distance from `center` that stays clear, in picture heights.
---@field count? integer The number of lines around the centre. About a third as many parallel lines cross the picture's height.
---@field width? number The width of the thickest lines, as a fraction of the space that each has.
---@field color? ink.colour The colour of the lines, whose alpha is their opacity.
---@field rate? number How many times the lines are drawn anew in a second of film time.

---@class (exact) ink.speed_lines.tween: ink.timing
---@field [string] ink.no_such_field
---@field center? (ink.vector)[]
---@field angle? (number)[]
---@field clear? (number)[]
---@field count? (integer)[]
---@field width? (number)[]
---@field color? (ink.colour)[]
---@field rate? (number)[]

---Speed lines, which are drawn over the picture. These fields go in the table of this name in `ink.scene`.
---@class (exact) ink.speed_lines
---@field center ink.vector The place in the picture that the lines point at, from {0, 0} at the top left to {1, 1}.
---@field angle number|false|nil Makes the lines parallel, at this many degrees anticlockwise from the horizontal.
---@field clear number The distance from `center` that stays clear, in picture heights.
---@field count integer The number of lines around the centre. About a third as many parallel lines cross the picture's height.
---@field width number The width of the thickest lines, as a fraction of the space that each has.
---@field color ink.colour The colour of the lines, whose alpha is their opacity.
---@field rate number How many times the lines are drawn anew in a second of film time.
---@field set fun(self: ink.speed_lines, fields: ink.speed_lines.fields): ink.speed_lines Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.speed_lines, tween: ink.speed_lines.tween): ink.speed_lines Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.

---@class (exact) ink.impact_frame.fields
---@field [string] ink.no_such_field
---@field threshold? number The sRGB luminance that divides the picture.
---@field light? ink.colour The colour for what is lighter than the threshold.
---@field dark? ink.colour The colour for what is darker than the threshold.

---@class (exact) ink.impact_frame.tween: ink.timing
---@field [string] ink.no_such_field
---@field threshold? (number)[]
---@field light? (ink.colour)[]
---@field dark? (ink.colour)[]

---An impact frame, which reduces the picture to two colours. By default it is a negative. These fields go in the table of this name in `ink.scene`.
---@class (exact) ink.impact_frame
---@field threshold number The sRGB luminance that divides the picture.
---@field light ink.colour The colour for what is lighter than the threshold.
---@field dark ink.colour The colour for what is darker than the threshold.
---@field set fun(self: ink.impact_frame, fields: ink.impact_frame.fields): ink.impact_frame Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.impact_frame, tween: ink.impact_frame.tween): ink.impact_frame Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.

---@class (exact) ink.curves.fields
---@field [string] ink.no_such_field
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field cel? ink.curve|false|nil Maps the light angle to the tone, where 0 is `shade` and 1 is `color`.
---@field specular? ink.curve|false|nil Maps the highlight term to the highlight's strength.
---@field pop? ink.curve|false|nil Maps the light angle to how much of the surface's colour a pop light replaces.
---@field band? ink.curve|false|nil Maps the light angle to the strength of a pop light's second band.
---@field band_color? ink.curve|false|nil Maps a pop light's saturation to the colour and opacity of its second band.
---@field ramp? ink.curve|string|false Maps the light angle to a colour that multiplies `color`, in place of `shade`. False drops an inherited ramp.
---@field penumbra? ink.curve|false|nil Under `--raytrace`, maps the visible fraction of a light that has a `size` to how lit the surface is.
---@field ease? "step"|"linear"|"smooth" How this set's curves are interpolated from key to key. A curve may have an `ease` of its own.

---@class (exact) ink.curves.tween: ink.timing
---@field [string] ink.no_such_field

---A set of curves that turn light into bands. Curves that it leaves out come from the scene's set, and then from the built-in one.
---@class (exact) ink.curves
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field cel ink.curve|false|nil Maps the light angle to the tone, where 0 is `shade` and 1 is `color`.
---@field specular ink.curve|false|nil Maps the highlight term to the highlight's strength.
---@field pop ink.curve|false|nil Maps the light angle to how much of the surface's colour a pop light replaces.
---@field band ink.curve|false|nil Maps the light angle to the strength of a pop light's second band.
---@field band_color ink.curve|false|nil Maps a pop light's saturation to the colour and opacity of its second band.
---@field ramp ink.curve|string|false Maps the light angle to a colour that multiplies `color`, in place of `shade`. False drops an inherited ramp.
---@field penumbra ink.curve|false|nil Under `--raytrace`, maps the visible fraction of a light that has a `size` to how lit the surface is.
---@field ease "step"|"linear"|"smooth" How this set's curves are interpolated from key to key. A curve may have an `ease` of its own.
---@field set fun(self: ink.curves, fields: ink.curves.fields): ink.curves Assigns several fields at once: all of them, or none if one is wrong.
---@field destroy fun(self: ink.curves) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.

---@class (exact) ink.material.fields
---@field [string] any
---@field private colour? ink.no_such_field It is spelt `color`.
---@field shading? "toon"|"pbr"|"unlit" The shading model. "toon" has bands, pop lights and ink, "pbr" has smooth physically based lighting for environments, and "unlit" ignores all light.
---@field color? ink.colour The colour of the lit side. Its alpha is ignored; use `opacity` for transparency.
---@field shade? ink.colour|false|nil The colour of the shaded side. Without it, each texel is shaded with a darker, more saturated version of its own colour.
---@field auto_shade? ink.colour|false|nil Where there is no `shade`, the shade is each texel's lit colour, deepened and multiplied by this colour. Warm texels take a warm version of it, so that they never turn grey.
---@field vertex_colors? boolean Whether the mesh's vertex colours tint the surface.
---@field hue_shift? number Rotates the hue of the lit and shade colours, in degrees: 120 turns red into green.
---@field emission? ink.colour The colour that the surface emits, which is added to its lighting.
---@field emission_strength? number Multiplies `emission`, and can take it past 1.
---@field metallic? number How metallic a pbr surface is.
---@field roughness? number How rough a pbr surface is.
---@field fog? number How much of the scene's fog covers the surface. 0 suits a sky dome.
---@field texture? string|ink.image_file|ink.buffer|ink.image|false|nil The base colour texture, which multiplies `color` and `shade`.
---@field shade_texture? string|ink.image_file|ink.buffer|ink.image|false|nil A texture that multiplies `shade`, in place of `texture` and the vertex colours.
---@field emission_texture? string|ink.image_file|ink.buffer|ink.image|false|nil A texture that multiplies `emission`.
---@field hue_texture? string|ink.image_file|ink.buffer|ink.image|false|nil A mask whose red channel says where `hue_shift` applies.
---@field shift? number Moves the edge of every band. Above 0, more of the surface is lit.
---@field shift_strength? number The amount that `shift_texture` adds to `shift` where the texture is white.
---@field shift_vertex_color? "r"|"g"|"b"|"a"|false|nil A channel of the vertex colours that acts as `shift_texture` does. With both, the two are multiplied.
---@field pop? number|string|ink.image_file|ink.buffer|ink.image How much pop lights affect the surface: a number, or the red channel of an image.
---@field cast_shadows? boolean Whether the surface casts shadows.
---@field receive_shadows? boolean Whether cast shadows fall on the surface. False keeps a face clean.
---@field holdout? boolean Under `--transparent`, the surface cuts a hole in what is behind it. It never has lines.
---@field shadow_catcher? boolean Makes the surface a holdout on which cast shadows remain, as dark as they are on it.
---@field light_layer? integer The surface's light layer. A light that lists `layers` reaches it only if this layer is among them.
---@field tint_limit? number The highest saturation that ordinary and ambient light may have on the surface. 0 makes those lights grey.
---@field shift_texture? string|ink.image_file|ink.buffer|ink.image|false|nil A texture whose red channel, multiplied by `shift_strength`, is added to `shift`.
---@field bright_tone? ink.colour|false|nil A tone above the lit one, shown where a key light strikes the surface most squarely. An alpha below 1 lets the lit tone through.
---@field bright_threshold? number The light angle from which `bright_tone` shows.
---@field peak_tone? ink.colour|false|nil A second extra tone, drawn over `bright_tone`.
---@field peak_threshold? number The light angle from which `peak_tone` shows.
---@field tone_mask? number|string|ink.image_file|ink.buffer|ink.image How strongly `bright_tone` and `peak_tone` show: a number, or the red channel of an image. 0 keeps them off skin.
---@field pattern_space? "surface"|"screen" Whether `pattern` sticks to the surface or to the screen.
---@field pattern_scale? number The size of the pattern's texels, in pixels of a picture 1080 high.
---@field pattern_angle? number Rotates the pattern anticlockwise, in degrees.
---@field pattern_drift? ink.vector Scrolls the pattern, in tiles a second.
---@field pattern_density? number The fraction of the lightest shade that the pattern covers. The coverage grows to 1 in the darkest shade.
---@field pattern? string|ink.image_file|ink.buffer|ink.image|false|nil A pattern that chooses between the lit and the shade colour in shaded areas: "strokes", "hatch", "crosshatch", "dots", or an image whose dark texels take the shade first.
---@field highlight? ink.colour The colour of the hard specular highlight, which is added to the tone. For glass and metal the default is white.
---@field shininess? number The highlight's exponent. A higher value makes the highlight smaller.
---@field highlight_size? number|false|nil Sets the highlight's size in place of `shininess`: the highlight ends where N.H falls to 1 minus this value.
---@field highlight_offset? ink.vector Moves the highlight right and up. A value of about 1 takes it to the edge of a sphere.
---@field highlight_angle? number Rotates the highlight's shape anticlockwise, in degrees.
---@field highlight_stretch? ink.vector Multiplies the highlight's width and height.
---@field highlight_split? ink.vector Pulls the highlight apart along its width and its height. It splits in two at about the square root of twice its size.
---@field highlight_square? number Squares the highlight. 1 makes a square, and more draws the corners out into a star.
---@field highlight_streaks? number Above 0, the highlight becomes pairs of streaks this many metres apart, which slide with the view. This suits window panes and blades.
---@field rim? ink.colour The colour of the rim light, which is added towards the silhouette.
---@field rim_power? number The rim's exponent. A higher value makes the rim thinner.
---@field rim_lift? number Above 0, the rim reaches further in from the silhouette.
---@field rim_lighting? number How much the incoming light multiplies the rim and the matcap.
---@field rim_softness? number The softness of the rim's edge. 1 makes a gradient, and 0 a band with a hard edge.
---@field rim_lit_side? number At 1, the rim, the matcap and the hair band show only on the side that a key light reaches.
---@field rim_width? number Above 0, an opaque surface's rim is a band of this width inside its silhouette, in pixels of a picture 1080 high.
---@field rim_mode? "add"|"tint"|"replace" How the rim meets the surface. "add" adds `rim`, "tint" adds it in the surface's own hue, and "replace" paints over the surface, so that the rim keeps its hue on any colour.
---@field matcap_color? ink.colour A colour that multiplies `matcap`.
---@field sphere_mode? "multiply"|"add"|"detail" How `sphere_texture` changes the base colour. "detail" multiplies it, and looks the texture up by UV instead of by normal.
---@field rim_texture? string|ink.image_file|ink.buffer|ink.image|false|nil A texture that multiplies the rim and the matcap.
---@field matcap? string|ink.image_file|ink.buffer|ink.image|false|nil A picture of a lit sphere, which is looked up by the normal and added to the surface.
---@field sphere_texture? string|ink.image_file|ink.buffer|ink.image|false|nil MMD's sphere map: a picture of a sphere, which is looked up by the normal and changes the base colour.
---@field normal_strength? number Scales the tilt that `normal_texture` gives the normals.
---@field faceted? boolean Shades each triangle with a single tone.
---@field uv_scroll? ink.vector Scrolls the material's textures, in UV units a second.
---@field uv_spin? number Rotates the material's textures about their centre, in degrees a second.
---@field normal_texture? string|ink.image_file|ink.buffer|ink.image|false|nil A tangent-space normal map, with green up as in glTF.
---@field opacity? number Below 1 the surface is blended, and its ink and its shadow fade with it.
---@field alpha_mode? "opaque"|"mask"|"blend" What the alpha of `texture` and of the vertex colours does: "opaque" ignores it, "mask" cuts holes, and "blend" blends the surface.
---@field alpha_cutoff? number The alpha below which the "mask" mode cuts a hole.
---@field alpha_scale? number Multiplies the alpha of a "blend" material's texels. Above 1 it makes nearly opaque ones solid, so that ink follows the edge of a lock of hair and not the start of its fade.
---@field double_sided? boolean Whether back faces are drawn.
---@field depth_write? boolean False blends even the opaque texels of a "blend" material, so that they hide nothing and get no ink.
---@field draw_order? number Blended surfaces are drawn in ascending order of this value. Among equal values, the nearer surface covers the further one at each pixel.
---@field glass? number How much of the scene behind the surface shows through it, refracted and tinted by `color`.
---@field ior? number The glass's index of refraction. 1 bends no light, and water has 1.33.
---@field thickness? number|false|nil Makes the glass a wall this many metres thick. Without it, a closed mesh is solid and an open one has no thickness.
---@field absorption? ink.colour The colour that white light has after travelling `absorption_distance` inside the glass.
---@field absorption_distance? number The distance over which white light takes the `absorption` colour, in metres.
---@field fresnel? ink.colour The colour of the glass where it turns away from the camera. Its alpha is how much of the glass that colour covers.
---@field fresnel_bands? integer The number of hard steps in the `fresnel` colour. 0 makes a gradient.
---@field reflection? number Makes the surface metal. The value is how much its surroundings show in it, in the tones of its curves.
---@field mirror? number How much of a flat surface is a true mirror, tinted by `color`. About 0.2 polishes a floor.
---@field outline? boolean Whether the surface gets ink and a hull.
---@field outline_color? ink.colour|false|nil The colour of this material's ink, in place of the scene's.
---@field outline_tint? number Moves the ink's colour towards a darker, deeper version of the surface beside the line.
---@field outline_lighting? number How much the light on the surface multiplies the ink's colour.
---@field outline_width? number|false|nil The width of this material's lines, in place of the scene's `width`. Inner lines keep their proportion.
---@field outline_inner_width? number|false|nil The width of this material's inner lines, in place of the scene's `inner_width`.
---@field outline_depth? boolean|number|nil This material's depth test, in place of the scene's `depth`.
---@field outline_normal? boolean|number|nil This material's crease test, in place of the scene's `normal`.
---@field outline_base_color? boolean|number|nil This material's colour test, in place of the scene's `base_color`.
---@field outline_id? boolean|nil This material's border test, in place of the scene's `id`.
---@field outline_group? string|false|nil A name of your choice. The `id` test draws no line between materials of the same group.
---@field outline_brush? "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush that draws this material's lines as strokes, in place of the scene's. It replaces a hull too.
---@field silhouette_brush? "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush for silhouettes and overlaps, in place of `outline_brush`.
---@field crease_brush? "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush for creases, in place of `outline_brush`.
---@field border_brush? "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush for the borders that the `id` and `base_color` tests find, in place of `outline_brush`.
---@field intersection_brush? "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush for the lines where one object passes into another, in place of `outline_brush`.
---@field shade_brush? "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush for lines around this material's shade and shadows, in place of the scene's.
---@field outline_texture? string|ink.image_file|ink.buffer|ink.image|false|nil A texture whose red channel multiplies the ink's width, so black removes a line.
---@field hull? number The width of an inverted hull, which is an outline made of the mesh's own back faces. It takes the place of the ink's `depth` test.
---@field hull_unit? "pixels"|"metres" The unit of `hull`: pixels of a picture 1080 high, or metres that grow with the object's scale.
---@field hull_color? ink.colour|false|nil The hull's colour. Without it, the hull has the ink's colour.
---@field hull_lighting? number How much the lit surface's colour multiplies `hull_color`.
---@field hull_vertex_color? "r"|"g"|"b"|"a"|false|nil The channel of the vertex colours that multiplies the hull's width.
---@field hull_texture? string|ink.image_file|ink.buffer|ink.image|false|nil A texture whose green channel multiplies the hull's width.
---@field simplify? number Gives a toon character a few large shapes of light and shade. It smooths the normals, drops small cast shadows and rounds the edges of the others. A character starts with 0.5, and its face with 1.
---@field face_shadow? boolean Shades a character's face by its generated face map, and puts the jaw's shadow on its neck. Those parts start with true. `face_texture` and `round_normals` take precedence.
---@field fringe_shadow? number Above 0, the surface's outline falls on its character's face, shifted along the key light by this multiple of the usual distance. A fringe starts with 1.
---@field round_normals? number Bends the normals towards those of a sphere around `head`, or around the object if there is no head.
---@field round_center? ink.vector The offset from the head, or the object, to that sphere's centre, in metres, with the model at rest.
---@field hair_band? ink.colour The colour of a hard band of shine that is added around the crown of the head.
---@field hair_band_height? number The hair band's height, measured as the upward component of the normal as the camera sees it.
---@field hair_band_width? number The hair band's width, in the same measure as `hair_band_height`.
---@field hair_band_strands? number On a character, wraps the hair band around the head and breaks it into strands. The value is how far the strands reach out of the band. A `hair_band_height` of 0.5 is then on the highlight that is painted on the hair, if there is one.
---@field hair_band_tint? number How much the hair's own hue multiplies the hair band.
---@field show_through? number The surface's opacity where only a `veil` hides it, as for eyes and brows behind a fringe.
---@field show_through_depth? number How many metres behind a veil the surface may be and still show through.
---@field veil? boolean Lets materials with `show_through` be seen through this one.
---@field face_texture? string|ink.image_file|ink.buffer|ink.image|false|nil A threshold map that decides where ordinary lights reach the face, in place of the normal.
---@field hair_band_texture? string|ink.image_file|ink.buffer|ink.image|false|nil A texture whose red channel moves the hair band by up to its width, to break it into strands. Mid-grey leaves the band in place.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field curves? ink.curves|false|nil The material's own curve set, in place of the scene's.
---@field head? ink.placed|false|nil The object that `face_texture` and `round_normals` follow. The materials of a skinned humanoid start with its head bone.
---@field shader? string|false|nil A GLSL file with hooks of your own. In a table that names it, a name is one of the shader's parameters if it is not a material field, or if the shader uses it without declaring it. These parameters replace any earlier ones.
---@field shader_reach? number How far the shader may move a vertex, in metres. Culling and shadows allow for that distance.

---@class (exact) ink.material.tween: ink.timing
---@field [string] any
---@field color? (ink.colour)[]
---@field shade? (ink.colour)[]
---@field auto_shade? (ink.colour)[]
---@field hue_shift? (number)[]
---@field emission? (ink.colour)[]
---@field emission_strength? (number)[]
---@field metallic? (number)[]
---@field roughness? (number)[]
---@field fog? (number)[]
---@field shift? (number)[]
---@field shift_strength? (number)[]
---@field pop? (number)[]
---@field light_layer? (integer)[]
---@field tint_limit? (number)[]
---@field bright_tone? (ink.colour)[]
---@field bright_threshold? (number)[]
---@field peak_tone? (ink.colour)[]
---@field peak_threshold? (number)[]
---@field tone_mask? (number)[]
---@field pattern_scale? (number)[]
---@field pattern_angle? (number)[]
---@field pattern_drift? (ink.vector)[]
---@field pattern_density? (number)[]
---@field highlight? (ink.colour)[]
---@field shininess? (number)[]
---@field highlight_size? (number)[]
---@field highlight_offset? (ink.vector)[]
---@field highlight_angle? (number)[]
---@field highlight_stretch? (ink.vector)[]
---@field highlight_split? (ink.vector)[]
---@field highlight_square? (number)[]
---@field highlight_streaks? (number)[]
---@field rim? (ink.colour)[]
---@field rim_power? (number)[]
---@field rim_lift? (number)[]
---@field rim_lighting? (number)[]
---@field rim_softness? (number)[]
---@field rim_lit_side? (number)[]
---@field rim_width? (number)[]
---@field matcap_color? (ink.colour)[]
---@field normal_strength? (number)[]
---@field uv_scroll? (ink.vector)[]
---@field uv_spin? (number)[]
---@field opacity? (number)[]
---@field alpha_cutoff? (number)[]
---@field alpha_scale? (number)[]
---@field draw_order? (number)[]
---@field glass? (number)[]
---@field ior? (number)[]
---@field thickness? (number)[]
---@field absorption? (ink.colour)[]
---@field absorption_distance? (number)[]
---@field fresnel? (ink.colour)[]
---@field fresnel_bands? (integer)[]
---@field reflection? (number)[]
---@field mirror? (number)[]
---@field outline_color? (ink.colour)[]
---@field outline_tint? (number)[]
---@field outline_lighting? (number)[]
---@field outline_width? (number)[]
---@field outline_inner_width? (number)[]
---@field outline_depth? (number)[]
---@field outline_normal? (number)[]
---@field outline_base_color? (number)[]
---@field hull? (number)[]
---@field hull_color? (ink.colour)[]
---@field hull_lighting? (number)[]
---@field simplify? (number)[]
---@field fringe_shadow? (number)[]
---@field round_normals? (number)[]
---@field round_center? (ink.vector)[]
---@field hair_band? (ink.colour)[]
---@field hair_band_height? (number)[]
---@field hair_band_width? (number)[]
---@field hair_band_strands? (number)[]
---@field hair_band_tint? (number)[]
---@field show_through? (number)[]
---@field show_through_depth? (number)[]
---@field shader_reach? (number)[]

---A material describes how a surface looks.
---@class (exact) ink.material
---@field shading "toon"|"pbr"|"unlit" The shading model. "toon" has bands, pop lights and ink, "pbr" has smooth physically based lighting for environments, and "unlit" ignores all light.
---@field color ink.colour The colour of the lit side. Its alpha is ignored; use `opacity` for transparency.
---@field shade ink.colour|false|nil The colour of the shaded side. Without it, each texel is shaded with a darker, more saturated version of its own colour.
---@field auto_shade ink.colour|false|nil Where there is no `shade`, the shade is each texel's lit colour, deepened and multiplied by this colour. Warm texels take a warm version of it, so that they never turn grey.
---@field vertex_colors boolean Whether the mesh's vertex colours tint the surface.
---@field hue_shift number Rotates the hue of the lit and shade colours, in degrees: 120 turns red into green.
---@field emission ink.colour The colour that the surface emits, which is added to its lighting.
---@field emission_strength number Multiplies `emission`, and can take it past 1.
---@field metallic number How metallic a pbr surface is.
---@field roughness number How rough a pbr surface is.
---@field fog number How much of the scene's fog covers the surface. 0 suits a sky dome.
---@field texture string|ink.image_file|ink.buffer|ink.image|false|nil The base colour texture, which multiplies `color` and `shade`.
---@field shade_texture string|ink.image_file|ink.buffer|ink.image|false|nil A texture that multiplies `shade`, in place of `texture` and the vertex colours.
---@field emission_texture string|ink.image_file|ink.buffer|ink.image|false|nil A texture that multiplies `emission`.
---@field hue_texture string|ink.image_file|ink.buffer|ink.image|false|nil A mask whose red channel says where `hue_shift` applies.
---@field shift number Moves the edge of every band. Above 0, more of the surface is lit.
---@field shift_strength number The amount that `shift_texture` adds to `shift` where the texture is white.
---@field shift_vertex_color "r"|"g"|"b"|"a"|false|nil A channel of the vertex colours that acts as `shift_texture` does. With both, the two are multiplied.
---@field pop number|string|ink.image_file|ink.buffer|ink.image How much pop lights affect the surface: a number, or the red channel of an image.
---@field cast_shadows boolean Whether the surface casts shadows.
---@field receive_shadows boolean Whether cast shadows fall on the surface. False keeps a face clean.
---@field holdout boolean Under `--transparent`, the surface cuts a hole in what is behind it. It never has lines.
---@field shadow_catcher boolean Makes the surface a holdout on which cast shadows remain, as dark as they are on it.
---@field light_layer integer The surface's light layer. A light that lists `layers` reaches it only if this layer is among them.
---@field tint_limit number The highest saturation that ordinary and ambient light may have on the surface. 0 makes those lights grey.
---@field shift_texture string|ink.image_file|ink.buffer|ink.image|false|nil A texture whose red channel, multiplied by `shift_strength`, is added to `shift`.
---@field bright_tone ink.colour|false|nil A tone above the lit one, shown where a key light strikes the surface most squarely. An alpha below 1 lets the lit tone through.
---@field bright_threshold number The light angle from which `bright_tone` shows.
---@field peak_tone ink.colour|false|nil A second extra tone, drawn over `bright_tone`.
---@field peak_threshold number The light angle from which `peak_tone` shows.
---@field tone_mask number|string|ink.image_file|ink.buffer|ink.image How strongly `bright_tone` and `peak_tone` show: a number, or the red channel of an image. 0 keeps them off skin.
---@field pattern_space "surface"|"screen" Whether `pattern` sticks to the surface or to the screen.
---@field pattern_scale number The size of the pattern's texels, in pixels of a picture 1080 high.
---@field pattern_angle number Rotates the pattern anticlockwise, in degrees.
---@field pattern_drift ink.vector Scrolls the pattern, in tiles a second.
---@field pattern_density number The fraction of the lightest shade that the pattern covers. The coverage grows to 1 in the darkest shade.
---@field pattern string|ink.image_file|ink.buffer|ink.image|false|nil A pattern that chooses between the lit and the shade colour in shaded areas: "strokes", "hatch", "crosshatch", "dots", or an image whose dark texels take the shade first.
---@field highlight ink.colour The colour of the hard specular highlight, which is added to the tone. For glass and metal the default is white.
---@field shininess number The highlight's exponent. A higher value makes the highlight smaller.
---@field highlight_size number|false|nil Sets the highlight's size in place of `shininess`: the highlight ends where N.H falls to 1 minus this value.
---@field highlight_offset ink.vector Moves the highlight right and up. A value of about 1 takes it to the edge of a sphere.
---@field highlight_angle number Rotates the highlight's shape anticlockwise, in degrees.
---@field highlight_stretch ink.vector Multiplies the highlight's width and height.
---@field highlight_split ink.vector Pulls the highlight apart along its width and its height. It splits in two at about the square root of twice its size.
---@field highlight_square number Squares the highlight. 1 makes a square, and more draws the corners out into a star.
---@field highlight_streaks number Above 0, the highlight becomes pairs of streaks this many metres apart, which slide with the view. This suits window panes and blades.
---@field rim ink.colour The colour of the rim light, which is added towards the silhouette.
---@field rim_power number The rim's exponent. A higher value makes the rim thinner.
---@field rim_lift number Above 0, the rim reaches further in from the silhouette.
---@field rim_lighting number How much the incoming light multiplies the rim and the matcap.
---@field rim_softness number The softness of the rim's edge. 1 makes a gradient, and 0 a band with a hard edge.
---@field rim_lit_side number At 1, the rim, the matcap and the hair band show only on the side that a key light reaches.
---@field rim_width number Above 0, an opaque surface's rim is a band of this width inside its silhouette, in pixels of a picture 1080 high.
---@field rim_mode "add"|"tint"|"replace" How the rim meets the surface. "add" adds `rim`, "tint" adds it in the surface's own hue, and "replace" paints over the surface, so that the rim keeps its hue on any colour.
---@field matcap_color ink.colour A colour that multiplies `matcap`.
---@field sphere_mode "multiply"|"add"|"detail" How `sphere_texture` changes the base colour. "detail" multiplies it, and looks the texture up by UV instead of by normal.
---@field rim_texture string|ink.image_file|ink.buffer|ink.image|false|nil A texture that multiplies the rim and the matcap.
---@field matcap string|ink.image_file|ink.buffer|ink.image|false|nil A picture of a lit sphere, which is looked up by the normal and added to the surface.
---@field sphere_texture string|ink.image_file|ink.buffer|ink.image|false|nil MMD's sphere map: a picture of a sphere, which is looked up by the normal and changes the base colour.
---@field normal_strength number Scales the tilt that `normal_texture` gives the normals.
---@field faceted boolean Shades each triangle with a single tone.
---@field uv_scroll ink.vector Scrolls the material's textures, in UV units a second.
---@field uv_spin number Rotates the material's textures about their centre, in degrees a second.
---@field normal_texture string|ink.image_file|ink.buffer|ink.image|false|nil A tangent-space normal map, with green up as in glTF.
---@field opacity number Below 1 the surface is blended, and its ink and its shadow fade with it.
---@field alpha_mode "opaque"|"mask"|"blend" What the alpha of `texture` and of the vertex colours does: "opaque" ignores it, "mask" cuts holes, and "blend" blends the surface.
---@field alpha_cutoff number The alpha below which the "mask" mode cuts a hole.
---@field alpha_scale number Multiplies the alpha of a "blend" material's texels. Above 1 it makes nearly opaque ones solid, so that ink follows the edge of a lock of hair and not the start of its fade.
---@field double_sided boolean Whether back faces are drawn.
---@field depth_write boolean False blends even the opaque texels of a "blend" material, so that they hide nothing and get no ink.
---@field draw_order number Blended surfaces are drawn in ascending order of this value. Among equal values, the nearer surface covers the further one at each pixel.
---@field glass number How much of the scene behind the surface shows through it, refracted and tinted by `color`.
---@field ior number The glass's index of refraction. 1 bends no light, and water has 1.33.
---@field thickness number|false|nil Makes the glass a wall this many metres thick. Without it, a closed mesh is solid and an open one has no thickness.
---@field absorption ink.colour The colour that white light has after travelling `absorption_distance` inside the glass.
---@field absorption_distance number The distance over which white light takes the `absorption` colour, in metres.
---@field fresnel ink.colour The colour of the glass where it turns away from the camera. Its alpha is how much of the glass that colour covers.
---@field fresnel_bands integer The number of hard steps in the `fresnel` colour. 0 makes a gradient.
---@field reflection number Makes the surface metal. The value is how much its surroundings show in it, in the tones of its curves.
---@field mirror number How much of a flat surface is a true mirror, tinted by `color`. About 0.2 polishes a floor.
---@field outline boolean Whether the surface gets ink and a hull.
---@field outline_color ink.colour|false|nil The colour of this material's ink, in place of the scene's.
---@field outline_tint number Moves the ink's colour towards a darker, deeper version of the surface beside the line.
---@field outline_lighting number How much the light on the surface multiplies the ink's colour.
---@field outline_width number|false|nil The width of this material's lines, in place of the scene's `width`. Inner lines keep their proportion.
---@field outline_inner_width number|false|nil The width of this material's inner lines, in place of the scene's `inner_width`.
---@field outline_depth boolean|number|nil This material's depth test, in place of the scene's `depth`.
---@field outline_normal boolean|number|nil This material's crease test, in place of the scene's `normal`.
---@field outline_base_color boolean|number|nil This material's colour test, in place of the scene's `base_color`.
---@field outline_id boolean|nil This material's border test, in place of the scene's `id`.
---@field outline_group string|false|nil A name of your choice. The `id` test draws no line between materials of the same group.
---@field outline_brush "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush that draws this material's lines as strokes, in place of the scene's. It replaces a hull too.
---@field silhouette_brush "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush for silhouettes and overlaps, in place of `outline_brush`.
---@field crease_brush "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush for creases, in place of `outline_brush`.
---@field border_brush "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush for the borders that the `id` and `base_color` tests find, in place of `outline_brush`.
---@field intersection_brush "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush for the lines where one object passes into another, in place of `outline_brush`.
---@field shade_brush "ink"|"gpen"|"sumi"|"pencil"|"marker"|"technical"|ink.brush|false|nil The brush for lines around this material's shade and shadows, in place of the scene's.
---@field outline_texture string|ink.image_file|ink.buffer|ink.image|false|nil A texture whose red channel multiplies the ink's width, so black removes a line.
---@field hull number The width of an inverted hull, which is an outline made of the mesh's own back faces. It takes the place of the ink's `depth` test.
---@field hull_unit "pixels"|"metres" The unit of `hull`: pixels of a picture 1080 high, or metres that grow with the object's scale.
---@field hull_color ink.colour|false|nil The hull's colour. Without it, the hull has the ink's colour.
---@field hull_lighting number How much the lit surface's colour multiplies `hull_color`.
---@field hull_vertex_color "r"|"g"|"b"|"a"|false|nil The channel of the vertex colours that multiplies the hull's width.
---@field hull_texture string|ink.image_file|ink.buffer|ink.image|false|nil A texture whose green channel multiplies the hull's width.
---@field simplify number Gives a toon character a few large shapes of light and shade. It smooths the normals, drops small cast shadows and rounds the edges of the others. A character starts with 0.5, and its face with 1.
---@field face_shadow boolean Shades a character's face by its generated face map, and puts the jaw's shadow on its neck. Those parts start with true. `face_texture` and `round_normals` take precedence.
---@field fringe_shadow number Above 0, the surface's outline falls on its character's face, shifted along the key light by this multiple of the usual distance. A fringe starts with 1.
---@field round_normals number Bends the normals towards those of a sphere around `head`, or around the object if there is no head.
---@field round_center ink.vector The offset from the head, or the object, to that sphere's centre, in metres, with the model at rest.
---@field hair_band ink.colour The colour of a hard band of shine that is added around the crown of the head.
---@field hair_band_height number The hair band's height, measured as the upward component of the normal as the camera sees it.
---@field hair_band_width number The hair band's width, in the same measure as `hair_band_height`.
---@field hair_band_strands number On a character, wraps the hair band around the head and breaks it into strands. The value is how far the strands reach out of the band. A `hair_band_height` of 0.5 is then on the highlight that is painted on the hair, if there is one.
---@field hair_band_tint number How much the hair's own hue multiplies the hair band.
---@field show_through number The surface's opacity where only a `veil` hides it, as for eyes and brows behind a fringe.
---@field show_through_depth number How many metres behind a veil the surface may be and still show through.
---@field veil boolean Lets materials with `show_through` be seen through this one.
---@field face_texture string|ink.image_file|ink.buffer|ink.image|false|nil A threshold map that decides where ordinary lights reach the face, in place of the normal.
---@field hair_band_texture string|ink.image_file|ink.buffer|ink.image|false|nil A texture whose red channel moves the hair band by up to its width, to break it into strands. Mid-grey leaves the band in place.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field curves ink.curves|false|nil The material's own curve set, in place of the scene's.
---@field head ink.placed|false|nil The object that `face_texture` and `round_normals` follow. The materials of a skinned humanoid start with its head bone.
---@field shader string|false|nil A GLSL file with hooks of your own. In a table that names it, a name is one of the shader's parameters if it is not a material field, or if the shader uses it without declaring it. These parameters replace any earlier ones.
---@field shader_reach number How far the shader may move a vertex, in metres. Culling and shadows allow for that distance.
---@field set fun(self: ink.material, fields: ink.material.fields): ink.material Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.material, tween: ink.material.tween): ink.material Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.material) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.

---@class ink.effect.fields
---@field [string] any
---@field [1]? string The file.
---@field shader? string The GLSL file, if it is not named first. Assigning another file drops the parameters.
---@field visible? boolean False skips the pass.
---@field name? string|false|nil What the profiler calls the pass, in place of its file's name.
---@field output? ink.buffer|table<string, ink.buffer>|false|nil The buffer that the pass writes, or several, each under the name that its shader uses. An effect with an output leaves the picture alone.
---@field iterations? integer How many times the pass runs in each frame. Each run reads what the one before wrote.
---@field stage? "before_ink"|"ink"|"before_blended"|"post"|"final" When the pass runs: before the ink, in place of it, before glass and blended surfaces, after those, or after everything.

---@class ink.effect.tween: ink.timing
---@field [string] any
---@field iterations? (integer)[]

---A full-screen shader of your own, named first: `ink.effect { "tint.frag", amount = 0.5 }`. Its other fields, and any name that the shader uses without declaring it, are the shader's parameters.
---@class ink.effect
---@field [string] any
---@field shader string The GLSL file, if it is not named first. Assigning another file drops the parameters.
---@field visible boolean False skips the pass.
---@field name string|false|nil What the profiler calls the pass, in place of its file's name.
---@field output ink.buffer|table<string, ink.buffer>|false|nil The buffer that the pass writes, or several, each under the name that its shader uses. An effect with an output leaves the picture alone.
---@field iterations integer How many times the pass runs in each frame. Each run reads what the one before wrote.
---@field stage "before_ink"|"ink"|"before_blended"|"post"|"final" When the pass runs: before the ink, in place of it, before glass and blended surfaces, after those, or after everything.
---@field set fun(self: ink.effect, fields: ink.effect.fields): ink.effect Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.effect, tween: ink.effect.tween): ink.effect Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.effect) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.

---@class ink.compute.fields
---@field [string] any
---@field [1]? string The file.
---@field shader? string The GLSL file, if it is not named first. Assigning another file drops the parameters.
---@field visible? boolean False skips the pass.
---@field name? string|false|nil What the profiler calls the pass, in place of its file's name.
---@field output? ink.buffer|table<string, ink.buffer>|false|nil The buffer that the pass writes, or several, each under the name that its shader uses. An effect with an output leaves the picture alone.
---@field iterations? integer How many times the pass runs in each frame. Each run reads what the one before wrote.
---@field stage? "before_ink"|"ink"|"before_blended"|"post"|"final" When the pass runs: before the ink, in place of it, before glass and blended surfaces, after those, or after everything.
---@field over? ink.buffer|integer|(integer)[]|false|nil What the shader runs once for: each pixel or record of a buffer, a count, or each pixel of a size. The default is the pass's output.

---@class ink.compute.tween: ink.timing
---@field [string] any
---@field iterations? (integer)[]

---A compute shader of your own, named first: `ink.compute { "flock.comp", output = birds }`. It takes parameters as an effect does.
---@class ink.compute
---@field [string] any
---@field shader string The GLSL file, if it is not named first. Assigning another file drops the parameters.
---@field visible boolean False skips the pass.
---@field name string|false|nil What the profiler calls the pass, in place of its file's name.
---@field output ink.buffer|table<string, ink.buffer>|false|nil The buffer that the pass writes, or several, each under the name that its shader uses. An effect with an output leaves the picture alone.
---@field iterations integer How many times the pass runs in each frame. Each run reads what the one before wrote.
---@field stage "before_ink"|"ink"|"before_blended"|"post"|"final" When the pass runs: before the ink, in place of it, before glass and blended surfaces, after those, or after everything.
---@field over ink.buffer|integer|(integer)[]|false|nil What the shader runs once for: each pixel or record of a buffer, a count, or each pixel of a size. The default is the pass's output.
---@field set fun(self: ink.compute, fields: ink.compute.fields): ink.compute Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.compute, tween: ink.compute.tween): ink.compute Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.compute) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.

---@class (exact) ink.buffer.fields
---@field [string] ink.no_such_field
---@field name? string|false|nil What `--view` and the inspector call it. Without one it has a number, as in `buffer1`.
---@field format? "rgba8"|"rgba16f"|"rgba32f"|"r32f"|"rg32f"|"float"|"vec2"|"vec3"|"vec4"|"int"|"ivec2"|"ivec3"|"ivec4"|"uint"|"uvec2"|"uvec3"|"uvec4"|table<string, "float"|"vec2"|"vec3"|"vec4"|"int"|"ivec2"|"ivec3"|"ivec4"|"uint"|"uvec2"|"uvec3"|"uvec4">|false|nil The format of an image's pixels. For an array it is a GLSL type, or a table with the type of each member of a record.
---@field size? (integer)[]|false|nil An image's width and height, in pixels.
---@field data? any[]|false|nil Fills it with a list of records, or of pixels in rows from the top. The list is not kept, so use `read` to get an item back.
---@field mipmaps? boolean Whether shaders can read smaller, filtered copies of the image.
---@field filter? "linear"|"nearest" How the image is read between its pixels.
---@field wrap? "clamp"|"repeat"|"mirror" How the image is read past its edges.
---@field scale? number|false|nil An image's size as a multiple of the picture's. With no `size` or `count` either, it is 1.
---@field count? integer|false|nil Makes the buffer an array of this many records. Without it, an array is as long as its `data`.
---@field struct? string|false|nil What shaders call the type of an array's records.
---@field keep? boolean True starts each frame with what the last one left. Otherwise each frame starts with zeros, or with `data`.

---@class (exact) ink.buffer.tween: ink.timing
---@field [string] ink.no_such_field
---@field scale? (number)[]

---An image or an array that passes and cameras write, and that any shader can read.
---@class (exact) ink.buffer
---@field name string|false|nil What `--view` and the inspector call it. Without one it has a number, as in `buffer1`.
---@field format "rgba8"|"rgba16f"|"rgba32f"|"r32f"|"rg32f"|"float"|"vec2"|"vec3"|"vec4"|"int"|"ivec2"|"ivec3"|"ivec4"|"uint"|"uvec2"|"uvec3"|"uvec4"|table<string, "float"|"vec2"|"vec3"|"vec4"|"int"|"ivec2"|"ivec3"|"ivec4"|"uint"|"uvec2"|"uvec3"|"uvec4">|false|nil The format of an image's pixels. For an array it is a GLSL type, or a table with the type of each member of a record.
---@field size (integer)[]|false|nil An image's width and height, in pixels.
---@field data any[]|false|nil Fills it with a list of records, or of pixels in rows from the top. The list is not kept, so use `read` to get an item back.
---@field mipmaps boolean Whether shaders can read smaller, filtered copies of the image.
---@field filter "linear"|"nearest" How the image is read between its pixels.
---@field wrap "clamp"|"repeat"|"mirror" How the image is read past its edges.
---@field scale number|false|nil An image's size as a multiple of the picture's. With no `size` or `count` either, it is 1.
---@field count integer|false|nil Makes the buffer an array of this many records. Without it, an array is as long as its `data`.
---@field struct string|false|nil What shaders call the type of an array's records.
---@field keep boolean True starts each frame with what the last one left. Otherwise each frame starts with zeros, or with `data`.
---@field set fun(self: ink.buffer, fields: ink.buffer.fields): ink.buffer Assigns several fields at once: all of them, or none if one is wrong.
---@field destroy fun(self: ink.buffer) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.
---@field write fun(self: ink.buffer, at: integer|integer[], value: any): ink.buffer Changes the pixel `{x, y}`, counted from `{0, 0}` at the top left, or the record with an index from 1. A kept buffer then starts again from its data.
---@field read fun(self: ink.buffer, at: integer|integer[]): any Returns a pixel's numbers, with colours in linear light, or a record. A script cannot read what a pass writes.

---@class (exact) ink.image.fields
---@field [string] ink.no_such_field
---@field [1]? string The file.
---@field file? string|ink.image_file|false|nil The image's file, if it is not named first.
---@field linear? boolean True takes the file's values as data. Otherwise they are sRGB colours, which shaders get in linear light.
---@field name? string|false|nil What `--view` and the inspector call it. Without one it has a number, as in `buffer1`.
---@field format? "rgba8"|"rgba16f"|"rgba32f"|"r32f"|"rg32f"|"float"|"vec2"|"vec3"|"vec4"|"int"|"ivec2"|"ivec3"|"ivec4"|"uint"|"uvec2"|"uvec3"|"uvec4"|table<string, "float"|"vec2"|"vec3"|"vec4"|"int"|"ivec2"|"ivec3"|"ivec4"|"uint"|"uvec2"|"uvec3"|"uvec4">|false|nil The format of an image's pixels. For an array it is a GLSL type, or a table with the type of each member of a record.
---@field size? (integer)[]|false|nil An image's width and height, in pixels.
---@field data? any[]|false|nil Fills it with a list of records, or of pixels in rows from the top. The list is not kept, so use `read` to get an item back.
---@field mipmaps? boolean Whether shaders can read smaller, filtered copies of the image.
---@field filter? "linear"|"nearest" How the image is read between its pixels.
---@field wrap? "clamp"|"repeat"|"mirror" How the image is read past its edges.

---@class (exact) ink.image.tween: ink.timing
---@field [string] ink.no_such_field

---An image that the script makes, changes or loads as data: `ink.image { "height.png", linear = true }`.
---@class (exact) ink.image
---@field file string|ink.image_file|false|nil The image's file, if it is not named first.
---@field linear boolean True takes the file's values as data. Otherwise they are sRGB colours, which shaders get in linear light.
---@field name string|false|nil What `--view` and the inspector call it. Without one it has a number, as in `buffer1`.
---@field format "rgba8"|"rgba16f"|"rgba32f"|"r32f"|"rg32f"|"float"|"vec2"|"vec3"|"vec4"|"int"|"ivec2"|"ivec3"|"ivec4"|"uint"|"uvec2"|"uvec3"|"uvec4"|table<string, "float"|"vec2"|"vec3"|"vec4"|"int"|"ivec2"|"ivec3"|"ivec4"|"uint"|"uvec2"|"uvec3"|"uvec4">|false|nil The format of an image's pixels. For an array it is a GLSL type, or a table with the type of each member of a record.
---@field size (integer)[]|false|nil An image's width and height, in pixels.
---@field data any[]|false|nil Fills it with a list of records, or of pixels in rows from the top. The list is not kept, so use `read` to get an item back.
---@field mipmaps boolean Whether shaders can read smaller, filtered copies of the image.
---@field filter "linear"|"nearest" How the image is read between its pixels.
---@field wrap "clamp"|"repeat"|"mirror" How the image is read past its edges.
---@field set fun(self: ink.image, fields: ink.image.fields): ink.image Assigns several fields at once: all of them, or none if one is wrong.
---@field destroy fun(self: ink.image) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.
---@field write fun(self: ink.image, at: integer|integer[], value: any): ink.image Changes the pixel `{x, y}`, counted from `{0, 0}` at the top left, or the record with an index from 1. A kept buffer then starts again from its data.
---@field read fun(self: ink.image, at: integer|integer[]): any Returns a pixel's numbers, with colours in linear light, or a record. A script cannot read what a pass writes.

---@class (exact) ink.clip.fields
---@field [string] ink.no_such_field
---@field time? number The playback position, in seconds into the clip. Assigning it seeks.
---@field speed? number The playback speed. 0 pauses the clip, and below 0 it plays backwards.
---@field loop? boolean Whether the clip loops. False holds the last pose.
---@field weight? number How far the clip replaces the layers below it.

---@class (exact) ink.clip.tween: ink.timing
---@field [string] ink.no_such_field
---@field time? (number)[]
---@field speed? (number)[]
---@field weight? (number)[]

---A clip on one layer of a model, as `model:play` gives it.
---@class (exact) ink.clip
---@field time number The playback position, in seconds into the clip. Assigning it seeks.
---@field speed number The playback speed. 0 pauses the clip, and below 0 it plays backwards.
---@field loop boolean Whether the clip loops. False holds the last pose.
---@field weight number How far the clip replaces the layers below it.
---@field name string The clip's name in its file. Read-only.
---@field length number The clip's length in seconds, at a speed of 1. Read-only.
---@field moves boolean False if the clip is one still pose. Read-only.
---@field playing boolean False once the clip has been stopped or replaced, or has reached its end. Read-only.
---@field set fun(self: ink.clip, fields: ink.clip.fields): ink.clip Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.clip, tween: ink.clip.tween): ink.clip Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field stop fun(self: ink.clip, fade?: number) Stops a clip, or all of a model's, fading out over that many seconds.
---@field at fun(self: ink.clip, moment: number|"end", callback: fun()): ink.clip Calls the function each time the clip passes that many seconds, or its "end", until it is stopped or played again.

---@class (exact) ink.morph.fields
---@field [string] ink.no_such_field
---@field weight? number|false|nil How far the morph is applied, usually from 0 to 1. This value overrides clips until it is set to nil.

---@class (exact) ink.morph.tween: ink.timing
---@field [string] ink.no_such_field
---@field weight? (number)[]

---One of a model's morphs or expressions, as `model:morph` and `model:expression` give it.
---@class (exact) ink.morph
---@field weight number|false|nil How far the morph is applied, usually from 0 to 1. This value overrides clips until it is set to nil.
---@field set fun(self: ink.morph, fields: ink.morph.fields): ink.morph Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.morph, tween: ink.morph.tween): ink.morph Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.

---@class (exact) ink.text.fields
---@field [string] ink.no_such_field
---@field [1]? string What it says.
---@field text? string The text to show, if it is not given as the first item. `\n` starts a new line.
---@field size? number The height of a line of text, in pixels of a picture 1080 high.
---@field font? string|ink.media_file|false|nil A .ttf, .otf or .ttc file, or the name of an installed family. The installed fonts supply any character that it lacks.
---@field italic? boolean True slants the text.
---@field wrap? number|false|nil The longest that a line may be, as a fraction of the picture's width.
---@field position? ink.vector The position on the picture, where {0, 0} is the top left and {1, 1} is the bottom right.
---@field anchor? ink.vector The point of the box that is placed at `position`. Its x also aligns the lines of a text.
---@field color? ink.colour The colour. Its alpha fades the outline too.
---@field outline? number The width of an outline, in pixels of a picture 1080 high.
---@field outline_color? ink.colour The colour of the outline.
---@field visible? boolean False hides it.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.

---@class (exact) ink.text.tween: ink.timing
---@field [string] ink.no_such_field
---@field size? (number)[]
---@field wrap? (number)[]
---@field position? (ink.vector)[]
---@field anchor? (ink.vector)[]
---@field color? (ink.colour)[]
---@field outline? (number)[]
---@field outline_color? (ink.colour)[]

---Text over the finished picture: `ink.text { "Round 1" }`.
---@class (exact) ink.text
---@field text string The text to show, if it is not given as the first item. `\n` starts a new line.
---@field size number The height of a line of text, in pixels of a picture 1080 high.
---@field font string|ink.media_file|false|nil A .ttf, .otf or .ttc file, or the name of an installed family. The installed fonts supply any character that it lacks.
---@field italic boolean True slants the text.
---@field wrap number|false|nil The longest that a line may be, as a fraction of the picture's width.
---@field position ink.vector The position on the picture, where {0, 0} is the top left and {1, 1} is the bottom right.
---@field anchor ink.vector The point of the box that is placed at `position`. Its x also aligns the lines of a text.
---@field color ink.colour The colour. Its alpha fades the outline too.
---@field outline number The width of an outline, in pixels of a picture 1080 high.
---@field outline_color ink.colour The colour of the outline.
---@field visible boolean False hides it.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field set fun(self: ink.text, fields: ink.text.fields): ink.text Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.text, tween: ink.text.tween): ink.text Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.text) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.

---@class (exact) ink.subtitles.fields
---@field [string] ink.no_such_field
---@field [1]? string The file.
---@field file? string|ink.media_file The SRT file, if it is not given as the first item.
---@field size? number The height of a line of text, in pixels of a picture 1080 high.
---@field font? string|ink.media_file|false|nil A .ttf, .otf or .ttc file, or the name of an installed family. The installed fonts supply any character that it lacks.
---@field italic? boolean True slants the text.
---@field wrap? number|false|nil The longest that a line may be, as a fraction of the picture's width.
---@field position? ink.vector The position on the picture, where {0, 0} is the top left and {1, 1} is the bottom right.
---@field anchor? ink.vector The point of the box that is placed at `position`. Its x also aligns the lines of a text.
---@field color? ink.colour The colour. Its alpha fades the outline too.
---@field outline? number The width of an outline, in pixels of a picture 1080 high.
---@field outline_color? ink.colour The colour of the outline.
---@field visible? boolean False hides it.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.

---@class (exact) ink.subtitles.tween: ink.timing
---@field [string] ink.no_such_field
---@field size? (number)[]
---@field wrap? (number)[]
---@field position? (ink.vector)[]
---@field anchor? (ink.vector)[]
---@field color? (ink.colour)[]
---@field outline? (number)[]
---@field outline_color? (ink.colour)[]

---A text that shows the subtitles of an SRT file, each at its film time: `ink.subtitles { "film.srt" }`.
---@class (exact) ink.subtitles
---@field file string|ink.media_file The SRT file, if it is not given as the first item.
---@field size number The height of a line of text, in pixels of a picture 1080 high.
---@field font string|ink.media_file|false|nil A .ttf, .otf or .ttc file, or the name of an installed family. The installed fonts supply any character that it lacks.
---@field italic boolean True slants the text.
---@field wrap number|false|nil The longest that a line may be, as a fraction of the picture's width.
---@field position ink.vector The position on the picture, where {0, 0} is the top left and {1, 1} is the bottom right.
---@field anchor ink.vector The point of the box that is placed at `position`. Its x also aligns the lines of a text.
---@field color ink.colour The colour. Its alpha fades the outline too.
---@field outline number The width of an outline, in pixels of a picture 1080 high.
---@field outline_color ink.colour The colour of the outline.
---@field visible boolean False hides it.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field set fun(self: ink.subtitles, fields: ink.subtitles.fields): ink.subtitles Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.subtitles, tween: ink.subtitles.tween): ink.subtitles Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.subtitles) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.

---@class (exact) ink.panel.fields
---@field [string] ink.no_such_field
---@field [1]? string The file.
---@field texture? string|ink.image_file|ink.buffer|ink.image|false|nil An image that multiplies `color`, if it is not given as the first item.
---@field width? number|false|nil The width, in pixels of a picture 1080 high. Without it the panel keeps its image's shape, or else spans the picture.
---@field height? number|false|nil The height, in the same way as `width`.
---@field radius? number The radius of the corners, in pixels of a picture 1080 high.
---@field position? ink.vector The position on the picture, where {0, 0} is the top left and {1, 1} is the bottom right.
---@field anchor? ink.vector The point of the box that is placed at `position`. Its x also aligns the lines of a text.
---@field color? ink.colour The colour. Its alpha fades the outline too.
---@field outline? number The width of an outline, in pixels of a picture 1080 high.
---@field outline_color? ink.colour The colour of the outline.
---@field visible? boolean False hides it.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.

---@class (exact) ink.panel.tween: ink.timing
---@field [string] ink.no_such_field
---@field width? (number)[]
---@field height? (number)[]
---@field radius? (number)[]
---@field position? (ink.vector)[]
---@field anchor? (ink.vector)[]
---@field color? (ink.colour)[]
---@field outline? (number)[]
---@field outline_color? (ink.colour)[]

---A rectangle or an image over the finished picture: `ink.panel { "logo.png" }`.
---@class (exact) ink.panel
---@field texture string|ink.image_file|ink.buffer|ink.image|false|nil An image that multiplies `color`, if it is not given as the first item.
---@field width number|false|nil The width, in pixels of a picture 1080 high. Without it the panel keeps its image's shape, or else spans the picture.
---@field height number|false|nil The height, in the same way as `width`.
---@field radius number The radius of the corners, in pixels of a picture 1080 high.
---@field position ink.vector The position on the picture, where {0, 0} is the top left and {1, 1} is the bottom right.
---@field anchor ink.vector The point of the box that is placed at `position`. Its x also aligns the lines of a text.
---@field color ink.colour The colour. Its alpha fades the outline too.
---@field outline number The width of an outline, in pixels of a picture 1080 high.
---@field outline_color ink.colour The colour of the outline.
---@field visible boolean False hides it.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field set fun(self: ink.panel, fields: ink.panel.fields): ink.panel Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.panel, tween: ink.panel.tween): ink.panel Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.panel) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.

---@class (exact) ink.sound.fields
---@field [string] ink.no_such_field
---@field [1]? string The file.
---@field file? string|ink.media_file The WAV, MP3, Ogg Vorbis or FLAC file, if it is not given as the first item.
---@field volume? number Multiplies the amplitude.
---@field pan? number The balance, from -1 for the left channel alone to 1 for the right.
---@field loop? boolean True repeats the sound until it is destroyed.
---@field delay? number The seconds from when the sound was made to its start. Below 0, it starts part of the way through.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.

---@class (exact) ink.sound.tween: ink.timing
---@field [string] ink.no_such_field
---@field volume? (number)[]
---@field pan? (number)[]
---@field delay? (number)[]

---Plays a sound from now on, in the window and in a film: `ink.sound { "hit.wav" }`. Destroying it stops it.
---@class (exact) ink.sound
---@field file string|ink.media_file The WAV, MP3, Ogg Vorbis or FLAC file, if it is not given as the first item.
---@field volume number Multiplies the amplitude.
---@field pan number The balance, from -1 for the left channel alone to 1 for the right.
---@field loop boolean True repeats the sound until it is destroyed.
---@field delay number The seconds from when the sound was made to its start. Below 0, it starts part of the way through.
---@field seconds number The file's length.
---@field playing boolean Whether the sound has started and has not ended.
---@field loudness number The root mean square of the file's samples around the present moment, whatever the `volume`. A full-scale tone gives 0.71.
---@field bands (number)[] The `loudness` of eight octaves, centred on 62.5, 125, 250, 500, 1000, 2000, 4000 and 8000 Hz.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field set fun(self: ink.sound, fields: ink.sound.fields): ink.sound Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.sound, tween: ink.sound.tween): ink.sound Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.sound) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.

---@class (exact) ink.camera.fields
---@field [string] ink.no_such_field
---@field target? ink.vector|false|nil The point that the camera faces, in its parent's space. With a target, only the roll of `rotation` counts. With neither a target nor a rotation, the camera faces the origin.
---@field track? ink.placed|false|nil An object or a bone that the camera keeps facing. `target` is then an offset from it, in world space.
---@field fov? number The vertical field of view, in degrees.
---@field ortho? number|false|nil Makes the camera orthographic, with a view this many metres high.
---@field near? number The distance of the near clipping plane, in metres. Nothing nearer is drawn.
---@field far? number|false|nil The distance of the far clipping plane, in metres. Without it a perspective camera has no limit, and an orthographic one sees 2 km.
---@field aperture? number The diameter of the lens in metres, which gives depth of field. Something far behind is blurred by this much, as measured at the `focus`. An orthographic camera has none.
---@field focus? number|ink.placed|false|nil The distance or the object that is sharp. Without it, what the camera faces is.
---@field blades? integer The number of the aperture's sides, which shapes the bokeh. With fewer than three it is round.
---@field shutter? number The fraction of a frame's time that the shutter is open, which gives motion blur. Films use 0.5.
---@field orbit? boolean Lets the mouse orbit, pan and zoom the camera in the window.
---@field output? ink.buffer|false|nil A buffer that the camera draws into. The camera then never becomes the active one.
---@field viewport? number[]|false|nil A part of the picture that the camera draws into, as `{left, top, width, height}` in fractions of it. The camera then never becomes the active one.
---@field layers? (integer)[]|false|nil The camera sees only objects whose `layer` is in this list. Without a list, it sees them all.
---@field background? ink.colour|false|nil A colour that takes the place of the scene's background and sky for this camera. In a buffer or a viewport, its alpha counts.
---@field effects? boolean False leaves the effects out of this camera's picture, apart from those of the "final" stage. A camera with an `output` never has them.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position? ink.vector The object's position in its parent's space, in metres.
---@field rotation? ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale? ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent? ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible? boolean False hides the object and its children.

---@class (exact) ink.camera.tween: ink.timing
---@field [string] ink.no_such_field
---@field target? (ink.vector)[]
---@field fov? (number)[]
---@field ortho? (number)[]
---@field near? (number)[]
---@field far? (number)[]
---@field aperture? (number)[]
---@field focus? (number)[]
---@field blades? (integer)[]
---@field shutter? (number)[]
---@field viewport? (number[])[]
---@field background? (ink.colour)[]
---@field position? (ink.vector)[]
---@field rotation? (ink.vector)[]
---@field scale? (ink.vector|number)[]

---A camera. The newest visible one with no `output` or `viewport` is active.
---@class (exact) ink.camera: ink.placed
---@field target ink.vector|false|nil The point that the camera faces, in its parent's space. With a target, only the roll of `rotation` counts. With neither a target nor a rotation, the camera faces the origin.
---@field track ink.placed|false|nil An object or a bone that the camera keeps facing. `target` is then an offset from it, in world space.
---@field fov number The vertical field of view, in degrees.
---@field ortho number|false|nil Makes the camera orthographic, with a view this many metres high.
---@field near number The distance of the near clipping plane, in metres. Nothing nearer is drawn.
---@field far number|false|nil The distance of the far clipping plane, in metres. Without it a perspective camera has no limit, and an orthographic one sees 2 km.
---@field aperture number The diameter of the lens in metres, which gives depth of field. Something far behind is blurred by this much, as measured at the `focus`. An orthographic camera has none.
---@field focus number|ink.placed|false|nil The distance or the object that is sharp. Without it, what the camera faces is.
---@field blades integer The number of the aperture's sides, which shapes the bokeh. With fewer than three it is round.
---@field shutter number The fraction of a frame's time that the shutter is open, which gives motion blur. Films use 0.5.
---@field orbit boolean Lets the mouse orbit, pan and zoom the camera in the window.
---@field output ink.buffer|false|nil A buffer that the camera draws into. The camera then never becomes the active one.
---@field viewport number[]|false|nil A part of the picture that the camera draws into, as `{left, top, width, height}` in fractions of it. The camera then never becomes the active one.
---@field layers (integer)[]|false|nil The camera sees only objects whose `layer` is in this list. Without a list, it sees them all.
---@field background ink.colour|false|nil A colour that takes the place of the scene's background and sky for this camera. In a buffer or a viewport, its alpha counts.
---@field effects boolean False leaves the effects out of this camera's picture, apart from those of the "final" stage. A camera with an `output` never has them.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position ink.vector The object's position in its parent's space, in metres.
---@field rotation ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible boolean False hides the object and its children.
---@field world_position ink.vector The object's position in world space. Read-only.
---@field bounds ink.bounds The world-space box around the visible parts of the object and its children. Read-only.
---@field set fun(self: ink.camera, fields: ink.camera.fields): ink.camera Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.camera, tween: ink.camera.tween): ink.camera Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.camera) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.
---@field frame fun(self: ink.camera, subject: ink.placed): ink.camera Moves the camera so that the subject's `bounds` fill the view, without turning it.
---@field shake fun(self: ink.camera, metres: number, seconds: number) Shakes the view by `metres`, dying away over `seconds`. The shake continues through a hit-stop.

---@class (exact) ink.group.fields
---@field [string] ink.no_such_field
---@field ik_target? ink.vector|ink.placed|false|nil For a model's node: a point in the world, or an object, that it reaches by bending the two bones above it.
---@field ik_pole? ink.vector|ink.placed|false|nil A point or an object that the elbow or the knee bends towards. Without one, it bends as it is posed.
---@field aim_target? ink.vector|ink.placed|false|nil For a model's node: a point in the world, or an object, that it turns towards.
---@field aim_axis? ink.vector|false|nil The direction in the node's own space that aims. By default a head or a spine aims its front, and another bone its length.
---@field target_weight? number How far `ik_target` and `aim_target` replace the pose.
---@field instances? ink.buffer|integer|false|nil Draws the meshes of the object and its children once for each record of an array, or this many times. A record's `position`, `rotation`, `scale` and `color` apply to its copy.
---@field instance_reach? number How far from the object its copies may be, in metres, when a shader places them. Culling and shadows allow for that distance.
---@field layer? integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position? ink.vector The object's position in its parent's space, in metres.
---@field rotation? ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale? ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent? ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible? boolean False hides the object and its children.

---@class (exact) ink.group.tween: ink.timing
---@field [string] ink.no_such_field
---@field ik_target? (ink.vector)[]
---@field ik_pole? (ink.vector)[]
---@field aim_target? (ink.vector)[]
---@field aim_axis? (ink.vector)[]
---@field target_weight? (number)[]
---@field instance_reach? (number)[]
---@field position? (ink.vector)[]
---@field rotation? (ink.vector)[]
---@field scale? (ink.vector|number)[]

---An empty node that other objects can have as their parent. A model's nodes are groups.
---@class (exact) ink.group: ink.placed
---@field ik_target ink.vector|ink.placed|false|nil For a model's node: a point in the world, or an object, that it reaches by bending the two bones above it.
---@field ik_pole ink.vector|ink.placed|false|nil A point or an object that the elbow or the knee bends towards. Without one, it bends as it is posed.
---@field aim_target ink.vector|ink.placed|false|nil For a model's node: a point in the world, or an object, that it turns towards.
---@field aim_axis ink.vector|false|nil The direction in the node's own space that aims. By default a head or a spine aims its front, and another bone its length.
---@field target_weight number How far `ik_target` and `aim_target` replace the pose.
---@field instances ink.buffer|integer|false|nil Draws the meshes of the object and its children once for each record of an array, or this many times. A record's `position`, `rotation`, `scale` and `color` apply to its copy.
---@field instance_reach number How far from the object its copies may be, in metres, when a shader places them. Culling and shadows allow for that distance.
---@field layer integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position ink.vector The object's position in its parent's space, in metres.
---@field rotation ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible boolean False hides the object and its children.
---@field world_position ink.vector The object's position in world space. Read-only.
---@field bounds ink.bounds The world-space box around the visible parts of the object and its children. Read-only.
---@field set fun(self: ink.group, fields: ink.group.fields): ink.group Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.group, tween: ink.group.tween): ink.group Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.group) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.
---@field release fun(self: ink.group) Returns control of a model's node to its clips. Until then, a position, rotation or scale that you assign overrides them.

---@class (exact) ink.model.fields
---@field [string] ink.no_such_field
---@field [1]? string The file.
---@field look? string|ink.look|false|nil A look for this model alone, such as "anime". `override` applies on top of it. False leaves a character exactly as its file describes it, with no parts.
---@field parts? table<string, "face"|"neck"|"skin"|"eyes"|"brows"|"mouth"|"decals"|"hair"|"fringe"|"clothes">|false|nil Corrects a character's parts. Each key is a material, or a part as it was found: `{ helmet = "clothes" }`.
---@field face_map? string|ink.image_file|false|nil A retouched face map, in place of the generated one that `inkpop face-map` exports.
---@field override? ink.material.fields|false|nil Material fields to set on top of each of the model's own materials. Each assignment starts from the file's materials again. An `opacity` here multiplies theirs.
---@field override_for? table<string, ink.material.fields>|false|nil Material fields for single materials or parts by name, set on top of `override`: `{ skin = { shift = 0.1 } }`. Where a material has a part's name, write the part as "part:skin". "material:3" is the file's third material, whatever its name.
---@field opacity? number Fades the whole model as one picture, with its ink and its shadow.
---@field lip_sync? ink.sound|false|nil A sound whose speech moves the mouth, through VRM's or MMD's five vowels, or morphs named aa, ih, ou, ee and oh.
---@field pose_rate? number|false|nil Steps the animation to this many poses a second: 12 animates on twos and 8 on threes. The model's own transform stays smooth.
---@field flatten? number Removes sideways perspective from the model and its children, so that their shape stays the same across the screen.
---@field physics? boolean False stops the simulation of the model's hair and cloth.
---@field look_at? ink.vector|ink.placed|false|nil A point in the world, or an object, for an avatar's eyes to follow.
---@field bones? table<string, string>|false|nil Corrects which nodes are which human bones: `{ hips = "Bone01" }`. It applies to the clips that are played afterwards.
---@field variant? string|integer|false|nil Which of the file's material variants is shown. Nil shows its plain materials.
---@field scene? string|integer Which of the file's scenes is shown. The file names the default.
---@field clip? string|integer|false|nil The clip in the model's first layer. Assigning one of its own clips loops that in step with the scene's time, and `play` gives more control.
---@field instances? ink.buffer|integer|false|nil Draws the meshes of the object and its children once for each record of an array, or this many times. A record's `position`, `rotation`, `scale` and `color` apply to its copy.
---@field instance_reach? number How far from the object its copies may be, in metres, when a shader places them. Culling and shadows allow for that distance.
---@field layer? integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position? ink.vector The object's position in its parent's space, in metres.
---@field rotation? ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale? ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent? ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible? boolean False hides the object and its children.

---@class (exact) ink.model.tween: ink.timing
---@field [string] ink.no_such_field
---@field opacity? (number)[]
---@field pose_rate? (number)[]
---@field flatten? (number)[]
---@field look_at? (ink.vector)[]
---@field instance_reach? (number)[]
---@field position? (ink.vector)[]
---@field rotation? (ink.vector)[]
---@field scale? (ink.vector|number)[]

---A glTF, GLB, VRM, PMX, PMD, FBX, OBJ, STL or PLY file, or a zip archive that holds one, named first: `ink.model { "hero.glb" }`.
---@class (exact) ink.model: ink.placed
---@field look string|ink.look|false|nil A look for this model alone, such as "anime". `override` applies on top of it. False leaves a character exactly as its file describes it, with no parts.
---@field parts table<string, "face"|"neck"|"skin"|"eyes"|"brows"|"mouth"|"decals"|"hair"|"fringe"|"clothes">|false|nil Corrects a character's parts. Each key is a material, or a part as it was found: `{ helmet = "clothes" }`.
---@field face_map string|ink.image_file|false|nil A retouched face map, in place of the generated one that `inkpop face-map` exports.
---@field face_bounds ink.bounds|false|nil The box in the world around a character's head, from the chin to the crown. Nil if the model has no face. Read-only.
---@field override ink.material.fields|false|nil Material fields to set on top of each of the model's own materials. Each assignment starts from the file's materials again. An `opacity` here multiplies theirs.
---@field override_for table<string, ink.material.fields>|false|nil Material fields for single materials or parts by name, set on top of `override`: `{ skin = { shift = 0.1 } }`. Where a material has a part's name, write the part as "part:skin". "material:3" is the file's third material, whatever its name.
---@field opacity number Fades the whole model as one picture, with its ink and its shadow.
---@field lip_sync ink.sound|false|nil A sound whose speech moves the mouth, through VRM's or MMD's five vowels, or morphs named aa, ih, ou, ee and oh.
---@field pose_rate number|false|nil Steps the animation to this many poses a second: 12 animates on twos and 8 on threes. The model's own transform stays smooth.
---@field flatten number Removes sideways perspective from the model and its children, so that their shape stays the same across the screen.
---@field physics boolean False stops the simulation of the model's hair and cloth.
---@field look_at ink.vector|ink.placed|false|nil A point in the world, or an object, for an avatar's eyes to follow.
---@field bones table<string, string>|false|nil Corrects which nodes are which human bones: `{ hips = "Bone01" }`. It applies to the clips that are played afterwards.
---@field variant string|integer|false|nil Which of the file's material variants is shown. Nil shows its plain materials.
---@field scene string|integer Which of the file's scenes is shown. The file names the default.
---@field clip string|integer|false|nil The clip in the model's first layer. Assigning one of its own clips loops that in step with the scene's time, and `play` gives more control.
---@field humanoid boolean Whether the model has a human skeleton, and so can play other humanoids' clips and "idle". Read-only.
---@field root_motion ink.vector How far clips that play with `root_motion = "remove"` would have carried the model in this step. Add it to `position`. Read-only.
---@field variants (string)[] The names of the model's material variants. Read-only.
---@field clips (string)[] The names of the model's clips, in the file's order. Read-only.
---@field nodes (string)[] The names of the model's nodes. Read-only.
---@field materials (string)[] The names of the model's materials. Read-only.
---@field morphs (string)[] The names of the model's morphs. Read-only.
---@field expressions (string)[] The names of an avatar's expressions. Read-only.
---@field instances ink.buffer|integer|false|nil Draws the meshes of the object and its children once for each record of an array, or this many times. A record's `position`, `rotation`, `scale` and `color` apply to its copy.
---@field instance_reach number How far from the object its copies may be, in metres, when a shader places them. Culling and shadows allow for that distance.
---@field layer integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position ink.vector The object's position in its parent's space, in metres.
---@field rotation ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible boolean False hides the object and its children.
---@field world_position ink.vector The object's position in world space. Read-only.
---@field bounds ink.bounds The world-space box around the visible parts of the object and its children. Read-only.
---@field set fun(self: ink.model, fields: ink.model.fields): ink.model Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.model, tween: ink.model.tween): ink.model Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.model) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.
---@field play fun(self: ink.model, clip: string|integer, options?: ink.playing): ink.clip Plays a clip by name, by index from 1, or from a motion file. A loop that is playing already goes on.
---@field stop fun(self: ink.model, fade?: number) Stops a clip, or all of a model's, fading out over that many seconds.
---@field node fun(self: ink.model, name: string|integer): ink.group Returns a node or bone by its name or its index from 1, which you can hide, pose or use as a parent. A humanoid's bones also have VRM's names, such as "rightHand".
---@field material fun(self: ink.model, name: string|integer): ink.material Returns a material of this copy of the model, by its name or its index from 1.
---@field morph fun(self: ink.model, name: string): ink.morph Returns the named morph, which applies to every mesh that has it.
---@field expression fun(self: ink.model, name: string): ink.morph Returns one of an avatar's expressions, such as "happy", "aa" or "blink".
---@field camera fun(self: ink.model, which?: string|integer): ink.camera Makes a camera from one of the file's, the first by default. It moves with its node.
---@field lights fun(self: ink.model): (ink.sun|ink.point_light|ink.spot_light)[] Makes a light from each of the file's, and lists them. The brightest sun and the brightest lamp get an intensity of 1.

---@class (exact) ink.plane.fields
---@field [string] ink.no_such_field
---@field size? ink.vector|number The plane's size, in metres.
---@field material? ink.material|false|nil The shape's material. Without one, the shape is white with toon shading.
---@field instances? ink.buffer|integer|false|nil Draws the meshes of the object and its children once for each record of an array, or this many times. A record's `position`, `rotation`, `scale` and `color` apply to its copy.
---@field instance_reach? number How far from the object its copies may be, in metres, when a shader places them. Culling and shadows allow for that distance.
---@field layer? integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position? ink.vector The object's position in its parent's space, in metres.
---@field rotation? ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale? ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent? ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible? boolean False hides the object and its children.

---@class (exact) ink.plane.tween: ink.timing
---@field [string] ink.no_such_field
---@field size? (ink.vector|number)[]
---@field instance_reach? (number)[]
---@field position? (ink.vector)[]
---@field rotation? (ink.vector)[]
---@field scale? (ink.vector|number)[]

---A rectangle in XZ that faces +Y.
---@class (exact) ink.plane: ink.placed
---@field size ink.vector|number The plane's size, in metres.
---@field material ink.material|false|nil The shape's material. Without one, the shape is white with toon shading.
---@field instances ink.buffer|integer|false|nil Draws the meshes of the object and its children once for each record of an array, or this many times. A record's `position`, `rotation`, `scale` and `color` apply to its copy.
---@field instance_reach number How far from the object its copies may be, in metres, when a shader places them. Culling and shadows allow for that distance.
---@field layer integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position ink.vector The object's position in its parent's space, in metres.
---@field rotation ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible boolean False hides the object and its children.
---@field world_position ink.vector The object's position in world space. Read-only.
---@field bounds ink.bounds The world-space box around the visible parts of the object and its children. Read-only.
---@field set fun(self: ink.plane, fields: ink.plane.fields): ink.plane Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.plane, tween: ink.plane.tween): ink.plane Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.plane) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.

---@class (exact) ink.box.fields
---@field [string] ink.no_such_field
---@field size? ink.vector|number The box's size, in metres.
---@field material? ink.material|false|nil The shape's material. Without one, the shape is white with toon shading.
---@field instances? ink.buffer|integer|false|nil Draws the meshes of the object and its children once for each record of an array, or this many times. A record's `position`, `rotation`, `scale` and `color` apply to its copy.
---@field instance_reach? number How far from the object its copies may be, in metres, when a shader places them. Culling and shadows allow for that distance.
---@field layer? integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position? ink.vector The object's position in its parent's space, in metres.
---@field rotation? ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale? ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent? ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible? boolean False hides the object and its children.

---@class (exact) ink.box.tween: ink.timing
---@field [string] ink.no_such_field
---@field size? (ink.vector|number)[]
---@field instance_reach? (number)[]
---@field position? (ink.vector)[]
---@field rotation? (ink.vector)[]
---@field scale? (ink.vector|number)[]

---A centred box.
---@class (exact) ink.box: ink.placed
---@field size ink.vector|number The box's size, in metres.
---@field material ink.material|false|nil The shape's material. Without one, the shape is white with toon shading.
---@field instances ink.buffer|integer|false|nil Draws the meshes of the object and its children once for each record of an array, or this many times. A record's `position`, `rotation`, `scale` and `color` apply to its copy.
---@field instance_reach number How far from the object its copies may be, in metres, when a shader places them. Culling and shadows allow for that distance.
---@field layer integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position ink.vector The object's position in its parent's space, in metres.
---@field rotation ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible boolean False hides the object and its children.
---@field world_position ink.vector The object's position in world space. Read-only.
---@field bounds ink.bounds The world-space box around the visible parts of the object and its children. Read-only.
---@field set fun(self: ink.box, fields: ink.box.fields): ink.box Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.box, tween: ink.box.tween): ink.box Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.box) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.

---@class (exact) ink.sphere.fields
---@field [string] ink.no_such_field
---@field radius? number The radius, in metres. A torus's radius reaches the middle of its tube.
---@field segments? integer The number of slices around Y. A sphere has half as many rings.
---@field material? ink.material|false|nil The shape's material. Without one, the shape is white with toon shading.
---@field instances? ink.buffer|integer|false|nil Draws the meshes of the object and its children once for each record of an array, or this many times. A record's `position`, `rotation`, `scale` and `color` apply to its copy.
---@field instance_reach? number How far from the object its copies may be, in metres, when a shader places them. Culling and shadows allow for that distance.
---@field layer? integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position? ink.vector The object's position in its parent's space, in metres.
---@field rotation? ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale? ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent? ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible? boolean False hides the object and its children.

---@class (exact) ink.sphere.tween: ink.timing
---@field [string] ink.no_such_field
---@field radius? (number)[]
---@field segments? (integer)[]
---@field instance_reach? (number)[]
---@field position? (ink.vector)[]
---@field rotation? (ink.vector)[]
---@field scale? (ink.vector|number)[]

---A centred sphere.
---@class (exact) ink.sphere: ink.placed
---@field radius number The radius, in metres. A torus's radius reaches the middle of its tube.
---@field segments integer The number of slices around Y. A sphere has half as many rings.
---@field material ink.material|false|nil The shape's material. Without one, the shape is white with toon shading.
---@field instances ink.buffer|integer|false|nil Draws the meshes of the object and its children once for each record of an array, or this many times. A record's `position`, `rotation`, `scale` and `color` apply to its copy.
---@field instance_reach number How far from the object its copies may be, in metres, when a shader places them. Culling and shadows allow for that distance.
---@field layer integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position ink.vector The object's position in its parent's space, in metres.
---@field rotation ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible boolean False hides the object and its children.
---@field world_position ink.vector The object's position in world space. Read-only.
---@field bounds ink.bounds The world-space box around the visible parts of the object and its children. Read-only.
---@field set fun(self: ink.sphere, fields: ink.sphere.fields): ink.sphere Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.sphere, tween: ink.sphere.tween): ink.sphere Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.sphere) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.

---@class (exact) ink.capsule.fields
---@field [string] ink.no_such_field
---@field radius? number The radius, in metres. A torus's radius reaches the middle of its tube.
---@field segments? integer The number of slices around Y. A sphere has half as many rings.
---@field height? number The height from end to end, in metres.
---@field material? ink.material|false|nil The shape's material. Without one, the shape is white with toon shading.
---@field instances? ink.buffer|integer|false|nil Draws the meshes of the object and its children once for each record of an array, or this many times. A record's `position`, `rotation`, `scale` and `color` apply to its copy.
---@field instance_reach? number How far from the object its copies may be, in metres, when a shader places them. Culling and shadows allow for that distance.
---@field layer? integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position? ink.vector The object's position in its parent's space, in metres.
---@field rotation? ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale? ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent? ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible? boolean False hides the object and its children.

---@class (exact) ink.capsule.tween: ink.timing
---@field [string] ink.no_such_field
---@field radius? (number)[]
---@field segments? (integer)[]
---@field height? (number)[]
---@field instance_reach? (number)[]
---@field position? (ink.vector)[]
---@field rotation? (ink.vector)[]
---@field scale? (ink.vector|number)[]

---A centred capsule along Y.
---@class (exact) ink.capsule: ink.placed
---@field radius number The radius, in metres. A torus's radius reaches the middle of its tube.
---@field segments integer The number of slices around Y. A sphere has half as many rings.
---@field height number The height from end to end, in metres.
---@field material ink.material|false|nil The shape's material. Without one, the shape is white with toon shading.
---@field instances ink.buffer|integer|false|nil Draws the meshes of the object and its children once for each record of an array, or this many times. A record's `position`, `rotation`, `scale` and `color` apply to its copy.
---@field instance_reach number How far from the object its copies may be, in metres, when a shader places them. Culling and shadows allow for that distance.
---@field layer integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position ink.vector The object's position in its parent's space, in metres.
---@field rotation ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible boolean False hides the object and its children.
---@field world_position ink.vector The object's position in world space. Read-only.
---@field bounds ink.bounds The world-space box around the visible parts of the object and its children. Read-only.
---@field set fun(self: ink.capsule, fields: ink.capsule.fields): ink.capsule Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.capsule, tween: ink.capsule.tween): ink.capsule Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.capsule) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.

---@class (exact) ink.cylinder.fields
---@field [string] ink.no_such_field
---@field radius? number The radius, in metres. A torus's radius reaches the middle of its tube.
---@field segments? integer The number of slices around Y. A sphere has half as many rings.
---@field height? number The height from end to end, in metres.
---@field top_radius? number|false|nil The radius at the top, which tapers the cylinder; 0 makes a cone. Without it, the top has `radius`.
---@field material? ink.material|false|nil The shape's material. Without one, the shape is white with toon shading.
---@field instances? ink.buffer|integer|false|nil Draws the meshes of the object and its children once for each record of an array, or this many times. A record's `position`, `rotation`, `scale` and `color` apply to its copy.
---@field instance_reach? number How far from the object its copies may be, in metres, when a shader places them. Culling and shadows allow for that distance.
---@field layer? integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position? ink.vector The object's position in its parent's space, in metres.
---@field rotation? ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale? ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent? ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible? boolean False hides the object and its children.

---@class (exact) ink.cylinder.tween: ink.timing
---@field [string] ink.no_such_field
---@field radius? (number)[]
---@field segments? (integer)[]
---@field height? (number)[]
---@field top_radius? (number)[]
---@field instance_reach? (number)[]
---@field position? (ink.vector)[]
---@field rotation? (ink.vector)[]
---@field scale? (ink.vector|number)[]

---A centred cylinder or cone along Y.
---@class (exact) ink.cylinder: ink.placed
---@field radius number The radius, in metres. A torus's radius reaches the middle of its tube.
---@field segments integer The number of slices around Y. A sphere has half as many rings.
---@field height number The height from end to end, in metres.
---@field top_radius number|false|nil The radius at the top, which tapers the cylinder; 0 makes a cone. Without it, the top has `radius`.
---@field material ink.material|false|nil The shape's material. Without one, the shape is white with toon shading.
---@field instances ink.buffer|integer|false|nil Draws the meshes of the object and its children once for each record of an array, or this many times. A record's `position`, `rotation`, `scale` and `color` apply to its copy.
---@field instance_reach number How far from the object its copies may be, in metres, when a shader places them. Culling and shadows allow for that distance.
---@field layer integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position ink.vector The object's position in its parent's space, in metres.
---@field rotation ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible boolean False hides the object and its children.
---@field world_position ink.vector The object's position in world space. Read-only.
---@field bounds ink.bounds The world-space box around the visible parts of the object and its children. Read-only.
---@field set fun(self: ink.cylinder, fields: ink.cylinder.fields): ink.cylinder Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.cylinder, tween: ink.cylinder.tween): ink.cylinder Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.cylinder) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.

---@class (exact) ink.torus.fields
---@field [string] ink.no_such_field
---@field radius? number The radius, in metres. A torus's radius reaches the middle of its tube.
---@field segments? integer The number of slices around Y. A sphere has half as many rings.
---@field thickness? number The tube's diameter, in metres.
---@field material? ink.material|false|nil The shape's material. Without one, the shape is white with toon shading.
---@field instances? ink.buffer|integer|false|nil Draws the meshes of the object and its children once for each record of an array, or this many times. A record's `position`, `rotation`, `scale` and `color` apply to its copy.
---@field instance_reach? number How far from the object its copies may be, in metres, when a shader places them. Culling and shadows allow for that distance.
---@field layer? integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position? ink.vector The object's position in its parent's space, in metres.
---@field rotation? ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale? ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent? ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible? boolean False hides the object and its children.

---@class (exact) ink.torus.tween: ink.timing
---@field [string] ink.no_such_field
---@field radius? (number)[]
---@field segments? (integer)[]
---@field thickness? (number)[]
---@field instance_reach? (number)[]
---@field position? (ink.vector)[]
---@field rotation? (ink.vector)[]
---@field scale? (ink.vector|number)[]

---A ring around Y.
---@class (exact) ink.torus: ink.placed
---@field radius number The radius, in metres. A torus's radius reaches the middle of its tube.
---@field segments integer The number of slices around Y. A sphere has half as many rings.
---@field thickness number The tube's diameter, in metres.
---@field material ink.material|false|nil The shape's material. Without one, the shape is white with toon shading.
---@field instances ink.buffer|integer|false|nil Draws the meshes of the object and its children once for each record of an array, or this many times. A record's `position`, `rotation`, `scale` and `color` apply to its copy.
---@field instance_reach number How far from the object its copies may be, in metres, when a shader places them. Culling and shadows allow for that distance.
---@field layer integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position ink.vector The object's position in its parent's space, in metres.
---@field rotation ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible boolean False hides the object and its children.
---@field world_position ink.vector The object's position in world space. Read-only.
---@field bounds ink.bounds The world-space box around the visible parts of the object and its children. Read-only.
---@field set fun(self: ink.torus, fields: ink.torus.fields): ink.torus Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.torus, tween: ink.torus.tween): ink.torus Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.torus) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.

---@class (exact) ink.mesh.fields
---@field [string] ink.no_such_field
---@field positions? (ink.vector)[]|false|nil The positions of the vertices.
---@field indices? (integer)[]|false|nil Three vertex indices for each triangle, counted from 1. Without them, every three positions make a triangle.
---@field normals? (ink.vector)[]|false|nil One normal for each position. Without them the mesh is flat-shaded.
---@field uvs? (ink.vector)[]|false|nil One texture coordinate for each position, where {0, 0} is a texture's top left.
---@field colors? (ink.colour)[]|false|nil One vertex colour for each position.
---@field share? ink.placed|false|nil Another shape or mesh, whose triangles this one uses as they are now, in place of lists of its own. The two are then stored once and drawn together.
---@field material? ink.material|false|nil The shape's material. Without one, the shape is white with toon shading.
---@field instances? ink.buffer|integer|false|nil Draws the meshes of the object and its children once for each record of an array, or this many times. A record's `position`, `rotation`, `scale` and `color` apply to its copy.
---@field instance_reach? number How far from the object its copies may be, in metres, when a shader places them. Culling and shadows allow for that distance.
---@field layer? integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position? ink.vector The object's position in its parent's space, in metres.
---@field rotation? ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale? ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent? ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible? boolean False hides the object and its children.

---@class (exact) ink.mesh.tween: ink.timing
---@field [string] ink.no_such_field
---@field instance_reach? (number)[]
---@field position? (ink.vector)[]
---@field rotation? (ink.vector)[]
---@field scale? (ink.vector|number)[]

---Triangles of your own, anticlockwise seen from the front.
---@class (exact) ink.mesh: ink.placed
---@field positions (ink.vector)[]|false|nil The positions of the vertices.
---@field indices (integer)[]|false|nil Three vertex indices for each triangle, counted from 1. Without them, every three positions make a triangle.
---@field normals (ink.vector)[]|false|nil One normal for each position. Without them the mesh is flat-shaded.
---@field uvs (ink.vector)[]|false|nil One texture coordinate for each position, where {0, 0} is a texture's top left.
---@field colors (ink.colour)[]|false|nil One vertex colour for each position.
---@field share ink.placed|false|nil Another shape or mesh, whose triangles this one uses as they are now, in place of lists of its own. The two are then stored once and drawn together.
---@field material ink.material|false|nil The shape's material. Without one, the shape is white with toon shading.
---@field instances ink.buffer|integer|false|nil Draws the meshes of the object and its children once for each record of an array, or this many times. A record's `position`, `rotation`, `scale` and `color` apply to its copy.
---@field instance_reach number How far from the object its copies may be, in metres, when a shader places them. Culling and shadows allow for that distance.
---@field layer integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position ink.vector The object's position in its parent's space, in metres.
---@field rotation ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible boolean False hides the object and its children.
---@field world_position ink.vector The object's position in world space. Read-only.
---@field bounds ink.bounds The world-space box around the visible parts of the object and its children. Read-only.
---@field set fun(self: ink.mesh, fields: ink.mesh.fields): ink.mesh Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.mesh, tween: ink.mesh.tween): ink.mesh Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.mesh) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.

---@class (exact) ink.sun.fields
---@field [string] ink.no_such_field
---@field color? ink.colour The light's colour.
---@field intensity? number Multiplies the light's colour. Below 1, a pop light fades out.
---@field space? "world"|"camera" With "camera", the light is fixed to the camera that takes the picture: x is right, y is up and the camera looks along -z. Its parent then does not move it.
---@field pop? boolean True makes a pop light, which replaces a toon surface's colour with its own.
---@field priority? number Where pop lights overlap, the one with the highest priority wins. Among equals, the one made last wins.
---@field spill? number|false|nil How strongly a pop light shines on pbr surfaces.
---@field key? boolean|nil Whether this is a key light, which gives a surface both its lit and its shade tone. Other lights only add light. The default is true for the first visible ordinary sun or, without one, for every lamp.
---@field shadows? boolean|nil Whether the light casts shadows. The default is true only for an ordinary sun.
---@field layers? (integer)[]|false|nil The light shines only on materials whose `light_layer` is in this list. Without a list, it shines on all of them.
---@field size? number Under `--raytrace`, the light's size softens its shadows. It is a lamp's width in metres, or a sun's in degrees.
---@field shadow_size? integer The width and height of each of the light's shadow maps, in texels.
---@field direction? ink.vector The direction in which the light travels. It rotates with the light and its parents.
---@field cascades? integer The largest number of shadow cascades that the sun spreads over the view.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position? ink.vector The object's position in its parent's space, in metres.
---@field rotation? ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale? ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent? ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible? boolean False hides the object and its children.

---@class (exact) ink.sun.tween: ink.timing
---@field [string] ink.no_such_field
---@field color? (ink.colour)[]
---@field intensity? (number)[]
---@field priority? (number)[]
---@field spill? (number)[]
---@field size? (number)[]
---@field shadow_size? (integer)[]
---@field direction? (ink.vector)[]
---@field cascades? (integer)[]
---@field position? (ink.vector)[]
---@field rotation? (ink.vector)[]
---@field scale? (ink.vector|number)[]

---A directional light, which shines from infinitely far away.
---@class (exact) ink.sun: ink.placed
---@field color ink.colour The light's colour.
---@field intensity number Multiplies the light's colour. Below 1, a pop light fades out.
---@field space "world"|"camera" With "camera", the light is fixed to the camera that takes the picture: x is right, y is up and the camera looks along -z. Its parent then does not move it.
---@field pop boolean True makes a pop light, which replaces a toon surface's colour with its own.
---@field priority number Where pop lights overlap, the one with the highest priority wins. Among equals, the one made last wins.
---@field spill number|false|nil How strongly a pop light shines on pbr surfaces.
---@field key boolean|nil Whether this is a key light, which gives a surface both its lit and its shade tone. Other lights only add light. The default is true for the first visible ordinary sun or, without one, for every lamp.
---@field shadows boolean|nil Whether the light casts shadows. The default is true only for an ordinary sun.
---@field layers (integer)[]|false|nil The light shines only on materials whose `light_layer` is in this list. Without a list, it shines on all of them.
---@field size number Under `--raytrace`, the light's size softens its shadows. It is a lamp's width in metres, or a sun's in degrees.
---@field shadow_size integer The width and height of each of the light's shadow maps, in texels.
---@field direction ink.vector The direction in which the light travels. It rotates with the light and its parents.
---@field cascades integer The largest number of shadow cascades that the sun spreads over the view.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position ink.vector The object's position in its parent's space, in metres.
---@field rotation ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible boolean False hides the object and its children.
---@field world_position ink.vector The object's position in world space. Read-only.
---@field bounds ink.bounds The world-space box around the visible parts of the object and its children. Read-only.
---@field set fun(self: ink.sun, fields: ink.sun.fields): ink.sun Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.sun, tween: ink.sun.tween): ink.sun Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.sun) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.
---@field aim_highlight fun(self: ink.sun, point: ink.vector, normal: ink.vector): ink.sun Turns a sun, or moves a lamp around the point, so that its highlight lands on a point with the given normal. `ink.pick` returns such a point and normal.

---@class (exact) ink.point_light.fields
---@field [string] ink.no_such_field
---@field color? ink.colour The light's colour.
---@field intensity? number Multiplies the light's colour. Below 1, a pop light fades out.
---@field space? "world"|"camera" With "camera", the light is fixed to the camera that takes the picture: x is right, y is up and the camera looks along -z. Its parent then does not move it.
---@field pop? boolean True makes a pop light, which replaces a toon surface's colour with its own.
---@field priority? number Where pop lights overlap, the one with the highest priority wins. Among equals, the one made last wins.
---@field spill? number|false|nil How strongly a pop light shines on pbr surfaces.
---@field key? boolean|nil Whether this is a key light, which gives a surface both its lit and its shade tone. Other lights only add light. The default is true for the first visible ordinary sun or, without one, for every lamp.
---@field shadows? boolean|nil Whether the light casts shadows. The default is true only for an ordinary sun.
---@field layers? (integer)[]|false|nil The light shines only on materials whose `light_layer` is in this list. Without a list, it shines on all of them.
---@field size? number Under `--raytrace`, the light's size softens its shadows. It is a lamp's width in metres, or a sun's in degrees.
---@field shadow_size? integer The width and height of each of the light's shadow maps, in texels.
---@field range? number How far the lamp reaches, in metres, whatever its scale.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position? ink.vector The object's position in its parent's space, in metres.
---@field rotation? ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale? ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent? ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible? boolean False hides the object and its children.

---@class (exact) ink.point_light.tween: ink.timing
---@field [string] ink.no_such_field
---@field color? (ink.colour)[]
---@field intensity? (number)[]
---@field priority? (number)[]
---@field spill? (number)[]
---@field size? (number)[]
---@field shadow_size? (integer)[]
---@field range? (number)[]
---@field position? (ink.vector)[]
---@field rotation? (ink.vector)[]
---@field scale? (ink.vector|number)[]

---A lamp that shines in all directions.
---@class (exact) ink.point_light: ink.placed
---@field color ink.colour The light's colour.
---@field intensity number Multiplies the light's colour. Below 1, a pop light fades out.
---@field space "world"|"camera" With "camera", the light is fixed to the camera that takes the picture: x is right, y is up and the camera looks along -z. Its parent then does not move it.
---@field pop boolean True makes a pop light, which replaces a toon surface's colour with its own.
---@field priority number Where pop lights overlap, the one with the highest priority wins. Among equals, the one made last wins.
---@field spill number|false|nil How strongly a pop light shines on pbr surfaces.
---@field key boolean|nil Whether this is a key light, which gives a surface both its lit and its shade tone. Other lights only add light. The default is true for the first visible ordinary sun or, without one, for every lamp.
---@field shadows boolean|nil Whether the light casts shadows. The default is true only for an ordinary sun.
---@field layers (integer)[]|false|nil The light shines only on materials whose `light_layer` is in this list. Without a list, it shines on all of them.
---@field size number Under `--raytrace`, the light's size softens its shadows. It is a lamp's width in metres, or a sun's in degrees.
---@field shadow_size integer The width and height of each of the light's shadow maps, in texels.
---@field range number How far the lamp reaches, in metres, whatever its scale.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position ink.vector The object's position in its parent's space, in metres.
---@field rotation ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible boolean False hides the object and its children.
---@field world_position ink.vector The object's position in world space. Read-only.
---@field bounds ink.bounds The world-space box around the visible parts of the object and its children. Read-only.
---@field set fun(self: ink.point_light, fields: ink.point_light.fields): ink.point_light Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.point_light, tween: ink.point_light.tween): ink.point_light Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.point_light) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.
---@field aim_highlight fun(self: ink.point_light, point: ink.vector, normal: ink.vector): ink.point_light Turns a sun, or moves a lamp around the point, so that its highlight lands on a point with the given normal. `ink.pick` returns such a point and normal.

---@class (exact) ink.spot_light.fields
---@field [string] ink.no_such_field
---@field color? ink.colour The light's colour.
---@field intensity? number Multiplies the light's colour. Below 1, a pop light fades out.
---@field space? "world"|"camera" With "camera", the light is fixed to the camera that takes the picture: x is right, y is up and the camera looks along -z. Its parent then does not move it.
---@field pop? boolean True makes a pop light, which replaces a toon surface's colour with its own.
---@field priority? number Where pop lights overlap, the one with the highest priority wins. Among equals, the one made last wins.
---@field spill? number|false|nil How strongly a pop light shines on pbr surfaces.
---@field key? boolean|nil Whether this is a key light, which gives a surface both its lit and its shade tone. Other lights only add light. The default is true for the first visible ordinary sun or, without one, for every lamp.
---@field shadows? boolean|nil Whether the light casts shadows. The default is true only for an ordinary sun.
---@field layers? (integer)[]|false|nil The light shines only on materials whose `light_layer` is in this list. Without a list, it shines on all of them.
---@field size? number Under `--raytrace`, the light's size softens its shadows. It is a lamp's width in metres, or a sun's in degrees.
---@field shadow_size? integer The width and height of each of the light's shadow maps, in texels.
---@field range? number How far the lamp reaches, in metres, whatever its scale.
---@field direction? ink.vector The direction in which the light travels. It rotates with the light and its parents.
---@field angle? number The angle from the cone's axis to its edge, in degrees.
---@field softness? number The fraction of `angle` over which the light falls off.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position? ink.vector The object's position in its parent's space, in metres.
---@field rotation? ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale? ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent? ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible? boolean False hides the object and its children.

---@class (exact) ink.spot_light.tween: ink.timing
---@field [string] ink.no_such_field
---@field color? (ink.colour)[]
---@field intensity? (number)[]
---@field priority? (number)[]
---@field spill? (number)[]
---@field size? (number)[]
---@field shadow_size? (integer)[]
---@field range? (number)[]
---@field direction? (ink.vector)[]
---@field angle? (number)[]
---@field softness? (number)[]
---@field position? (ink.vector)[]
---@field rotation? (ink.vector)[]
---@field scale? (ink.vector|number)[]

---A lamp that shines in a cone.
---@class (exact) ink.spot_light: ink.placed
---@field color ink.colour The light's colour.
---@field intensity number Multiplies the light's colour. Below 1, a pop light fades out.
---@field space "world"|"camera" With "camera", the light is fixed to the camera that takes the picture: x is right, y is up and the camera looks along -z. Its parent then does not move it.
---@field pop boolean True makes a pop light, which replaces a toon surface's colour with its own.
---@field priority number Where pop lights overlap, the one with the highest priority wins. Among equals, the one made last wins.
---@field spill number|false|nil How strongly a pop light shines on pbr surfaces.
---@field key boolean|nil Whether this is a key light, which gives a surface both its lit and its shade tone. Other lights only add light. The default is true for the first visible ordinary sun or, without one, for every lamp.
---@field shadows boolean|nil Whether the light casts shadows. The default is true only for an ordinary sun.
---@field layers (integer)[]|false|nil The light shines only on materials whose `light_layer` is in this list. Without a list, it shines on all of them.
---@field size number Under `--raytrace`, the light's size softens its shadows. It is a lamp's width in metres, or a sun's in degrees.
---@field shadow_size integer The width and height of each of the light's shadow maps, in texels.
---@field range number How far the lamp reaches, in metres, whatever its scale.
---@field direction ink.vector The direction in which the light travels. It rotates with the light and its parents.
---@field angle number The angle from the cone's axis to its edge, in degrees.
---@field softness number The fraction of `angle` over which the light falls off.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position ink.vector The object's position in its parent's space, in metres.
---@field rotation ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible boolean False hides the object and its children.
---@field world_position ink.vector The object's position in world space. Read-only.
---@field bounds ink.bounds The world-space box around the visible parts of the object and its children. Read-only.
---@field set fun(self: ink.spot_light, fields: ink.spot_light.fields): ink.spot_light Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.spot_light, tween: ink.spot_light.tween): ink.spot_light Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.spot_light) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.
---@field aim_highlight fun(self: ink.spot_light, point: ink.vector, normal: ink.vector): ink.spot_light Turns a sun, or moves a lamp around the point, so that its highlight lands on a point with the given normal. `ink.pick` returns such a point and normal.

---@class (exact) ink.shade_edit.fields
---@field [string] ink.no_such_field
---@field shift? number The amount added to the `shift` of toon surfaces at the edit's centre. Where that passes 0.25, cast shadows lift too.
---@field radius? number The radius of the edit's sphere, in metres. `scale` makes it an ellipsoid.
---@field softness? number The fraction of the radius over which the edit fades out.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position? ink.vector The object's position in its parent's space, in metres.
---@field rotation? ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale? ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent? ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible? boolean False hides the object and its children.

---@class (exact) ink.shade_edit.tween: ink.timing
---@field [string] ink.no_such_field
---@field shift? (number)[]
---@field radius? (number)[]
---@field softness? (number)[]
---@field position? (ink.vector)[]
---@field rotation? (ink.vector)[]
---@field scale? (ink.vector|number)[]

---A soft sphere that pushes the toon surfaces inside it towards light or shade, whatever the lights do.
---@class (exact) ink.shade_edit: ink.placed
---@field shift number The amount added to the `shift` of toon surfaces at the edit's centre. Where that passes 0.25, cast shadows lift too.
---@field radius number The radius of the edit's sphere, in metres. `scale` makes it an ellipsoid.
---@field softness number The fraction of the radius over which the edit fades out.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position ink.vector The object's position in its parent's space, in metres.
---@field rotation ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible boolean False hides the object and its children.
---@field world_position ink.vector The object's position in world space. Read-only.
---@field bounds ink.bounds The world-space box around the visible parts of the object and its children. Read-only.
---@field set fun(self: ink.shade_edit, fields: ink.shade_edit.fields): ink.shade_edit Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.shade_edit, tween: ink.shade_edit.tween): ink.shade_edit Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.shade_edit) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.

---@class (exact) ink.sprite.fields
---@field [string] ink.no_such_field
---@field size? ink.vector|number The size in metres: one number, or a width and a height. For a trail this is the ribbon's width.
---@field shape? "square"|"disc"|"glow"|"ring"|"star"|false|nil The shape that is cut out. The default is a disc, or the whole square if there is a texture.
---@field texture? string|ink.image_file|ink.buffer|ink.image|false|nil A texture that multiplies `color`, including its alpha.
---@field color? ink.colour The colour, whose alpha is the opacity.
---@field intensity? number Multiplies the colour. Above 1 the result blooms.
---@field additive? boolean True blends additively: the colour is added to what lies behind, and hides nothing.
---@field columns? integer The number of columns when `texture` is a flipbook. Its cells are read from left to right, then from top to bottom.
---@field rows? integer The number of rows in the flipbook.
---@field frame? integer The cell that the flipbook starts on. Numbers past the last cell wrap around.
---@field fps? number The flipbook's speed in cells a second, counted from when the sprite or the particle was made. With 0, a particle plays the flipbook once over its life.
---@field face_camera? boolean True makes the sprite a billboard, and only the roll of its rotation then counts. False lays it in its own XY plane.
---@field layer? integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position? ink.vector The object's position in its parent's space, in metres.
---@field rotation? ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale? ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent? ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible? boolean False hides the object and its children.

---@class (exact) ink.sprite.tween: ink.timing
---@field [string] ink.no_such_field
---@field size? (ink.vector|number)[]
---@field color? (ink.colour)[]
---@field intensity? (number)[]
---@field columns? (integer)[]
---@field rows? (integer)[]
---@field frame? (integer)[]
---@field fps? (number)[]
---@field position? (ink.vector)[]
---@field rotation? (ink.vector)[]
---@field scale? (ink.vector|number)[]

---A flat, unlit shape, picture or flipbook.
---@class (exact) ink.sprite: ink.placed
---@field size ink.vector|number The size in metres: one number, or a width and a height. For a trail this is the ribbon's width.
---@field shape "square"|"disc"|"glow"|"ring"|"star"|false|nil The shape that is cut out. The default is a disc, or the whole square if there is a texture.
---@field texture string|ink.image_file|ink.buffer|ink.image|false|nil A texture that multiplies `color`, including its alpha.
---@field color ink.colour The colour, whose alpha is the opacity.
---@field intensity number Multiplies the colour. Above 1 the result blooms.
---@field additive boolean True blends additively: the colour is added to what lies behind, and hides nothing.
---@field columns integer The number of columns when `texture` is a flipbook. Its cells are read from left to right, then from top to bottom.
---@field rows integer The number of rows in the flipbook.
---@field frame integer The cell that the flipbook starts on. Numbers past the last cell wrap around.
---@field fps number The flipbook's speed in cells a second, counted from when the sprite or the particle was made. With 0, a particle plays the flipbook once over its life.
---@field face_camera boolean True makes the sprite a billboard, and only the roll of its rotation then counts. False lays it in its own XY plane.
---@field layer integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position ink.vector The object's position in its parent's space, in metres.
---@field rotation ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible boolean False hides the object and its children.
---@field world_position ink.vector The object's position in world space. Read-only.
---@field bounds ink.bounds The world-space box around the visible parts of the object and its children. Read-only.
---@field set fun(self: ink.sprite, fields: ink.sprite.fields): ink.sprite Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.sprite, tween: ink.sprite.tween): ink.sprite Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.sprite) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.

---@class (exact) ink.particles.fields
---@field [string] ink.no_such_field
---@field size? ink.vector|number The size in metres: one number, or a width and a height. For a trail this is the ribbon's width.
---@field shape? "square"|"disc"|"glow"|"ring"|"star"|false|nil The shape that is cut out. The default is a disc, or the whole square if there is a texture.
---@field texture? string|ink.image_file|ink.buffer|ink.image|false|nil A texture that multiplies `color`, including its alpha.
---@field color? ink.colour The colour, whose alpha is the opacity.
---@field intensity? number Multiplies the colour. Above 1 the result blooms.
---@field additive? boolean True blends additively: the colour is added to what lies behind, and hides nothing.
---@field columns? integer The number of columns when `texture` is a flipbook. Its cells are read from left to right, then from top to bottom.
---@field rows? integer The number of rows in the flipbook.
---@field frame? integer The cell that the flipbook starts on. Numbers past the last cell wrap around.
---@field fps? number The flipbook's speed in cells a second, counted from when the sprite or the particle was made. With 0, a particle plays the flipbook once over its life.
---@field life? number How many seconds a particle, or a segment of a trail, lasts.
---@field end_color? ink.colour|false|nil The colour at the end of `life`. Without it, `color` is kept.
---@field end_scale? number The factor that the size has been multiplied by at the end of `life`.
---@field rate? number The number of particles emitted each second. With 0, only `:emit` makes particles.
---@field prewarm? boolean True starts the emitter as if it had been running already.
---@field area? ink.vector|number The size of the centred box that particles start in, in metres.
---@field direction? ink.vector The direction in which particles are emitted. It rotates with the emitter and its parents.
---@field spread? number The largest angle between a particle's direction and `direction`, in degrees.
---@field speed? number The particles' initial speed, in metres a second.
---@field gravity? ink.vector The particles' acceleration, in world space.
---@field drag? number How quickly particles slow down: their speed falls by a factor of e in 1 / drag seconds.
---@field spin? number The fastest that a particle spins, in degrees a second. Above 0, each particle also starts at a random angle.
---@field stretch? number Stretches each particle along its velocity, by the distance that it travels in this many seconds.
---@field variety? number The largest fraction that is randomly taken off each particle's life, speed and size.
---@field seed? integer Emitters with the same seed make the same random choices. Without one, the first emitter has 0 and each later one has its own.
---@field layer? integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position? ink.vector The object's position in its parent's space, in metres.
---@field rotation? ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale? ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent? ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible? boolean False hides the object and its children.

---@class (exact) ink.particles.tween: ink.timing
---@field [string] ink.no_such_field
---@field size? (ink.vector|number)[]
---@field color? (ink.colour)[]
---@field intensity? (number)[]
---@field columns? (integer)[]
---@field rows? (integer)[]
---@field frame? (integer)[]
---@field fps? (number)[]
---@field life? (number)[]
---@field end_color? (ink.colour)[]
---@field end_scale? (number)[]
---@field rate? (number)[]
---@field area? (ink.vector|number)[]
---@field direction? (ink.vector)[]
---@field spread? (number)[]
---@field speed? (number)[]
---@field gravity? (ink.vector)[]
---@field drag? (number)[]
---@field spin? (number)[]
---@field stretch? (number)[]
---@field variety? (number)[]
---@field seed? (integer)[]
---@field position? (ink.vector)[]
---@field rotation? (ink.vector)[]
---@field scale? (ink.vector|number)[]

---An emitter of sprites that fly on through the world. Hiding the emitter clears them.
---@class (exact) ink.particles: ink.placed
---@field size ink.vector|number The size in metres: one number, or a width and a height. For a trail this is the ribbon's width.
---@field shape "square"|"disc"|"glow"|"ring"|"star"|false|nil The shape that is cut out. The default is a disc, or the whole square if there is a texture.
---@field texture string|ink.image_file|ink.buffer|ink.image|false|nil A texture that multiplies `color`, including its alpha.
---@field color ink.colour The colour, whose alpha is the opacity.
---@field intensity number Multiplies the colour. Above 1 the result blooms.
---@field additive boolean True blends additively: the colour is added to what lies behind, and hides nothing.
---@field columns integer The number of columns when `texture` is a flipbook. Its cells are read from left to right, then from top to bottom.
---@field rows integer The number of rows in the flipbook.
---@field frame integer The cell that the flipbook starts on. Numbers past the last cell wrap around.
---@field fps number The flipbook's speed in cells a second, counted from when the sprite or the particle was made. With 0, a particle plays the flipbook once over its life.
---@field life number How many seconds a particle, or a segment of a trail, lasts.
---@field end_color ink.colour|false|nil The colour at the end of `life`. Without it, `color` is kept.
---@field end_scale number The factor that the size has been multiplied by at the end of `life`.
---@field rate number The number of particles emitted each second. With 0, only `:emit` makes particles.
---@field prewarm boolean True starts the emitter as if it had been running already.
---@field area ink.vector|number The size of the centred box that particles start in, in metres.
---@field direction ink.vector The direction in which particles are emitted. It rotates with the emitter and its parents.
---@field spread number The largest angle between a particle's direction and `direction`, in degrees.
---@field speed number The particles' initial speed, in metres a second.
---@field gravity ink.vector The particles' acceleration, in world space.
---@field drag number How quickly particles slow down: their speed falls by a factor of e in 1 / drag seconds.
---@field spin number The fastest that a particle spins, in degrees a second. Above 0, each particle also starts at a random angle.
---@field stretch number Stretches each particle along its velocity, by the distance that it travels in this many seconds.
---@field variety number The largest fraction that is randomly taken off each particle's life, speed and size.
---@field seed integer Emitters with the same seed make the same random choices. Without one, the first emitter has 0 and each later one has its own.
---@field layer integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position ink.vector The object's position in its parent's space, in metres.
---@field rotation ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible boolean False hides the object and its children.
---@field world_position ink.vector The object's position in world space. Read-only.
---@field bounds ink.bounds The world-space box around the visible parts of the object and its children. Read-only.
---@field set fun(self: ink.particles, fields: ink.particles.fields): ink.particles Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.particles, tween: ink.particles.tween): ink.particles Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.particles) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.
---@field emit fun(self: ink.particles, count: integer): ink.particles Emits `count` particles at once.

---@class (exact) ink.trail.fields
---@field [string] ink.no_such_field
---@field size? ink.vector|number The size in metres: one number, or a width and a height. For a trail this is the ribbon's width.
---@field shape? "square"|"disc"|"glow"|"ring"|"star"|false|nil The shape that is cut out. The default is a disc, or the whole square if there is a texture.
---@field texture? string|ink.image_file|ink.buffer|ink.image|false|nil A texture that multiplies `color`, including its alpha.
---@field color? ink.colour The colour, whose alpha is the opacity.
---@field intensity? number Multiplies the colour. Above 1 the result blooms.
---@field additive? boolean True blends additively: the colour is added to what lies behind, and hides nothing.
---@field life? number How many seconds a particle, or a segment of a trail, lasts.
---@field end_color? ink.colour|false|nil The colour at the end of `life`. Without it, `color` is kept.
---@field end_scale? number The factor that the size has been multiplied by at the end of `life`.
---@field layer? integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name? string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position? ink.vector The object's position in its parent's space, in metres.
---@field rotation? ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale? ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent? ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible? boolean False hides the object and its children.

---@class (exact) ink.trail.tween: ink.timing
---@field [string] ink.no_such_field
---@field size? (ink.vector|number)[]
---@field color? (ink.colour)[]
---@field intensity? (number)[]
---@field life? (number)[]
---@field end_color? (ink.colour)[]
---@field end_scale? (number)[]
---@field position? (ink.vector)[]
---@field rotation? (ink.vector)[]
---@field scale? (ink.vector|number)[]

---A ribbon along the path that the object has travelled. Hiding the trail clears it.
---@class (exact) ink.trail: ink.placed
---@field size ink.vector|number The size in metres: one number, or a width and a height. For a trail this is the ribbon's width.
---@field shape "square"|"disc"|"glow"|"ring"|"star"|false|nil The shape that is cut out. The default is a disc, or the whole square if there is a texture.
---@field texture string|ink.image_file|ink.buffer|ink.image|false|nil A texture that multiplies `color`, including its alpha.
---@field color ink.colour The colour, whose alpha is the opacity.
---@field intensity number Multiplies the colour. Above 1 the result blooms.
---@field additive boolean True blends additively: the colour is added to what lies behind, and hides nothing.
---@field life number How many seconds a particle, or a segment of a trail, lasts.
---@field end_color ink.colour|false|nil The colour at the end of `life`. Without it, `color` is kept.
---@field end_scale number The factor that the size has been multiplied by at the end of `life`.
---@field layer integer|false|nil The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.
---@field name string|false|nil What the inspector and `ink.find` call it. A model and its parts start with their file's names.
---@field position ink.vector The object's position in its parent's space, in metres.
---@field rotation ink.vector The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).
---@field scale ink.vector|number Scales the object and its children. A negative scale mirrors them.
---@field parent ink.placed|false|nil The object's parent. An object moves with its parent, and is hidden and destroyed with it.
---@field visible boolean False hides the object and its children.
---@field world_position ink.vector The object's position in world space. Read-only.
---@field bounds ink.bounds The world-space box around the visible parts of the object and its children. Read-only.
---@field set fun(self: ink.trail, fields: ink.trail.fields): ink.trail Assigns several fields at once: all of them, or none if one is wrong.
---@field animate fun(self: ink.trail, tween: ink.trail.tween): ink.trail Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.
---@field destroy fun(self: ink.trail) Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.

---@class ink
---@field args table<string, any> The values of `--set key=value`.
---@field update? fun(dt: number, t: number) If the script defines this function, it is called on each step with the step's length and the time at the step's end, in seconds.
local ink = {}

---Settings for the whole picture. Each call changes only the fields that it names.
---@param fields? ink.scene.fields
---@return ink.scene
function ink.scene(fields) end

---A set of curves that turn light into bands. Curves that it leaves out come from the scene's set, and then from the built-in one.
---@param fields? ink.curves.fields
---@return ink.curves
function ink.curves(fields) end

---A material describes how a surface looks.
---@param fields? ink.material.fields
---@return ink.material
function ink.material(fields) end

---A full-screen shader of your own, named first: `ink.effect { "tint.frag", amount = 0.5 }`. Its other fields, and any name that the shader uses without declaring it, are the shader's parameters.
---@param fields? ink.effect.fields
---@return ink.effect
function ink.effect(fields) end

---A compute shader of your own, named first: `ink.compute { "flock.comp", output = birds }`. It takes parameters as an effect does.
---@param fields? ink.compute.fields
---@return ink.compute
function ink.compute(fields) end

---An image or an array that passes and cameras write, and that any shader can read.
---@param fields? ink.buffer.fields
---@return ink.buffer
function ink.buffer(fields) end

---An image that the script makes, changes or loads as data: `ink.image { "height.png", linear = true }`.
---@param fields? ink.image.fields
---@return ink.image
function ink.image(fields) end

---Text over the finished picture: `ink.text { "Round 1" }`.
---@param fields? ink.text.fields
---@return ink.text
function ink.text(fields) end

---A text that shows the subtitles of an SRT file, each at its film time: `ink.subtitles { "film.srt" }`.
---@param fields? ink.subtitles.fields
---@return ink.subtitles
function ink.subtitles(fields) end

---A rectangle or an image over the finished picture: `ink.panel { "logo.png" }`.
---@param fields? ink.panel.fields
---@return ink.panel
function ink.panel(fields) end

---Plays a sound from now on, in the window and in a film: `ink.sound { "hit.wav" }`. Destroying it stops it.
---@param fields? ink.sound.fields
---@return ink.sound
function ink.sound(fields) end

---A camera. The newest visible one with no `output` or `viewport` is active.
---@param fields? ink.camera.fields
---@return ink.camera
function ink.camera(fields) end

---An empty node that other objects can have as their parent. A model's nodes are groups.
---@param fields? ink.group.fields
---@return ink.group
function ink.group(fields) end

---A glTF, GLB, VRM, PMX, PMD, FBX, OBJ, STL or PLY file, or a zip archive that holds one, named first: `ink.model { "hero.glb" }`.
---@param fields? ink.model.fields
---@return ink.model
function ink.model(fields) end

---A rectangle in XZ that faces +Y.
---@param fields? ink.plane.fields
---@return ink.plane
function ink.plane(fields) end

---A centred box.
---@param fields? ink.box.fields
---@return ink.box
function ink.box(fields) end

---A centred sphere.
---@param fields? ink.sphere.fields
---@return ink.sphere
function ink.sphere(fields) end

---A centred capsule along Y.
---@param fields? ink.capsule.fields
---@return ink.capsule
function ink.capsule(fields) end

---A centred cylinder or cone along Y.
---@param fields? ink.cylinder.fields
---@return ink.cylinder
function ink.cylinder(fields) end

---A ring around Y.
---@param fields? ink.torus.fields
---@return ink.torus
function ink.torus(fields) end

---Triangles of your own, anticlockwise seen from the front.
---@param fields? ink.mesh.fields
---@return ink.mesh
function ink.mesh(fields) end

---A directional light, which shines from infinitely far away.
---@param fields? ink.sun.fields
---@return ink.sun
function ink.sun(fields) end

---A lamp that shines in all directions.
---@param fields? ink.point_light.fields
---@return ink.point_light
function ink.point_light(fields) end

---A lamp that shines in a cone.
---@param fields? ink.spot_light.fields
---@return ink.spot_light
function ink.spot_light(fields) end

---A soft sphere that pushes the toon surfaces inside it towards light or shade, whatever the lights do.
---@param fields? ink.shade_edit.fields
---@return ink.shade_edit
function ink.shade_edit(fields) end

---A flat, unlit shape, picture or flipbook.
---@param fields? ink.sprite.fields
---@return ink.sprite
function ink.sprite(fields) end

---An emitter of sprites that fly on through the world. Hiding the emitter clears them.
---@param fields? ink.particles.fields
---@return ink.particles
function ink.particles(fields) end

---A ribbon along the path that the object has travelled. Hiding the trail clears it.
---@param fields? ink.trail.fields
---@return ink.trail
function ink.trail(fields) end

---Returns the table, with the data that it held before a reload in place of these defaults.
---@generic T: table
---@param defaults T
---@return T
function ink.keep(defaults) end

---Gives the scene a look's sky, lights and post-processing, in place of those of any earlier call. Returns the lights by name, such as `key` and `rim`. Models take their own `look`.
---@param look string|ink.look
---@return ink.lighting_rig
function ink.look(look) end

---Returns the object that the script gave this `name`, or nil. Where no object has it, a kind such as "sphere" finds the objects of that kind. `index` chooses among several, from 1 in the order made.
---@param name string
---@param index integer?
---@return any
function ink.find(name, index) end

---Calls the function and returns its results. `inkpop bench` lists its time under the name, and shows it in the timeline.
---@param name string
---@param work fun(): any
---@return any
function ink.zone(name, work) end

---Returns a curve set with `count` even tones from `shade` to `color`. Cast shadows take the darkest tone, or with `extra_shadow` a still darker one of their own.
---@param count integer
---@param options { extra_shadow: boolean? }?
---@return ink.curves
function ink.tones(count, options) end

---Names actions. Each is a key such as "space", "ctrl+s" or "mouse_left", a list of keys, or an axis with `negative` and `positive` keys.
---@param actions table<string, ink.keys|{ negative: ink.keys?, positive: ink.keys? }>
function ink.bind(actions) end

---Calls the handler each time that the action is pressed, or its wheel or mouse moves.
---@param action string
---@param handler fun(value: number)
function ink.on(action, handler) end

---Calls the handler each time that one of the action's keys is let go.
---@param action string
---@param handler fun(value: number)
function ink.on_release(action, handler) end

---Returns whether one of the action's keys is down.
---@param action string
---@return boolean
function ink.held(action) end

---Returns the axis's value: -1 for a negative key, 1 for a positive one, and 0 for both or neither. The wheel and the mouse add how far they moved in this step.
---@param action string
---@return number
function ink.axis(action) end

---Returns the cursor's x and y, from 0 at the picture's top left to 1 at its bottom right, or nil when the cursor is outside the window.
---@return number? x, number? y
function ink.cursor() end

---Returns the shape or model under the cursor, or at x and y, followed by the point and the normal in world space and the model's node. Returns nil over the background.
---@param x number?
---@param y number?
---@return ink.picked? object, ink.vec3 point, ink.vec3 normal, ink.picked node
function ink.pick(x, y) end

---Calls the function once, that many seconds from now. On the "film" clock, this and the other timers go on through a hit-stop. The result has `:cancel()`.
---@param seconds number
---@param callback fun()
---@param clock? "scene"|"film"
---@return ink.timer
function ink.after(seconds, callback, clock) end

---Calls the function each time that many seconds have passed, and at most once a step. The result has `:cancel()`.
---@param seconds number
---@param callback fun()
---@param clock? "scene"|"film"
---@return ink.timer
function ink.every(seconds, callback, clock) end

---Runs the function now, as a coroutine that may `ink.wait`. The result has `:cancel()`.
---@param body function
---@param ... any
---@return ink.timer
function ink.spawn(body, ...) end

---Pauses a coroutine, a timer's callback or a handler for that long, or else until the next step.
---@param seconds number?
---@param clock? "scene"|"film"
function ink.wait(seconds, clock) end

---Gives a film its shots, in order. Each has a `camera` and `seconds`, and may have a `name`, a `dissolve` and a `setup` function.
---@param shots ink.shot[]
function ink.shots(shots) end

---Stops the scene's time for that long: clips, tweens, timers and particles. `ink.update` goes on with a `dt` of 0, and input, shakes, sounds and shots go on too.
---@param seconds number
function ink.hit_stop(seconds) end

---Assigns one field of each object, from a list with a value for each. Vectors and colours may be one flat list, with three numbers for each.
---@param objects table[]
---@param field string
---@param values any[]
function ink.set_all(objects, field, values) end

---Returns a list with the value of one field for each object.
---@param objects table[]
---@param field string
---@return any[]
function ink.get_all(objects, field) end

---Returns an immutable vector. It has + - * /, the fields x, y and z, and `:length()`, `:normalized()`, `:distance(v)`, `:dot(v)` and `:cross(v)`.
---@param x number
---@param y number
---@param z number
---@return ink.vec3
function ink.vec3(x, y, z) end

---Returns a rotation, made from angles as in the `rotation` field or from an axis and degrees. It has `*` with a rotation or a vector, `:inverse()` and `:angles()`.
---@param angles_or_axis ink.vector
---@param degrees number?
---@return ink.quat
function ink.quat(angles_or_axis, degrees) end

---Returns the rotation that points +Z, a model's front, along the direction and keeps the model upright.
---@param direction ink.vector
---@return ink.quat
function ink.facing(direction) end

---Converts a colour in any notation to a value with the fields r, g, b and a.
---@param color ink.colour
---@return ink.rgba
function ink.color(color) end

---Returns a colour from hue, saturation and value. The hue is in degrees and wraps around; the other arguments are clamped to 0..1.
---@param hue number
---@param saturation number
---@param value number
---@param alpha number?
---@return ink.rgba
function ink.hsv(hue, saturation, value, alpha) end

---Returns a colour's hue in degrees, its saturation, its value and its alpha.
---@param color ink.colour
---@return number hue, number saturation, number value, number alpha
function ink.to_hsv(color) end

---Interpolates between two numbers, vectors, colours (in linear light) or rotations (by the shorter arc).
---@param from any
---@param to any
---@param amount number
---@return any
function ink.mix(from, to, amount) end

---Returns smooth noise from -1 to 1, with features about a unit wide. It is the same in every run.
---@param x number
---@param y number?
---@param z number?
---@return number
function ink.noise(x, y, z) end

---Makes a shader's parameter an `int`. A list of 2 to 4 makes it an `ivec2` to `ivec4`, and a longer one an array.
---@param value integer|integer[]
---@return ink.typed
function ink.int(value) end

---Makes a shader's parameter a `mat2`, `mat3` or `mat4`, from a list of its columns.
---@param columns ink.vector[]
---@return ink.typed
function ink.matrix(columns) end

---Makes a shader's parameter an array, even where the list is short enough to be a vector.
---@param items any[]
---@return ink.typed
function ink.array(items) end

return ink
