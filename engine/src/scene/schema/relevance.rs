//! Which fields have no effect while other fields are as they are, and why.

use crate::asset::{AlphaMode, Map, Material, Shading};
use crate::color::Color;
use crate::scene::{BodyKind, Kind, Object, Scene, Settings, SettingsTable};

/// Field names with spaces between them, when they have no effect, and the reason. A name that ends
/// in `*` stands for all that start so.
type Rule<T> = (&'static str, fn(&T) -> bool, &'static str);

fn is_black(color: Color) -> bool {
    color.0[..3] == [0.0; 3]
}

fn lacks(material: &Material, map: Map) -> bool {
    material.map(map).is_none()
}

#[rustfmt::skip]
const MATERIAL: &[Rule<Material>] = &[
    ("shade auto_shade shade_texture shift* pop bright_* peak_* tone_mask pattern* highlight* shininess rim* matcap* hair_band* simplify",
        |material| material.shading != Shading::Toon && material.glass + material.reflection + material.mirror == 0.0, "`shading` is not \"toon\""),
    ("metallic roughness", |material| material.shading != Shading::Pbr, "`shading` is not \"pbr\""),
    ("glass reflection mirror receive_shadows light_layer", |material| !material.is_lit(), "`shading` is \"unlit\""),
    ("auto_shade", |material| material.shade.is_some() || !lacks(material, Map::Shade), "`shade` or `shade_texture` takes its place"),
    ("emission_strength emission_texture", |material| is_black(material.emission), "`emission` is black"),
    ("hue_texture", |material| material.hue_shift == 0.0, "`hue_shift` is 0"),
    ("shift_strength", |material| lacks(material, Map::Shift) && material.shift_vertex_color.is_none(), "there is no `shift_texture` or `shift_vertex_color`"),
    ("bright_threshold", |material| material.bright_tone.is_none(), "there is no `bright_tone`"),
    ("peak_threshold", |material| material.peak_tone.is_none(), "there is no `peak_tone`"),
    ("tone_mask", |material| material.bright_tone.or(material.peak_tone).is_none(), "there is no `bright_tone` or `peak_tone`"),
    ("pattern_*", |material| lacks(material, Map::Pattern), "there is no `pattern`"),
    ("shininess highlight_*", |material| is_black(material.highlight()), "`highlight` is black"),
    ("shininess", |material| material.highlight_size.is_some(), "`highlight_size` takes its place"),
    ("rim_power rim_lift rim_softness rim_width rim_mode", |material| is_black(material.rim), "`rim` is black"),
    ("rim_*", |material| is_black(material.rim) && is_black(material.hair_band) && lacks(material, Map::Matcap), "`rim` and `hair_band` are black, and there is no `matcap`"),
    ("matcap_color", |material| lacks(material, Map::Matcap), "there is no `matcap`"),
    ("sphere_mode", |material| lacks(material, Map::Sphere), "there is no `sphere_texture`"),
    ("normal_strength", |material| lacks(material, Map::Normal), "there is no `normal_texture`"),
    ("uv_scroll uv_spin", |material| material.maps.iter().all(Option::is_none), "there is no texture"),
    ("alpha_cutoff", |material| material.alpha_mode != AlphaMode::Mask, "`alpha_mode` is not \"mask\""),
    ("alpha_scale", |material| material.alpha_mode != AlphaMode::Blend, "`alpha_mode` is not \"blend\""),
    ("ior thickness absorption* fresnel*", |material| material.glass == 0.0, "`glass` is 0"),
    ("outline_* silhouette_brush crease_brush border_brush intersection_brush hull*", |material| !material.outline, "`outline` is off"),
    ("hull_*", |material| material.hull == 0.0, "`hull` is 0"),
    ("round_center", |material| material.round_normals == 0.0, "`round_normals` is 0"),
    ("hair_band_*", |material| is_black(material.hair_band), "`hair_band` is black"),
    ("show_through_depth", |material| material.show_through == 0.0, "`show_through` is 0"),
];

#[rustfmt::skip]
const SCENE: &[Rule<Settings>] = &[
    ("occlusion_radius", |scene| scene.occlusion == 0.0, "`occlusion` is 0"),
    ("fog_*", |scene| scene.fog.is_none(), "there is no `fog`"),
    ("grade_amount", |scene| scene.grade.is_none(), "there is no `grade`"),
    ("vignette_color", |scene| scene.vignette == 0.0, "`vignette` is 0"),
];

#[rustfmt::skip]
const OUTLINE: &[Rule<Settings>] = &[
    ("pencil pencil_spread pencil_rate pencil_grain pencil_pressure", |scene| scene.outline.brush.is_some(), "`brush` takes its place"),
    ("pencil_spread pencil_rate pencil_grain pencil_pressure", |scene| scene.outline.pencil == 0, "`pencil` is 0"),
];

#[rustfmt::skip]
const BODY: &[Rule<Option<BodyKind>>] = &[
    ("mass friction bounce", Option::is_none, "there is no `body`"),
    ("mass", |kind| *kind == Some(BodyKind::Static), "`body` is \"static\""),
    ("velocity angular_velocity", |kind| *kind != Some(BodyKind::Dynamic), "`body` is not \"dynamic\""),
    ("body_* step_height max_slope", |kind| *kind != Some(BodyKind::Character), "`body` is not \"character\""),
];

fn reason<T>(rules: &[Rule<T>], subject: &T, field: &str) -> Option<&'static str> {
    let names =
        |name: &str| name.strip_suffix('*').map_or(name == field, |start| field.starts_with(start));
    rules.iter().find(|rule| rule.1(subject) && rule.0.split(' ').any(names)).map(|rule| rule.2)
}

impl Scene {
    /// Why a field has no effect at present. None if it may have one.
    pub fn why_unused(
        &self,
        object: Object,
        field: &str,
        traces_rays: bool,
    ) -> Option<&'static str> {
        let needs_rays = matches!(
            (object.kind, field),
            (Kind::Scene, "ray_depth" | "indirect" | "indirect_bands")
                | (Kind::Scene | Kind::Material | Kind::Curves, "penumbra")
                | (Kind::Sun | Kind::PointLight | Kind::SpotLight, "size")
        );
        match object.kind {
            _ if needs_rays => (!traces_rays).then_some("it needs --raytrace"),
            Kind::Scene => reason(SCENE, &self.settings, field),
            Kind::Table(SettingsTable::Outline) => reason(OUTLINE, &self.settings, field),
            Kind::Material => self.why_unused_in_material(object, field),
            Kind::Camera if field == "fov" => {
                self.cameras.lens[self.part(object)].ortho.map(|_| "`ortho` takes its place")
            }
            Kind::Group
                if ["ik_", "aim_", "target_"].iter().any(|start| field.starts_with(start)) =>
            {
                self.check_target(object.key.row(), field)
                    .err()
                    .map(|_| "it is no bone of a model's limb")
            }
            kind if kind.is_light() => self.why_unused_in_light(self.part(object), field),
            kind if kind.can_have_body() => {
                reason(BODY, &self.bodies.kind(object.key.row()), field)
            }
            _ => None,
        }
    }

    fn why_unused_in_material(&self, material: Object, field: &str) -> Option<&'static str> {
        // A shader of the user's may read any field, and a character's pieces may differ.
        let pieces = std::iter::successors(Some(material), |&piece| self.next_piece(piece));
        let reasons = pieces.map(|piece| piece.key.row()).map(|row| {
            reason(MATERIAL, &self.materials.material[row], field)
                .filter(|_| self.materials.shader[row].file.is_none())
        });
        reasons.reduce(Option::and)?
    }

    fn why_unused_in_light(&self, light: usize, field: &str) -> Option<&'static str> {
        match field {
            "priority" | "spill" if !self.lights.pop[light] => Some("`pop` is off"),
            "shadow_size" | "cascades" if !self.casts_shadows(light) => Some("`shadows` is off"),
            "position" if self.is_sun(light) => Some("a sun shines from infinitely far away"),
            _ => None,
        }
    }
}
