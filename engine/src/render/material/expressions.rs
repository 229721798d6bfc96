//! Materials as avatars' expressions and morphs have changed them.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3};

use crate::asset::model::rig::MaterialChange;
use crate::asset::{AlphaMode, Map, Material};
use crate::color::Color;
use crate::scene::Scene;

/// Only those that are changed, by row.
pub fn expressed(scene: &Scene) -> HashMap<usize, Material> {
    let mut changed = HashMap::new();
    for (row, change, weight) in scene.material_changes() {
        let base = &scene.materials.look[row];
        let look: &mut Material = changed.entry(row).or_insert_with(|| base.clone());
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
                look.color = moved(look.color, base.color, target.truncate());
                if look.alpha_mode != AlphaMode::Opaque {
                    look.opacity =
                        (look.opacity + weight * (target.w - base.opacity)).clamp(0.0, 1.0);
                }
            }
            MaterialChange::Emission(target) => {
                look.emission = moved(look.emission, base.emission, target)
            }
            MaterialChange::Matcap(target) => {
                look.matcap_color = moved(look.matcap_color, base.matcap_color, target)
            }
            MaterialChange::Highlight(target) => {
                look.highlight = Some(moved(look.highlight(), base.highlight(), target))
            }
            MaterialChange::HullWidth(_) if base.hull.width == 0.0 => {}
            MaterialChange::HullWidth(target) => {
                look.hull.width += weight * (target - base.hull.width)
            }
            MaterialChange::Rim(target) => look.rim = moved(look.rim, base.rim, target),
            MaterialChange::Shade(target) => {
                look.shade = moved_some(look.shade, base.shade, base.color, target)
            }
            MaterialChange::Hull(target) => {
                look.hull.color = moved_some(
                    look.hull.color,
                    base.hull.color,
                    scene.settings.outline.color,
                    target,
                )
            }
            MaterialChange::Placement { scale, offset } => {
                for map in
                    Map::ALL.into_iter().filter(|map| !matches!(map, Map::Matcap | Map::Pattern))
                {
                    let (Some(own), Some(base)) = (&mut look.maps[map as usize], base.map(map))
                    else {
                        continue;
                    };
                    let [own_scale, base_scale] =
                        [&**own, base].map(|one| one.transform.to_scale_angle_translation());
                    let scale: Vec2 = own_scale.0 + weight * (scale - base_scale.0);
                    Arc::make_mut(own).transform = Affine2::from_scale_angle_translation(
                        scale,
                        base_scale.1,
                        own_scale.2 + weight * (offset - base_scale.2),
                    );
                }
            }
        }
    }
    changed
}
