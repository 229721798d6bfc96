//! The fields of the scene, its ink, curve sets and materials.

use super::field::Choice;
use super::{Field, Property, Type, Value, property, settings_table, share_or_map};
use crate::asset::{AlphaMode, HullUnit, Map, Shading, SphereMode};
use crate::curve::Interpolation;
use crate::scene::{Kind, Lighting, Object, Outline};

pub const UNIT: Type = Type::Number(0.0, 1.0);
const CURVE_SET: Type = Type::Optional(&Type::Object(Kind::Curves));
const CURVE: Type = Type::Optional(&Type::Curve { of_colors: false });
const CHANNELS: [&str; 4] = ["r", "g", "b", "a"];
pub const IMAGE: Type = Type::Optional(&Type::Image);
const LINE_WIDTH: Type = Type::Number(0.0, Outline::WIDEST as f64);
const DEPTH_TEST: Type = Type::Cutoff { default: Outline::DEPTH_CUTOFF, most: 100.0 };
const NORMAL_TEST: Type = Type::Cutoff { default: Outline::NORMAL_CUTOFF, most: 180.0 };
const COLOR_TEST: Type = Type::Cutoff { default: Outline::COLOR_CUTOFF, most: 1.0 };

fn channel_name(channel: Option<usize>) -> Value {
    channel.map_or(Value::Nil, |channel| Value::Text(CHANNELS[channel].into()))
}

fn channel_named(name: &Value) -> Option<usize> {
    CHANNELS.iter().position(|&known| name.as_text() == Some(known))
}

#[rustfmt::skip]
pub const SCENE: &[Property] = &[
    property!("background", Type::Color, "The colour behind everything.",
        |scene, _| scene.settings.background),
    property!("ambient", Type::Color, "Light that reaches everywhere. On a toon surface it shows the shade tone.",
        |scene, _| scene.settings.ambient),
    property!("sky_light", Type::Color, "Soft light on pbr surfaces from above.",
        |scene, _| scene.settings.sky_light),
    property!("ground_light", Type::Color, "Soft light on pbr surfaces from below.",
        |scene, _| scene.settings.ground_light),
    property!("occlusion", Type::Number(0.0, 10.0), "How strongly corners and nearby objects shut ambient, sky and ground light out of pbr surfaces. 1 is natural.",
        |scene, _| scene.settings.occlusion),
    property!("occlusion_radius", Type::Number(0.0001, 1e6), "How far that reaches, in metres, up to 8% of the picture's height.",
        |scene, _| scene.settings.occlusion_radius),
    property!("fog", Type::Optional(&Type::Color), "The colour that distant things fade to. Its alpha is the most that they fade.",
        |scene, _| scene.settings.fog),
    property!("fog_start", Type::Number(-1e9, 1e9), "Where fog begins, in metres along the camera's axis.",
        |scene, _| scene.settings.fog_start),
    property!("fog_end", Type::Number(-1e9, 1e9), "Where it is thickest.",
        |scene, _| scene.settings.fog_end),
    property!("shade_tint", Type::Color, "Multiplies every toon surface's shade tone.",
        |scene, _| scene.settings.shade_tint),
    property!("bloom", Type::Number(0.0, 100.0), "How much of the light above 1, as from `emission_strength`, spreads as a glow.",
        |scene, _| scene.settings.bloom),
    property!("lighting", Type::Choice(Lighting::NAMES), "With \"strongest\" every light is a key light, so surfaces show only their authored tones.",
        |scene, _| scene.settings.lighting),
    property!("curves", CURVE_SET, "The curves for materials that leave theirs out.",
        |scene, _| scene.settings.curves, then scene.revisions.curves += 1),
    settings_table!(outline, Kind::Outline, "The ink. False removes it all; a table changes the fields that it names."),
    settings_table!(sky, Kind::Sky, "True or a table shows a sky in place of `background`."),
    property!("ray_depth", Type::Integer(1, 64), "Under `--raytrace`, how many times a ray may be bent or reflected.",
        |scene, _| scene.settings.rays.bounces),
    property!("indirect", Type::Number(0.0, 100.0), "Under `--raytrace`, multiplies the light that comes from other surfaces.",
        |scene, _| scene.settings.rays.bounce_strength),
    property!("indirect_bands", Type::Integer(0, 64), "How many steps that light takes from none to full on toon surfaces. 0 leaves it smooth.",
        |scene, _| scene.settings.rays.bounce_bands),
];

#[rustfmt::skip]
pub const OUTLINE: &[Property] = &[
    property!("color", Type::Color, "The ink's colour. Its alpha thins the ink.",
        |scene, _| scene.settings.outline.color),
    property!("width", LINE_WIDTH, "A line's whole thickness, in pixels of a picture 1080 high.",
        |scene, _| scene.settings.outline.width),
    property!("inner_width", Type::Optional(&LINE_WIDTH), "The thickness of creases, borders and shallow overlaps. Without one, `width`.",
        |scene, _| scene.settings.outline.inner_width),
    property!("fade_distance", Type::Optional(&Type::Number(0.001, 1e6)), "Beyond this many metres, lines thin in proportion to their distance.",
        |scene, _| scene.settings.outline.fade_distance),
    property!("thin_by_light", UNIT, "The share of its width that a line loses on the side that faces the key light.",
        |scene, _| scene.settings.outline.thin_by_light),
    property!("thin_by_curvature", UNIT, "The share of its width that a line loses around the slenderest forms, such as fingers and the tips of hair.",
        |scene, _| scene.settings.outline.thin_by_curvature),
    property!("depth", DEPTH_TEST, "Inks a step in depth. The cutoff is a share of the height that the picture covers at that distance.",
        |scene, _| scene.settings.outline.depth),
    property!("normal", NORMAL_TEST, "Inks a crease. The cutoff is in degrees.",
        |scene, _| scene.settings.outline.normal),
    property!("base_color", COLOR_TEST, "Inks a change of base colour. The cutoff is the largest sRGB channel's step, 0.15 for true.",
        |scene, _| scene.settings.outline.base_color),
    property!("id", Type::Bool, "Inks the border with another object or material.",
        |scene, _| scene.settings.outline.id),
];

#[rustfmt::skip]
pub const CURVES: &[Property] = &[
    property!("cel", CURVE, "From the light angle to the tone: 0 is `shade` and 1 is `color`.",
        |scene, at| scene.curve_sets.set[at.row].cel),
    property!("specular", CURVE, "From the highlight term to the highlight's strength.",
        |scene, at| scene.curve_sets.set[at.row].specular),
    property!("pop", CURVE, "From the light angle to how much a pop light replaces.",
        |scene, at| scene.curve_sets.set[at.row].pop),
    property!("band", CURVE, "From the light angle to the strength of a pop light's second band.",
        |scene, at| scene.curve_sets.set[at.row].band),
    property!("band_color", Type::Optional(&Type::Curve { of_colors: true }), "From a pop light's saturation to its band's colour and opacity.",
        |scene, at| scene.curve_sets.set[at.row].band_color),
    property!("ramp", Type::Ramp, "From the light angle to a colour that multiplies `color`, in place of `shade`. False drops an inherited one.",
        |scene, at| scene.curve_sets.set[at.row].ramp),
    property!("penumbra", CURVE, "Under `--raytrace`, from the share of a light with a `size` that is in sight to how lit a surface is.",
        |scene, at| scene.curve_sets.set[at.row].penumbra),
    property!("ease", Type::Choice(Interpolation::NAMES), "How this set's curves pass from key to key. A curve may have an `ease` of its own.",
        |scene, at| scene.curve_sets.set[at.row].ease),
];

#[rustfmt::skip]
pub const MATERIAL: &[Property] = &[
    property!("shading", Type::Choice(Shading::NAMES), "Bands, pop lights and ink; smooth light for environments; or no light at all.",
        |scene, at| scene.materials.look[at.row].shading),
    property!("color", Type::Color, "The lit tone. Its alpha is ignored: see `opacity`.",
        |scene, at| scene.materials.look[at.row].color),
    property!("shade", Type::Optional(&Type::Color), "The unlit tone. Without one, each texel gets a darker, more saturated mix of its own colour.",
        |scene, at| scene.materials.look[at.row].shade),
    property!("highlight", Type::Color, "The hard highlight's colour, added to the tone. Glass and metal start with white.",
        |scene, at| scene.materials.look[at.row].highlight, reads scene.materials.look[at.row].highlight()),
    property!("shininess", Type::Number(0.01, 100_000.0), "Higher makes the highlight smaller.",
        |scene, at| scene.materials.look[at.row].shininess),
    property!("shift", Type::Number(-1.0, 1.0), "Moves every band's edge. Above 0, more of the surface is lit.",
        |scene, at| scene.materials.look[at.row].shift),
    property!("curves", CURVE_SET, "Its own curves.",
        |scene, at| scene.materials.curves[at.row]),
    share_or_map!("pop", Map::Pop, "How much pop lights affect it: a number, or the red channel of an image.", pop),
    property!("outline", Type::Bool, "Whether it gets ink, and its hull.",
        |scene, at| scene.materials.look[at.row].outline),
    property!("outline_color", Type::Optional(&Type::Color), "Its ink's colour, in place of the scene's.",
        |scene, at| scene.materials.look[at.row].ink.color),
    property!("outline_tint", UNIT, "Moves its ink's colour towards a darker, deeper one of the surface beside the line.",
        |scene, at| scene.materials.look[at.row].ink.tint),
    property!("outline_lighting", UNIT, "How much the light on the surface multiplies its ink's colour.",
        |scene, at| scene.materials.look[at.row].ink.lighting),
    property!("outline_width", Type::Optional(&LINE_WIDTH), "In place of the scene's `width`. Its inner lines keep their proportion.",
        |scene, at| scene.materials.look[at.row].ink.width),
    property!("outline_inner_width", Type::Optional(&LINE_WIDTH), "In place of the scene's `inner_width`.",
        |scene, at| scene.materials.look[at.row].ink.inner_width),
    property!("outline_texture", IMAGE, "Its red multiplies the ink's width, so black removes a line.",
        |scene, at| scene.materials.look[at.row].maps[Map::Outline as usize]),
    property!("outline_depth", Type::Optional(&DEPTH_TEST), "In place of the scene's `depth` test.",
        |scene, at| scene.materials.look[at.row].ink.depth),
    property!("outline_normal", Type::Optional(&NORMAL_TEST), "In place of the scene's `normal` test.",
        |scene, at| scene.materials.look[at.row].ink.normal),
    property!("outline_base_color", Type::Optional(&COLOR_TEST), "In place of the scene's `base_color` test.",
        |scene, at| scene.materials.look[at.row].ink.base_color),
    property!("outline_id", Type::Optional(&Type::Bool), "In place of the scene's `id` test.",
        |scene, at| scene.materials.look[at.row].ink.id),
    property!("outline_group", Type::Optional(&Type::Text), "Any name. The `id` test draws no line between materials of one group.",
        |scene, at| scene.materials.look[at.row].ink.group),
    property!("fog", UNIT, "How much of the scene's fog it takes. 0 suits a sky.",
        |scene, at| scene.materials.look[at.row].fog),
    property!("cast_shadows", Type::Bool, "Whether it blocks light.",
        |scene, at| scene.materials.look[at.row].casts_shadows),
    property!("receive_shadows", Type::Bool, "Whether cast shadows fall on it. False keeps a face clean.",
        |scene, at| scene.materials.look[at.row].receives_shadows),
    property!("emission", Type::Color, "Light of its own, added to the rest.",
        |scene, at| scene.materials.look[at.row].emission),
    property!("emission_strength", Type::Number(0.0, 10_000.0), "Multiplies `emission`, and takes it past 1.",
        |scene, at| scene.materials.look[at.row].emission_strength),
    property!("metallic", UNIT, "For pbr.",
        |scene, at| scene.materials.look[at.row].metallic),
    property!("roughness", UNIT, "For pbr.",
        |scene, at| scene.materials.look[at.row].roughness),
    property!("opacity", UNIT, "Below 1 the surface is blended, and its ink and its shadow fade with it.",
        |scene, at| scene.materials.look[at.row].opacity),
    property!("alpha_mode", Type::Choice(AlphaMode::NAMES), "What the alpha of `texture` and of vertex colours does: nothing, cut holes, or blend.",
        |scene, at| scene.materials.look[at.row].alpha_mode),
    property!("alpha_cutoff", UNIT, "The alpha below which \"mask\" cuts a hole.",
        |scene, at| scene.materials.look[at.row].alpha_cutoff),
    property!("double_sided", Type::Bool, "Whether back faces are drawn.",
        |scene, at| scene.materials.look[at.row].double_sided),
    property!("texture", IMAGE, "Multiplies `color` and `shade`.",
        |scene, at| scene.materials.look[at.row].maps[Map::Base as usize]),
    property!("shade_texture", IMAGE, "Multiplies `shade`, in place of `texture` and vertex colours.",
        |scene, at| scene.materials.look[at.row].maps[Map::Shade as usize]),
    property!("emission_texture", IMAGE, "Multiplies `emission`.",
        |scene, at| scene.materials.look[at.row].maps[Map::Emission as usize]),
    property!("normal_texture", IMAGE, "A tangent-space normal map, with green up as in glTF.",
        |scene, at| scene.materials.look[at.row].maps[Map::Normal as usize]),
    property!("normal_strength", Type::Number(-100.0, 100.0), "Scales the normal map's tilt.",
        |scene, at| scene.materials.look[at.row].normal_strength),
    property!("vertex_colors", Type::Bool, "Whether a mesh's vertex colours tint it.",
        |scene, at| scene.materials.look[at.row].vertex_colors),
    property!("depth_write", Type::Bool, "False blends even the opaque texels of a \"blend\" material, so they hide nothing and have no ink.",
        |scene, at| scene.materials.look[at.row].depth_write),
    property!("draw_order", Type::Number(-1e6, 1e6), "Blended surfaces are drawn by ascending order. Among equals, the nearer covers the further at each pixel.",
        |scene, at| scene.materials.look[at.row].draw_order),
    property!("shift_texture", IMAGE, "Its red, times `shift_strength`, is added to `shift`.",
        |scene, at| scene.materials.look[at.row].maps[Map::Shift as usize]),
    Property {
        name: "shift_vertex_color",
        ty: Type::Optional(&Type::Choice(&CHANNELS)),
        help: "A channel of the vertex colours that counts as `shift_texture` does, and multiplies it.",
        get: |scene, at| Ok(channel_name(scene.materials.look[at.row].shift_channel)),
        set: Some(|scene, at, name| scene.materials.look[at.row].shift_channel = channel_named(&name)),
    },
    property!("shift_strength", Type::Number(-100.0, 100.0), "What `shift_texture` adds where it is white.",
        |scene, at| scene.materials.look[at.row].shift_strength),
    property!("rim", Type::Color, "Light added towards the silhouette.",
        |scene, at| scene.materials.look[at.row].rim),
    property!("rim_power", Type::Number(0.0, 10_000.0), "Higher makes the rim thinner.",
        |scene, at| scene.materials.look[at.row].rim_power),
    property!("rim_lift", Type::Number(-1.0, 1.0), "Above 0, the rim reaches further in.",
        |scene, at| scene.materials.look[at.row].rim_lift),
    property!("rim_lighting", UNIT, "How much the light that arrives multiplies the rim and the matcap.",
        |scene, at| scene.materials.look[at.row].rim_lighting),
    property!("rim_texture", IMAGE, "Multiplies the rim and the matcap.",
        |scene, at| scene.materials.look[at.row].maps[Map::Rim as usize]),
    property!("matcap", IMAGE, "A picture of a lit ball, looked up by the normal and added.",
        |scene, at| scene.materials.look[at.row].maps[Map::Matcap as usize]),
    property!("matcap_color", Type::Color, "Multiplies `matcap`.",
        |scene, at| scene.materials.look[at.row].matcap_color),
    property!("sphere_texture", IMAGE, "MMD's sphere map: a picture of a ball, looked up by the normal, that changes the base colour.",
        |scene, at| scene.materials.look[at.row].maps[Map::Sphere as usize]),
    property!("sphere_mode", Type::Choice(SphereMode::NAMES), "How it does so. \"detail\" multiplies, and goes by UVs.",
        |scene, at| scene.materials.look[at.row].sphere_mode),
    property!("uv_scroll", Type::Uv, "Moves its textures, in UV units a second.",
        |scene, at| scene.materials.look[at.row].uv_scroll),
    property!("uv_spin", Type::Number(-1e6, 1e6), "Turns its textures about their middle, in degrees a second.",
        |scene, at| scene.materials.look[at.row].uv_spin),
    property!("hull", Type::Number(0.0, 1000.0), "The width of an outline made of the mesh's own back faces. It takes the place of the ink's `depth` test.",
        |scene, at| scene.materials.look[at.row].hull.width),
    property!("hull_unit", Type::Choice(HullUnit::NAMES), "Pixels of a picture 1080 high, or metres that grow with the object's scale.",
        |scene, at| scene.materials.look[at.row].hull.unit),
    property!("hull_color", Type::Optional(&Type::Color), "Without one, the ink's colour.",
        |scene, at| scene.materials.look[at.row].hull.color),
    property!("hull_lighting", UNIT, "How much the lit surface's colour multiplies `hull_color`.",
        |scene, at| scene.materials.look[at.row].hull.lighting),
    property!("hull_texture", IMAGE, "Its green multiplies the hull's width.",
        |scene, at| scene.materials.look[at.row].maps[Map::Hull as usize]),
    Property {
        name: "hull_vertex_color",
        ty: Type::Optional(&Type::Choice(&CHANNELS)),
        help: "The channel of the vertex colours that multiplies the hull's width.",
        get: |scene, at| Ok(channel_name(scene.materials.look[at.row].hull.vertex_channel)),
        set: Some(|scene, at, value| scene.materials.look[at.row].hull.vertex_channel = channel_named(&value)),
    },
    property!("shader", Type::Optional(&Type::Shader), "Hooks of your own. In a table that names it, every field that a material lacks is one of its parameters, in place of any earlier ones.",
        |scene, at| scene.materials.custom[at.row].file, then {
            scene.materials.custom[at.row].parameters.clear();
            scene.reach_changed = true;
        }),
    property!("shader_reach", Type::Number(0.0, 1e6), "How far the shader may move a vertex, in metres. Culling and shadows allow for that much.",
        |scene, at| scene.materials.reach[at.row], then scene.reach_changed = true),
];

#[rustfmt::skip]
pub const EFFECT: &[Property] = &[
    property!("shader", Type::Shader, "The file, if it is not named first. Naming another drops the parameters.",
        |scene, at| scene.effects.custom[at.row].file, then scene.effects.custom[at.row].parameters.clear()),
    property!("visible", Type::Bool, "False skips it.",
        |scene, at| scene.effects.visible[at.row]),
];
