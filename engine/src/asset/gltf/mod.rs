//! Reads glTF, GLB, VRM and VRMA files.
//!
//! The `gltf` crate parses and validates the JSON. Its convenience layer assumes a well-formed
//! file and panics otherwise, so the readers here follow indices and offsets themselves.

mod accessor;
mod clips;
mod document;
mod fields;
mod hierarchy;
mod licence;
mod materials;
mod meshes;
mod nodes;
mod source;
mod stage;
mod textures;
mod vertices;
mod vrm;

use std::path::Path;
use std::sync::Arc;

use self::hierarchy::Hierarchy;
use self::source::Source;
use super::{Library, Model};
use crate::diagnostic::Result;
use crate::watch::Watch;

pub fn load(path: &Path, name: &str, library: &Library, watch: &Watch) -> Result<Model> {
    let source = Source::open(path, name, watch)?;
    let hierarchy = Hierarchy::read(&source.root)?;
    let shown = || hierarchy.order.iter().copied().filter(|&node| hierarchy.shown[node]);
    let used_meshes =
        shown().filter_map(|node| Some(source.root.nodes[node].mesh?.value())).collect();
    let drafts = materials::read(&source)?;
    let (materials, meshes) = rayon::join(
        || textures::attach(&source, &drafts, library),
        || meshes::read(&source, &used_meshes, &drafts),
    );

    let mut model = Model {
        name: name.into(),
        materials: materials?,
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
    let mut clips = clips::read(&source, &placed)?;
    vrm::read(&source, &placed, &mut model, &mut clips)?;
    model.clips = clips.into_iter().map(Arc::new).collect();
    Ok(model)
}
