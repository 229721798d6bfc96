//! Reads glTF, GLB, VRM and VRMA files.
//!
//! The `gltf` crate parses and validates the JSON. Its convenience layer assumes a well-formed
//! file and panics otherwise, so the readers here follow indices and offsets themselves.

mod accessor;
mod clips;
mod document;
mod draco;
mod fields;
mod hierarchy;
mod instances;
mod licence;
mod materials;
mod meshes;
mod meshopt;
mod nodes;
mod pointers;
mod source;
mod stage;
mod textures;
mod variants;
mod vertices;
mod vrm;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use self::hierarchy::Hierarchy;
use self::source::Source;
use crate::asset::progress::Job;
use crate::asset::{Library, Model};
use crate::diagnostic::Result;
use crate::watch::Watch;

pub fn load(path: &Path, name: &str, library: &Library, watch: &Watch, job: &Job) -> Result<Model> {
    let source = Source::open(path, name, watch)?;
    let hierarchy = Hierarchy::read(&source.root)?;
    let shown = || hierarchy.order.iter().copied().filter(|&node| hierarchy.shown[node]);
    let used_meshes: BTreeSet<usize> =
        shown().filter_map(|node| Some(source.root.nodes[node].mesh?.value())).collect();
    let mut drafts = materials::read(&source)?;
    let (primitive_materials, variants) = variants::read(&source, &mut drafts);
    let used_images = textures::used_images(&source, &drafts);
    source.protect_images();
    // The first step was reading the file, and the last is all that follows meshes and images.
    job.plan(used_meshes.len() + used_images.len() + 2);
    job.step();
    let (materials, meshes) = rayon::join(
        || textures::attach(&source, &drafts, &used_images, library, job),
        || meshes::read(&source, &used_meshes, &drafts, &primitive_materials, job),
    );

    let mut materials = materials?;
    vrm::mtoon::drop_empty_order(&mut materials[..source.root.materials.len()]);
    let mut model = Model {
        name: name.into(),
        materials,
        variants,
        format: vrm::Flavor::of(&source.document).name().into(),
        licence: licence::read(&source.document),
        ..Default::default()
    };
    let placed = nodes::read(&source, &hierarchy, &meshes?, &mut model)?;
    for index in shown() {
        let (holder, node) = (&source.document["nodes"][index], placed[index].node);
        model.cameras.extend(stage::camera(&source, holder, node));
        model.lights.extend(stage::light(&source, holder, node));
    }
    let mut clips = clips::read(&source, &placed, &drafts)?;
    vrm::read(&source, &placed, &mut model, &mut clips)?;
    model.clips = clips.into_iter().map(Arc::new).collect();
    Ok(model)
}
