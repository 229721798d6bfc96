//! Materials as expressions, morphs and clips have changed them.

use std::borrow::Cow;
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3, Vec4};

use crate::asset::model::rig::MaterialChange;
use crate::asset::{AlphaMode, Map, Material, MaterialProperty};
use crate::color::Color;
use crate::scene::Scene;

/// The material in a row of the scene's table. It is copied only if something is changing it.
pub fn with_expressions(scene: &Scene, row: usize) -> Cow<'_, Material> {
    let base = &scene.materials.material[row];
    let mut changed = Cow::Borrowed(base);
    for (change, weight) in scene.material_changes(row) {
        let material = changed.to_mut();
        let moved = |now: Color, base: Color, target: Vec3| {
            Color::from_linear(
                (now.linear_rgb() + weight * (target - base.linear_rgb()))
                    .max(Vec3::ZERO)
                    .extend(1.0),
            )
        };
        let moved_some = |now: Option<Color>, base: Option<Color>, otherwise, target| {
            Some(moved(now.unwrap_or(otherwise), base.unwrap_or(otherwise), target))
        };
        match change {
            MaterialChange::Color(target) => {
                material.color = moved(material.color, base.color, target.truncate());
                if material.alpha_mode != AlphaMode::Opaque {
                    material.opacity =
                        (material.opacity + weight * (target.w - base.opacity)).clamp(0.0, 1.0);
                }
            }
            MaterialChange::Emission(target) => {
                material.emission = moved(material.emission, base.emission, target)
            }
            MaterialChange::Matcap(target) => {
                material.matcap_color = moved(material.matcap_color, base.matcap_color, target)
            }
            MaterialChange::Highlight(target) => {
                material.highlight = Some(moved(material.highlight(), base.highlight(), target))
            }
            MaterialChange::HullWidth(_) if base.hull == 0.0 => {}
            MaterialChange::HullWidth(target) => material.hull += weight * (target - base.hull),
            MaterialChange::Rim(target) => material.rim = moved(material.rim, base.rim, target),
            MaterialChange::Shade(target) => {
                material.shade = moved_some(material.shade, base.shade, base.color, target)
            }
            MaterialChange::Hull(target) => {
                material.hull_color = moved_some(
                    material.hull_color,
                    base.hull_color,
                    scene.settings.outline.color,
                    target,
                )
            }
            MaterialChange::Keyed(property, value) => set_keyed(material, property, value),
            MaterialChange::Placement { scale, offset } => {
                for map in
                    Map::ALL.into_iter().filter(|map| !matches!(map, Map::Matcap | Map::Pattern))
                {
                    let (Some(texture), Some(base)) =
                        (&mut material.maps[map as usize], base.map(map))
                    else {
                        continue;
                    };
                    let [current, original] =
                        [&**texture, base].map(|one| one.transform.to_scale_angle_translation());
                    let scale: Vec2 = current.0 + weight * (scale - original.0);
                    Arc::make_mut(texture).transform = Affine2::from_scale_angle_translation(
                        scale,
                        original.1,
                        current.2 + weight * (offset - original.2),
                    );
                }
            }
        }
    }
    changed
}

fn set_keyed(material: &mut Material, property: MaterialProperty, value: Vec4) {
    let (color, share) =
        (Color::from_linear(value.saturate().with_w(1.0)), value.x.clamp(0.0, 1.0));
    let mut edit_transform = |map: Map, edit: &dyn Fn(&mut (Vec2, f32, Vec2))| {
        if let Some(texture) = &mut material.maps[map as usize] {
            let mut parts = texture.transform.to_scale_angle_translation();
            edit(&mut parts);
            Arc::make_mut(texture).transform =
                Affine2::from_scale_angle_translation(parts.0, parts.1, parts.2);
        }
    };
    let pair = Vec2::new(value.x, value.y);
    match property {
        MaterialProperty::UvScale(map) => edit_transform(map, &|parts| parts.0 = pair),
        MaterialProperty::UvRotation(map) => edit_transform(map, &|parts| parts.1 = -value.x),
        MaterialProperty::UvOffset(map) => edit_transform(map, &|parts| parts.2 = pair),
        MaterialProperty::Color => {
            material.color = color;
            if material.alpha_mode == AlphaMode::Blend {
                material.opacity = value.w.clamp(0.0, 1.0);
            }
        }
        MaterialProperty::Metallic => material.metallic = share,
        MaterialProperty::Roughness => material.roughness = share,
        MaterialProperty::Emission => material.emission = color,
        MaterialProperty::EmissionStrength => material.emission_strength = value.x.clamp(0.0, 1e4),
        MaterialProperty::AlphaCutoff => material.alpha_cutoff = value.x.max(0.0),
    }
}
