//! Each material's ink, with what it leaves out taken from the scene.

use std::collections::HashMap;
use std::sync::Arc;

use super::layout::LineStyle;
use crate::asset::{Map, Material, REFERENCE_HEIGHT, Shading};
use crate::scene::Outline;

/// A crease this share of the cutoff's angle is faint.
const FAINT_CREASE: f32 = 0.75;
const NEVER: f32 = 1e30;

/// What any material's ink uses. The passes leave out the rest.
#[derive(Clone, Copy, Default)]
pub struct LineFeatures {
    /// The pen of every inked material, unless they are `mixed`.
    pub line_style: LineStyle,
    pub mixed: bool,
    pub mixed_widths: bool,
    pub color_test: bool,
    pub id_test: bool,
    pub masks: bool,
    pub tints: bool,
    pub lighting: bool,
    /// In pixels of the reference height.
    pub widest: f32,
}

impl LineFeatures {
    /// Half the widest line, in pixels of a picture `height` high.
    pub fn radius(&self, height: u32) -> f32 {
        self.widest * height as f32 / REFERENCE_HEIGHT / 2.0
    }
}

/// Hands out pens, and notes what they use.
#[derive(Default)]
pub struct LineStyles {
    pub features: LineFeatures,
    first: Option<LineStyle>,
    groups: HashMap<Arc<str>, u32>,
}

impl LineStyles {
    pub fn line_style(&mut self, material: &Material, scene: &Outline) -> LineStyle {
        let group = material.outline_group.as_ref().map_or(0, |name| {
            let next = self.groups.len() as u32 + 1;
            *self.groups.entry(name.clone()).or_insert(next)
        });
        let line_style = LineStyle { group, ..inherit(material, scene) };
        if material.outline && material.shading == Shading::Toon {
            let (first, all) = (*self.first.get_or_insert(line_style), &mut self.features);
            all.line_style = first;
            all.masks |= material.map(Map::Outline).is_some();
            all.mixed_widths |=
                all.masks || [line_style.width, line_style.inner_width] != [first.width; 2];
            all.color_test |= line_style.color_cutoff < NEVER;
            all.id_test |= line_style.tests_id != 0;
            all.tints |= line_style.tint > 0.0;
            all.lighting |= line_style.lighting > 0.0;
            all.widest = all.widest.max(line_style.width).max(line_style.inner_width);
            all.mixed |= line_style != first || group != 0;
        }
        line_style
    }
}

fn inherit(material: &Material, scene: &Outline) -> LineStyle {
    let width = material.outline_width.unwrap_or(scene.width);
    let inherited_inner = match scene.inner_width {
        Some(inner) if scene.width > 0.0 => inner * (width / scene.width),
        inner => inner.unwrap_or(width),
    };
    let crease = material
        .outline_normal
        .unwrap_or(scene.normal)
        .0
        .map(|degrees| degrees.max(0.1).to_radians());
    LineStyle {
        color: material.outline_color.unwrap_or(scene.color).linear(),
        width,
        inner_width: material.outline_inner_width.unwrap_or(inherited_inner.min(Outline::WIDEST)),
        tint: material.outline_tint,
        lighting: material.outline_lighting,
        depth_cutoff: material
            .outline_depth
            .unwrap_or(scene.depth)
            .0
            .map_or(NEVER, |share| share.max(1e-5)),
        normal_cosine: crease.map_or(-NEVER, f32::cos),
        faint_cosine: crease.map_or(-NEVER, |angle| (FAINT_CREASE * angle).cos()),
        color_cutoff: material.outline_base_color.unwrap_or(scene.base_color).0.unwrap_or(NEVER),
        tests_id: material.outline_id.unwrap_or(scene.id).into(),
        ..LineStyle::default()
    }
}
