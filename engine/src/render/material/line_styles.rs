//! Each material's ink, with what it leaves out taken from the scene.

use std::collections::HashMap;
use std::sync::Arc;

use super::layout::LineStyle;
use crate::asset::{Material, REFERENCE_HEIGHT};
use crate::scene::Outline;

/// A crease this fraction of the cutoff's angle is faint.
const FAINT_CREASE: f32 = 0.75;
const NEVER: f32 = 1e30;

/// What any material's ink uses. The passes leave out the rest.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct LineFeatures {
    /// The style of every inked material, unless they are `mixed`.
    pub line_style: LineStyle,
    pub mixed: bool,
    pub mixed_widths: bool,
    pub color_test: bool,
    pub id_test: bool,
    pub masks: bool,
    pub tints: bool,
    pub lighting: bool,
    /// The widest line, in pixels of the reference height.
    pub widest: f32,
}

impl LineFeatures {
    /// The features of one inked material, given its style and whether it has a mask.
    pub fn of((style, has_mask): (LineStyle, bool)) -> Self {
        Self {
            line_style: style,
            mixed: style.group != 0,
            mixed_widths: has_mask || style.inner_width != style.width,
            color_test: style.color_cutoff < NEVER,
            id_test: style.tests_id != 0,
            masks: has_mask,
            tints: style.tint > 0.0,
            lighting: style.lighting > 0.0,
            widest: style.width.max(style.inner_width),
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            line_style: self.line_style,
            mixed: self.mixed || other.mixed || self.line_style != other.line_style,
            mixed_widths: self.mixed_widths
                || other.mixed_widths
                || self.line_style.width != other.line_style.width,
            color_test: self.color_test || other.color_test,
            id_test: self.id_test || other.id_test,
            masks: self.masks || other.masks,
            tints: self.tints || other.tints,
            lighting: self.lighting || other.lighting,
            widest: self.widest.max(other.widest),
        }
    }

    /// Half the widest line, in pixels of a picture `height` high.
    pub fn radius(&self, height: u32) -> f32 {
        self.widest * height as f32 / REFERENCE_HEIGHT / 2.0
    }
}

/// Numbers the names of `outline_group` from 1, in the order in which they are first asked for.
#[derive(Default)]
pub struct LineGroups(HashMap<Arc<str>, u32>);

impl LineGroups {
    pub fn number(&mut self, name: Option<&Arc<str>>) -> u32 {
        let next = self.0.len() as u32 + 1;
        name.map_or(0, |name| *self.0.entry(name.clone()).or_insert(next))
    }
}

pub fn line_style(material: &Material, group: u32, scene: &Outline) -> LineStyle {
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
        group,
        ..LineStyle::default()
    }
}
