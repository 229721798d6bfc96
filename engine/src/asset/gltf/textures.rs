//! The images and samplers of a file's materials.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gltf::json;
use gltf::json::texture::{MagFilter, MinFilter, WrappingMode};
use gltf::json::validation::Checked::{self, Valid};
use rayon::prelude::*;

use super::materials::{Draft, Reference};
use super::source::{Location, Source};
use crate::asset::{Filter, Image, Library, Material, Sampler, Texture, Wrap};
use crate::diagnostic::{Result, fault};

/// Decodes the images that the drafts use, in parallel, and completes them.
pub fn attach(source: &Source, drafts: &[Draft], library: &Library) -> Result<Vec<Material>> {
    let root = &source.root;
    let image_of = |reference: &Reference| root.textures[reference.texture].source.value();
    let used: BTreeSet<usize> =
        drafts.iter().flat_map(|draft| &draft.references).map(image_of).collect();
    let images: BTreeMap<usize, Result<Arc<Image>>> =
        used.into_par_iter().map(|index| (index, image(source, index, library))).collect();

    let complete = |draft: &Draft| {
        let mut material = draft.material.clone();
        for reference in &draft.references {
            let sampler = root.textures[reference.texture].sampler;
            material.maps[reference.map as usize] = Some(Arc::new(Texture {
                image: images[&image_of(reference)].clone()?,
                sampler: sampler
                    .map(|index| self::sampler(&root.samplers[index.value()]))
                    .unwrap_or_default(),
                uv_set: reference.uv_set,
                transform: reference.transform,
            }));
        }
        Ok(material)
    };
    drafts.iter().map(complete).collect()
}

fn image(source: &Source, index: usize, library: &Library) -> Result<Arc<Image>> {
    let name = format!("image {index}");
    let decode = |bytes: &[u8]| Image::decode(&name, bytes).map(Arc::new);
    let load = || match source.root.images.get(index) {
        Some(json::Image { buffer_view: Some(view), .. }) => decode(source.view(*view)?.0),
        Some(json::Image { uri: Some(uri), .. }) => match source.locate(uri)? {
            Location::Inline(bytes) => decode(&bytes),
            Location::File { path, name } => library
                .image(&path, &name, &source.watch)
                .map_err(|error| error.within(format_args!("'{name}'"))),
        },
        _ => Err(fault!("it has no data and no URI")),
    };
    load().map_err(|error| error.within(&name))
}

fn sampler(described: &json::texture::Sampler) -> Sampler {
    use Filter::{Linear, Nearest};
    let (minify, mipmaps) = match described.min_filter {
        Some(Valid(MinFilter::Nearest)) => (Nearest, None),
        Some(Valid(MinFilter::Linear)) => (Linear, None),
        Some(Valid(MinFilter::NearestMipmapNearest)) => (Nearest, Some(Nearest)),
        Some(Valid(MinFilter::LinearMipmapNearest)) => (Linear, Some(Nearest)),
        Some(Valid(MinFilter::NearestMipmapLinear)) => (Nearest, Some(Linear)),
        _ => (Linear, Some(Linear)),
    };
    let wrap = |mode: Checked<WrappingMode>| match mode {
        Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    };
    let magnify =
        if described.mag_filter == Some(Valid(MagFilter::Nearest)) { Nearest } else { Linear };
    Sampler { magnify, minify, mipmaps, wrap: [described.wrap_s, described.wrap_t].map(wrap) }
}
