//! MToon 1.0 as our toon material.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Vec2, Vec4};
use serde_json::Value;

use crate::asset::formats::gltf::fields::Fields;
use crate::asset::formats::gltf::materials::{Draft, color_or};
use crate::asset::formats::gltf::source::Source;
use crate::asset::{
    AlphaMode, FileOrder, HullUnit, Image, Map, Material, REFERENCE_HEIGHT, Texture,
};
use crate::color::Color;
use crate::curve::{Curve, CurveSet, Interpolation, Slot};
use crate::diagnostic::Result;

pub const EXTENSION: &str = "VRMC_materials_mtoon";

/// The ranks of blended materials at an offset of 0. All that write depth come before all that do not.
const DEPTH_WRITER_RANK: f32 = 10.0;
const BLENDED_RANK: f32 = 29.0;

/// Exporters often mark every material as blended, with no depth writes and no order. Such a file
/// leaves the order to the renderer, and the opaque texels of its body count as solid.
pub fn drop_empty_order(materials: &mut [Material]) {
    let orders = Vec::from_iter(materials.iter().filter_map(|material| material.file_order));
    if orders.iter().any(|order| order.writes_depth || order.rank != orders[0].rank) {
        return;
    }
    let is_all_blended = materials.iter().all(|one| one.alpha_mode == AlphaMode::Blend);
    for material in materials.iter_mut().filter(|material| material.file_order.is_some()) {
        let has_alpha = material.map(Map::Base).is_some_and(|map| map.image.has_transparency);
        (material.file_order, material.depth_write) = (None, is_all_blended || !has_alpha);
    }
}

/// Holds what a file's materials can share.
#[derive(Default)]
pub struct Converter {
    /// The curve sets, by the bits of the toony factor. Each set takes rows of the atlas.
    curves: HashMap<u32, Arc<CurveSet>>,
    white: Option<Arc<Texture>>,
}

impl Converter {
    /// Adds the extension's fields to a draft that has the core ones.
    pub fn apply(&mut self, source: &Source, mtoon: &Value, draft: &mut Draft) -> Result<()> {
        for (map, field) in [
            (Map::Shade, "shadeMultiplyTexture"),
            (Map::Shift, "shadingShiftTexture"),
            (Map::Rim, "rimMultiplyTexture"),
            (Map::Matcap, "matcapTexture"),
            (Map::Hull, "outlineWidthMultiplyTexture"),
            (Map::Motion, "uvAnimationMaskTexture"),
        ] {
            draft.refer(source, map, &mtoon[field]);
        }
        let speed = |name: &str| mtoon[format!("uvAnimation{name}SpeedFactor")].number_or(0.0);
        draft.material = Material {
            file_curves: Some(self.curves(mtoon["shadingToonyFactor"].share_or(0.9))?),
            shade: Some(color_or(&mtoon["shadeColorFactor"], Color::BLACK)),
            // MToon shifts N.L, which spans twice the range of our light angle.
            shift: (mtoon["shadingShiftFactor"].number_or(0.0) / 2.0).clamp(-1.0, 1.0),
            shift_strength: mtoon["shadingShiftTexture"]["scale"].number_or(1.0) / 2.0,
            rim: color_or(&mtoon["parametricRimColorFactor"], Color::BLACK),
            rim_power: mtoon["parametricRimFresnelPowerFactor"].number_or(5.0).max(1e-5),
            rim_lift: mtoon["parametricRimLiftFactor"].number_or(0.0),
            rim_lighting: mtoon["rimLightingMixFactor"].share_or(1.0),
            matcap_color: color_or(&mtoon["matcapFactor"], Color::WHITE),
            uv_scroll: Vec2::new(speed("ScrollX"), speed("ScrollY")),
            uv_spin: speed("Rotation").to_degrees(),
            vertex_colors: false,
            ..draft.material.clone()
        };
        read_hull(mtoon, &mut draft.material);
        if draft.reference(Map::Shade).is_none() {
            // Without a map of its own, our shade would take the base texture.
            draft.material.maps[Map::Shade as usize] = Some(self.white());
        }
        let material = &mut draft.material;
        if material.alpha_mode == AlphaMode::Blend {
            let offset = mtoon["renderQueueOffsetNumber"].number_or(0.0).clamp(-9.0, 9.0);
            let writes_depth = mtoon["transparentWithZWrite"].is_true();
            let rank = offset + if writes_depth { DEPTH_WRITER_RANK } else { BLENDED_RANK };
            material.depth_write = writes_depth;
            material.file_order = Some(FileOrder { rank: rank as u16, writes_depth });
        }
        Ok(())
    }

    fn curves(&mut self, toony: f32) -> Result<Arc<CurveSet>> {
        if let Some(set) = self.curves.get(&toony.to_bits()) {
            return Ok(set.clone());
        }
        let (from, to, ease) = match toony < 1.0 {
            true => (toony / 2.0, 1.0 - toony / 2.0, Interpolation::Linear),
            false => (0.0, 0.5, Interpolation::Step),
        };
        let cel = Curve::new(vec![(from, Vec4::ZERO), (to, Vec4::ONE)], false, Some(ease))?;
        let set = CurveSet { cel: Slot::Own(cel.into()), ..CurveSet::default() };
        Ok(self.curves.entry(toony.to_bits()).or_insert(set.into()).clone())
    }

    fn white(&mut self) -> Arc<Texture> {
        let texture = || Texture::from(Arc::new(Image::white())).into();
        self.white.get_or_insert_with(texture).clone()
    }
}

fn read_hull(mtoon: &Value, material: &mut Material) {
    let width = mtoon["outlineWidthFactor"].number_or(0.0).max(0.0);
    (material.hull, material.hull_unit) = match mtoon["outlineWidthMode"].text() {
        Some("worldCoordinates") => (width, HullUnit::Metres),
        Some("screenCoordinates") => (width * REFERENCE_HEIGHT, HullUnit::Pixels),
        _ => return,
    };
    material.hull_color = Some(color_or(&mtoon["outlineColorFactor"], Color::BLACK));
    material.hull_lighting = mtoon["outlineLightingMixFactor"].share_or(1.0);
}
