//! Every field of a material, each declared once.
//!
//! ```text
//! /// The help, as the reference, the editor and the inspector show it.
//! name: RustType = default, SCRIPT_TYPE, gpu GpuType;
//! ```
//!
//! To add a field, add such a declaration under a topic, read it in GLSL as `MATERIAL(row, name)`,
//! and run `./dev reference`. `SCRIPT_TYPE` is a `scene::schema::Type`, which checks what scripts
//! assign. These options may follow it, in this order:
//!
//! | Option | Meaning |
//! |---|---|
//! | `reads method` | Scripts read `Material::method` in place of the stored value |
//! | `or_texture Map::X` | Scripts may assign an image, which goes to that map and sets the field to 1 |
//! | `gpu T` | The GPU row has the field as a `T`. A colour becomes a linear `Vec3` or `Vec4` |
//! | `gpu T = \|material\| ...` | The same, with a conversion of its own |
//!
//! A field without `gpu` is used on the CPU, or is combined with others in `render/material/rows.rs`.

/// Passes the declarations to the macro `$generate`. Three macros use them: `material_struct!` in
/// this module, `material_properties!` in `scene/schema` and `material_row!` in `render/material`.
/// Names in a declaration are resolved where that macro uses them.
macro_rules! with_material_fields {
    ($generate:ident) => { $generate! {
        "Colour and shading" {
            /// The shading model. "toon" has bands, pop lights and ink, "pbr" has smooth physically
            /// based lighting for environments, and "unlit" ignores all light.
            shading: Shading = Shading::Toon, Type::Choice(Shading::NAMES);
            /// The colour of the lit side. Its alpha is ignored; use `opacity` for transparency.
            color: Color = Color::WHITE, Type::Color;
            /// The colour of the shaded side. Without it, each texel is shaded with a darker, more
            /// saturated version of its own colour.
            shade: Option<Color> = None, Type::Optional(&Type::Color);
            /// Where there is no `shade`, the shade is each texel's lit colour, deepened and multiplied
            /// by this colour. Warm texels take a warm version of it, so that they never turn grey.
            auto_shade: Option<Color> = None, Type::Optional(&Type::Color);
            /// Whether the mesh's vertex colours tint the surface.
            vertex_colors: bool = true, Type::Bool;
            /// Rotates the hue of the lit and shade colours, in degrees: 120 turns red into green.
            hue_shift: f32 = 0.0, DEGREES, gpu f32 = |material| (material.hue_shift / 360.0).rem_euclid(1.0);
            /// The colour that the surface emits, which is added to its lighting.
            emission: Color = Color::BLACK, Type::Color;
            /// Multiplies `emission`, and can take it past 1.
            emission_strength: f32 = 1.0, Type::Number(0.0, 10_000.0);
            /// How metallic a pbr surface is.
            metallic: f32 = 0.0, UNIT;
            /// How rough a pbr surface is.
            roughness: f32 = 0.8, UNIT;
            /// How much of the scene's fog covers the surface. 0 suits a sky dome.
            fog: f32 = 1.0, UNIT;
        } textures {
            /// The base colour texture, which multiplies `color` and `shade`.
            texture: Map::Base;
            /// A texture that multiplies `shade`, in place of `texture` and the vertex colours.
            shade_texture: Map::Shade;
            /// A texture that multiplies `emission`.
            emission_texture: Map::Emission;
            /// A mask whose red channel says where `hue_shift` applies.
            hue_texture: Map::Hue;
        }

        "Light and shadow" {
            /// Moves the edge of every band. Above 0, more of the surface is lit.
            shift: f32 = 0.0, Type::Number(-1.0, 1.0);
            /// The amount that `shift_texture` adds to `shift` where the texture is white.
            shift_strength: f32 = 0.5, Type::Number(-100.0, 100.0);
            /// A channel of the vertex colours that acts as `shift_texture` does. With both, the two
            /// are multiplied.
            shift_vertex_color: Option<ColorChannel> = None, COLOR_CHANNEL;
            /// How much pop lights affect the surface: a number, or the red channel of an image.
            pop: f32 = 1.0, UNIT, or_texture Map::Pop;
            /// Whether the surface casts shadows.
            cast_shadows: bool = true, Type::Bool;
            /// Whether cast shadows fall on the surface. False keeps a face clean.
            receive_shadows: bool = true, Type::Bool;
            /// Under `--transparent`, the surface cuts a hole in what is behind it. It never has lines.
            holdout: bool = false, Type::Bool;
            /// Makes the surface a holdout on which cast shadows remain, as dark as they are on it.
            shadow_catcher: bool = false, Type::Bool;
            /// The surface's light layer. A light that lists `layers` reaches it only if this layer
            /// is among them.
            light_layer: u32 = 1, Type::Integer(1, 32);
            /// The highest saturation that ordinary and ambient light may have on the surface. 0
            /// makes those lights grey.
            tint_limit: f32 = 1.0, UNIT;
        } textures {
            /// A texture whose red channel, multiplied by `shift_strength`, is added to `shift`.
            shift_texture: Map::Shift;
        }

        "Extra tones and shadow patterns" {
            /// A tone above the lit one, shown where a key light strikes the surface most squarely.
            /// An alpha below 1 lets the lit tone through.
            bright_tone: Option<Color> = None, Type::Optional(&Type::Color), gpu Vec4 = |material| masked_tone(material, material.bright_tone);
            /// The light angle from which `bright_tone` shows.
            bright_threshold: f32 = 0.88, UNIT, gpu f32;
            /// A second extra tone, drawn over `bright_tone`.
            peak_tone: Option<Color> = None, Type::Optional(&Type::Color), gpu Vec4 = |material| masked_tone(material, material.peak_tone);
            /// The light angle from which `peak_tone` shows.
            peak_threshold: f32 = 0.97, UNIT, gpu f32;
            /// How strongly `bright_tone` and `peak_tone` show: a number, or the red channel of an
            /// image. 0 keeps them off skin.
            tone_mask: f32 = 1.0, UNIT, or_texture Map::Tones;
            /// Whether `pattern` sticks to the surface or to the screen.
            pattern_space: PatternSpace = PatternSpace::Surface, Type::Choice(PatternSpace::NAMES);
            /// The size of the pattern's texels, in pixels of a picture 1080 high.
            pattern_scale: f32 = 1.0, TEXTURE_SCALE;
            /// Rotates the pattern anticlockwise, in degrees.
            pattern_angle: f32 = 45.0, DEGREES;
            /// Scrolls the pattern, in tiles a second.
            pattern_drift: Vec2 = Vec2::ZERO, Type::Uv;
            /// The fraction of the lightest shade that the pattern covers. The coverage grows to 1
            /// in the darkest shade.
            pattern_density: f32 = 0.35, UNIT, gpu f32;
        } textures {
            /// A pattern that chooses between the lit and the shade colour in shaded areas:
            /// "strokes", "hatch", "crosshatch", "dots", or an image whose dark texels take the
            /// shade first.
            pattern: Map::Pattern;
        }

        "Highlight" {
            /// The colour of the hard specular highlight, which is added to the tone. For glass and
            /// metal the default is white.
            highlight: Option<Color> = None, Type::Color, reads highlight;
            /// The highlight's exponent. A higher value makes the highlight smaller.
            shininess: f32 = 60.0, Type::Number(0.01, 100_000.0);
            /// Sets the highlight's size in place of `shininess`: the highlight ends where N.H falls
            /// to 1 minus this value.
            highlight_size: Option<f32> = None, Type::Optional(&Type::Number(0.00001, 0.9));
            /// Moves the highlight right and up. A value of about 1 takes it to the edge of a sphere.
            highlight_offset: Vec2 = Vec2::ZERO, Type::Uv;
            /// Rotates the highlight's shape anticlockwise, in degrees.
            highlight_angle: f32 = 0.0, DEGREES;
            /// Multiplies the highlight's width and height.
            highlight_stretch: Vec2 = Vec2::ONE, Type::Uv;
            /// Pulls the highlight apart along its width and its height. It splits in two at about
            /// the square root of twice its size.
            highlight_split: Vec2 = Vec2::ZERO, Type::Uv;
            /// Squares the highlight. 1 makes a square, and more draws the corners out into a star.
            highlight_square: f32 = 0.0, Type::Number(-3.0, 3.0);
            /// Above 0, the highlight becomes pairs of streaks this many metres apart, which slide
            /// with the view. This suits window panes and blades.
            highlight_streaks: f32 = 0.0, METRES;
        } textures {}

        "Rim light and matcaps" {
            /// The colour of the rim light, which is added towards the silhouette.
            rim: Color = Color::BLACK, Type::Color, gpu Vec3;
            /// The rim's exponent. A higher value makes the rim thinner.
            rim_power: f32 = 5.0, Type::Number(0.0, 10_000.0), gpu f32 = |material| material.rim_power.max(1e-5);
            /// Above 0, the rim reaches further in from the silhouette.
            rim_lift: f32 = 0.0, Type::Number(-1.0, 1.0), gpu f32;
            /// How much the incoming light multiplies the rim and the matcap.
            rim_lighting: f32 = 1.0, UNIT, gpu f32;
            /// The softness of the rim's edge. 1 makes a gradient, and 0 a band with a hard edge.
            rim_softness: f32 = 1.0, UNIT, gpu f32;
            /// At 1, the rim, the matcap and the hair band show only on the side that a key light
            /// reaches.
            rim_lit_side: f32 = 0.0, UNIT, gpu f32;
            /// Above 0, an opaque surface's rim is a band of this width inside its silhouette, in
            /// pixels of a picture 1080 high.
            rim_width: f32 = 0.0, Type::Number(0.0, 100.0), gpu f32 = |material| material.rim_width / REFERENCE_HEIGHT;
            /// How the rim meets the surface. "add" adds `rim`, "tint" adds it in the surface's own hue,
            /// and "replace" paints over the surface, so that the rim keeps its hue on any colour.
            rim_mode: RimMode = RimMode::Add, Type::Choice(RimMode::NAMES);
            /// A colour that multiplies `matcap`.
            matcap_color: Color = Color::WHITE, Type::Color, gpu Vec3;
            /// How `sphere_texture` changes the base colour. "detail" multiplies it, and looks the
            /// texture up by UV instead of by normal.
            sphere_mode: SphereMode = SphereMode::Multiply, Type::Choice(SphereMode::NAMES);
        } textures {
            /// A texture that multiplies the rim and the matcap.
            rim_texture: Map::Rim;
            /// A picture of a lit sphere, which is looked up by the normal and added to the surface.
            matcap: Map::Matcap;
            /// MMD's sphere map: a picture of a sphere, which is looked up by the normal and changes
            /// the base colour.
            sphere_texture: Map::Sphere;
        }

        "Normals and texture animation" {
            /// Scales the tilt that `normal_texture` gives the normals.
            normal_strength: f32 = 1.0, Type::Number(-100.0, 100.0), gpu f32;
            /// Shades each triangle with a single tone.
            faceted: bool = false, Type::Bool;
            /// Scrolls the material's textures, in UV units a second.
            uv_scroll: Vec2 = Vec2::ZERO, Type::Uv;
            /// Rotates the material's textures about their centre, in degrees a second.
            uv_spin: f32 = 0.0, Type::Number(-1e6, 1e6);
        } textures {
            /// A tangent-space normal map, with green up as in glTF.
            normal_texture: Map::Normal;
        }

        "Transparency" {
            /// Below 1 the surface is blended, and its ink and its shadow fade with it.
            opacity: f32 = 1.0, UNIT, gpu f32;
            /// What the alpha of `texture` and of the vertex colours does: "opaque" ignores it,
            /// "mask" cuts holes, and "blend" blends the surface.
            alpha_mode: AlphaMode = AlphaMode::Blend, Type::Choice(AlphaMode::NAMES);
            /// The alpha below which the "mask" mode cuts a hole.
            alpha_cutoff: f32 = 0.5, UNIT, gpu f32;
            /// Multiplies the alpha of a "blend" material's texels. Above 1 it makes nearly opaque ones
            /// solid, so that ink follows the edge of a lock of hair and not the start of its fade.
            alpha_scale: f32 = 1.0, Type::Number(0.0, 100.0), gpu f32;
            /// Whether back faces are drawn.
            double_sided: bool = false, Type::Bool;
            /// False blends even the opaque texels of a "blend" material, so that they hide nothing
            /// and get no ink.
            depth_write: bool = true, Type::Bool;
            /// Blended surfaces are drawn in ascending order of this value. Among equal values, the
            /// nearer surface covers the further one at each pixel.
            draw_order: f32 = 0.0, Type::Number(-1e6, 1e6);
        } textures {}

        "Glass, metal and mirrors" {
            /// How much of the scene behind the surface shows through it, refracted and tinted by
            /// `color`.
            glass: f32 = 0.0, UNIT;
            /// The glass's index of refraction. 1 bends no light, and water has 1.33.
            ior: f32 = 1.5, Type::Number(1.0, 5.0);
            /// Makes the glass a wall this many metres thick. Without it, a closed mesh is solid
            /// and an open one has no thickness.
            thickness: Option<f32> = None, Type::Optional(&METRES);
            /// The colour that white light has after travelling `absorption_distance` inside the glass.
            absorption: Color = Color::WHITE, Type::Color;
            /// The distance over which white light takes the `absorption` colour, in metres.
            absorption_distance: f32 = 1.0, Type::Number(0.000001, 1e9);
            /// The colour of the glass where it turns away from the camera. Its alpha is how much of
            /// the glass that colour covers.
            fresnel: Color = Color([0.85, 0.95, 1.0, 0.45]), Type::Color;
            /// The number of hard steps in the `fresnel` colour. 0 makes a gradient.
            fresnel_bands: u32 = 2, Type::Integer(0, 16);
            /// Makes the surface metal. The value is how much its surroundings show in it, in the
            /// tones of its curves.
            reflection: f32 = 0.0, UNIT;
            /// How much of a flat surface is a true mirror, tinted by `color`. About 0.2 polishes
            /// a floor.
            mirror: f32 = 0.0, UNIT;
        } textures {}

        "Ink" {
            /// Whether the surface gets ink and a hull.
            outline: bool = true, Type::Bool;
            /// The colour of this material's ink, in place of the scene's.
            outline_color: Option<Color> = None, Type::Optional(&Type::Color);
            /// Moves the ink's colour towards a darker, deeper version of the surface beside the line.
            outline_tint: f32 = 0.0, UNIT;
            /// How much the light on the surface multiplies the ink's colour.
            outline_lighting: f32 = 0.0, UNIT;
            /// The width of this material's lines, in place of the scene's `width`. Inner lines keep
            /// their proportion.
            outline_width: Option<f32> = None, Type::Optional(&LINE_WIDTH);
            /// The width of this material's inner lines, in place of the scene's `inner_width`.
            outline_inner_width: Option<f32> = None, Type::Optional(&LINE_WIDTH);
            /// This material's depth test, in place of the scene's `depth`.
            outline_depth: Option<Cutoff> = None, Type::Optional(&DEPTH_TEST);
            /// This material's crease test, in place of the scene's `normal`.
            outline_normal: Option<Cutoff> = None, Type::Optional(&NORMAL_TEST);
            /// This material's colour test, in place of the scene's `base_color`.
            outline_base_color: Option<Cutoff> = None, Type::Optional(&COLOR_TEST);
            /// This material's border test, in place of the scene's `id`.
            outline_id: Option<bool> = None, Type::Optional(&Type::Bool);
            /// A name of your choice. The `id` test draws no line between materials of the same group.
            outline_group: Option<Arc<str>> = None, Type::Optional(&Type::Text);
            /// The brush that draws this material's lines as strokes, in place of the scene's. It replaces a hull too.
            outline_brush: Option<Arc<Brush>> = None, BRUSH;
            /// The brush for silhouettes and overlaps, in place of `outline_brush`.
            silhouette_brush: Option<Arc<Brush>> = None, BRUSH;
            /// The brush for creases, in place of `outline_brush`.
            crease_brush: Option<Arc<Brush>> = None, BRUSH;
            /// The brush for the borders that the `id` and `base_color` tests find, in place of `outline_brush`.
            border_brush: Option<Arc<Brush>> = None, BRUSH;
            /// The brush for the lines where one object passes into another, in place of `outline_brush`.
            intersection_brush: Option<Arc<Brush>> = None, BRUSH;
            /// The brush for lines around this material's shade and shadows, in place of the scene's.
            shade_brush: Option<Arc<Brush>> = None, BRUSH;
        } textures {
            /// A texture whose red channel multiplies the ink's width, so black removes a line.
            outline_texture: Map::Outline;
        }

        "Hull outlines" {
            /// The width of an inverted hull, which is an outline made of the mesh's own back faces.
            /// It takes the place of the ink's `depth` test.
            hull: f32 = 0.0, Type::Number(0.0, 1000.0);
            /// The unit of `hull`: pixels of a picture 1080 high, or metres that grow with the
            /// object's scale.
            hull_unit: HullUnit = HullUnit::Pixels, Type::Choice(HullUnit::NAMES);
            /// The hull's colour. Without it, the hull has the ink's colour.
            hull_color: Option<Color> = None, Type::Optional(&Type::Color);
            /// How much the lit surface's colour multiplies `hull_color`.
            hull_lighting: f32 = 0.0, UNIT;
            /// The channel of the vertex colours that multiplies the hull's width.
            hull_vertex_color: Option<ColorChannel> = None, COLOR_CHANNEL;
        } textures {
            /// A texture whose green channel multiplies the hull's width.
            hull_texture: Map::Hull;
        }

        "Faces and hair" {
            /// Gives a toon character a few large shapes of light and shade. It smooths the normals, drops
            /// small cast shadows and rounds the edges of the others. A character starts with 0.5,
            /// and its face with 1.
            simplify: f32 = 0.0, UNIT;
            /// Shades a character's face by its generated face map, and puts the jaw's shadow on its
            /// neck. Those parts start with true. `face_texture` and `round_normals` take precedence.
            face_shadow: bool = false, Type::Bool;
            /// Above 0, the surface's outline falls on its character's face, shifted along the key
            /// light by this multiple of the usual distance. A fringe starts with 1.
            fringe_shadow: f32 = 0.0, Type::Number(0.0, 5.0), gpu f32;
            /// Bends the normals towards those of a sphere around `head`, or around the object if
            /// there is no head.
            round_normals: f32 = 0.0, UNIT, gpu f32;
            /// The offset from the head, or the object, to that sphere's centre, in metres, with the
            /// model at rest.
            round_center: Vec3 = Vec3::ZERO, Type::Vector, gpu Vec3;
            /// The colour of a hard band of shine that is added around the crown of the head.
            hair_band: Color = Color::BLACK, Type::Color, gpu Vec3;
            /// The hair band's height, measured as the upward component of the normal as the camera
            /// sees it.
            hair_band_height: f32 = 0.5, Type::Number(-1.0, 1.0), gpu f32;
            /// The hair band's width, in the same measure as `hair_band_height`.
            hair_band_width: f32 = 0.12, Type::Number(0.0, 2.0), gpu f32;
            /// On a character, wraps the hair band around the head and breaks it into strands. The
            /// value is how far the strands reach out of the band. A `hair_band_height` of 0.5 is then
            /// on the highlight that is painted on the hair, if there is one.
            hair_band_strands: f32 = 0.0, Type::Number(0.0, 4.0), gpu f32;
            /// How much the hair's own hue multiplies the hair band.
            hair_band_tint: f32 = 0.0, UNIT, gpu f32;
            /// The surface's opacity where only a `veil` hides it, as for eyes and brows behind a fringe.
            show_through: f32 = 0.0, UNIT, gpu f32;
            /// How many metres behind a veil the surface may be and still show through.
            show_through_depth: f32 = 0.15, METRES, gpu f32;
            /// Lets materials with `show_through` be seen through this one.
            veil: bool = false, Type::Bool;
        } textures {
            /// A threshold map that decides where ordinary lights reach the face, in place of the normal.
            face_texture: Map::Face;
            /// A texture whose red channel moves the hair band by up to its width, to break it into
            /// strands. Mid-grey leaves the band in place.
            hair_band_texture: Map::HairBand;
        }
    }};
}

pub(crate) use with_material_fields;
