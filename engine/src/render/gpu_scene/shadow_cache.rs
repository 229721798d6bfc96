//! The shadow atlas, kept between frames so that a map is drawn again only when it would differ.

use std::sync::Arc;

use glam::{UVec2, Vec2};

use super::meshes::Instance;
use crate::diagnostic::Result;
use crate::gpu::{self, Access, Device, Format, ImageDesc, ImageRef};
use crate::render::material::key::MaterialKey;
use crate::render::shader_types::ShadowMap;
use crate::render::view::batches::BatchKey;
use crate::render::view::shadow_maps::ShadowMaps;

/// All that decides the texels of a map whose casters are rigid and solid.
#[derive(PartialEq)]
struct MapContents {
    map: ShadowMap,
    casters: Vec<(BatchKey, Vec<Instance>)>,
}

#[derive(Default)]
pub struct ShadowCache {
    atlas: Option<gpu::Image>,
    /// Each map's corner and size. When those change, all is drawn again.
    places: Vec<(Vec2, f32)>,
    /// For each map, unless it may change with no change to that. Empty if the atlas holds nothing.
    drawn: Vec<Option<MapContents>>,
}

pub struct KeptShadows {
    pub atlas: ImageRef,
    /// For each map, whether the atlas has it already.
    pub is_current: Vec<bool>,
}

impl ShadowCache {
    /// For when the graph that was to draw them never did, or the shaders have changed.
    pub fn forget(&mut self) {
        self.drawn.clear();
    }

    /// Takes it that the frame will draw every map that is not current.
    pub fn update(
        &mut self,
        device: &Arc<Device>,
        fitted: &ShadowMaps,
        material_keys: &[MaterialKey],
        instances: &[Instance],
    ) -> Result<Option<KeptShadows>> {
        let desc = ImageDesc::new(Format::Depth, fitted.atlas_size);
        if self.atlas.as_ref().is_none_or(|atlas| atlas.reference().desc != desc) {
            *self = Self::default();
            if fitted.atlas_size != UVec2::ZERO {
                let usage = Access::DEPTH_TARGET | Access::FRAGMENT_READ;
                self.atlas = Some(gpu::Image::new(device, "shadows", desc, usage)?);
            }
        }
        let Some(atlas) = &self.atlas else { return Ok(None) };
        let places: Vec<_> = fitted.maps.iter().map(|map| (map.corner, map.size)).collect();
        if std::mem::replace(&mut self.places, places) != self.places {
            self.drawn.clear();
        }
        let is_rigid = |key: &BatchKey| {
            key.posed.is_none()
                && !key.cutout
                && !key.is_flattened
                && material_keys[key.material_key as usize].custom.is_none()
        };
        let drawn = fitted.maps.iter().zip(&fitted.casters).map(|(&map, batches)| {
            let casters = batches.iter().map(|batch| {
                let own = &instances[batch.instances.start as usize..batch.instances.end as usize];
                (batch.key, own.to_vec())
            });
            // Where a cascade ends matters only to those who read it.
            let map = ShadowMap { end: 0.0, ..map };
            batches
                .iter()
                .all(|batch| is_rigid(&batch.key))
                .then(|| MapContents { map, casters: casters.collect() })
        });
        let before = std::mem::replace(&mut self.drawn, drawn.collect());
        let is_current = (self.drawn.iter().enumerate())
            .map(|(index, now)| {
                now.as_ref().is_some_and(|now| now.map.size > 0.0) && before.get(index) == Some(now)
            })
            .collect();
        Ok(Some(KeptShadows { atlas: atlas.reference(), is_current }))
    }
}
