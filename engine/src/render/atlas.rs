//! The curve atlas: every curve set in use, baked again only when one changes.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DVec4, UVec2, Vec4};

use crate::curve::{self, ATLAS_WIDTH, BakedSet, ROWS_PER_SET};
use crate::diagnostic::{Result, ensure};
use crate::gpu::{self, Access, Device, Format, ImageDesc};
use crate::graph::{Graph, Image};
use crate::scene::{CurvesId, Scene};

/// Their rows fit the smallest image that Vulkan guarantees.
const MOST_SETS: usize = 1024;

/// The set that a script gave a material, and the address of the one that its file did. That is
/// not reused while a model holds it, and destroying a model is a revision of the curves.
type Source = (Option<CurvesId>, Option<usize>);

#[derive(Default)]
pub struct Atlas {
    pub sets: Vec<BakedSet>,
    /// The revision of the scene's curves that was baked, and each set's source.
    baked_from: (u64, Vec<Source>),
    /// The curves and their running sums. None when they are to be made again.
    images: Option<[gpu::Image; 2]>,
}

pub struct AtlasImages {
    pub curves: Image,
    pub sums: Image,
}

impl Atlas {
    /// Bakes the sets that the scene's materials use, and gives each material's.
    pub fn hold(&mut self, scene: &Scene) -> Result<Vec<usize>> {
        let (mut sources, mut rows, mut index_of) = (Vec::new(), Vec::new(), HashMap::new());
        let index = |row: usize| {
            let given =
                scene.materials.curves[row].filter(|&id| scene.curve_sets.find(id).is_some());
            let source = (
                given,
                scene.materials.look[row].own_curves.as_ref().map(|set| Arc::as_ptr(set).addr()),
            );
            *index_of.entry(source).or_insert_with(|| {
                sources.push(source);
                rows.push(row);
                sources.len() - 1
            })
        };
        let indices = (0..scene.materials.curves.len()).map(index).collect();
        ensure!(
            sources.len() <= MOST_SETS,
            "the scene's materials use {} curve sets, and {MOST_SETS} is the most; share sets between them",
            sources.len()
        );
        let wanted = (scene.revisions.curves, sources);
        if wanted != self.baked_from {
            self.sets =
                rows.iter().map(|&row| curve::bake(&scene.material_curve_chain(row))).collect();
            (self.baked_from, self.images) = (wanted, None);
        }
        Ok(indices)
    }

    /// For when the graph that was to fill them never ran.
    pub fn forget_images(&mut self) {
        self.images = None;
    }

    /// The `atlas` pass, which has work only after a change.
    pub fn add_to(&mut self, graph: &mut Graph, device: &Arc<Device>) -> Result<AtlasImages> {
        let is_current = self.images.is_some();
        let desc = ImageDesc::new(
            Format::Rgba32Float,
            UVec2::new(ATLAS_WIDTH as u32, (self.sets.len() * ROWS_PER_SET) as u32),
        );
        let make =
            |name| gpu::Image::new(device, name, desc, Access::FRAGMENT_READ | Access::COPY_TO);
        let images = match &self.images {
            Some(images) => images,
            None => self.images.insert([make("atlas")?, make("atlas sums")?]),
        };
        let [mut curves, mut sums] = images.each_ref().map(|image| {
            graph.import_image("atlas", image.reference(), Access::FRAGMENT_READ, is_current)
        });
        if !is_current {
            let rows = || self.sets.iter().flat_map(|set| &set.rows);
            let texels: Vec<Vec4> = rows().flatten().copied().collect();
            let summed: Vec<Vec4> = rows().flat_map(|row| running_sums(row)).collect();
            graph.pass("atlas").copy_to("curves", &mut curves).copy_to("sums", &mut sums).record(
                move |recorder| {
                    recorder.frame.write_image(recorder.image("curves"), &texels)?;
                    recorder.frame.write_image(recorder.image("sums"), &summed)
                },
            );
        }
        Ok(AtlasImages { curves, sums })
    }
}

fn running_sums(row: &[Vec4]) -> impl Iterator<Item = Vec4> {
    row.iter().scan(DVec4::ZERO, |sum, texel| {
        Some(std::mem::replace(sum, *sum + texel.as_dvec4()).as_vec4())
    })
}
