//! The images and samplers of a file's materials.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gltf::json;
use gltf::json::texture::{MagFilter, MinFilter, WrappingMode};
use gltf::json::validation::Checked::{self, Valid};
use rayon::prelude::*;

use super::fields::Fields;
use super::materials::{Draft, Reference};
use super::source::Source;
use crate::asset::formats::location::Location;
use crate::asset::progress::Job;
use crate::asset::{Filter, Image, Library, Map, Material, Sampler, Texture, Wrap};
use crate::color::Color;
use crate::diagnostic::Result;

/// The images that the drafts use.
pub fn used_images(source: &Source, drafts: &[Draft]) -> BTreeSet<usize> {
    let references = drafts.iter().flat_map(|draft| &draft.references);
    references.filter_map(|reference| image_of(source, reference)).collect()
}

/// Decodes the `used` images in parallel, with a step of `job` for each, and completes the drafts.
pub fn attach(
    source: &Source,
    drafts: &[Draft],
    used: &BTreeSet<usize>,
    library: &Library,
    job: &Job,
) -> Result<Vec<Material>> {
    let decode = |&index: &usize| (index, image(source, index, library).inspect(|_| job.step()));
    // One at a time from a shared queue, since their sizes differ a hundredfold.
    let images: BTreeMap<usize, Result<_>> = used.iter().par_bridge().map(decode).collect();
    let placeholder = Arc::new(Image::placeholder());

    let complete = |draft: &Draft| {
        let mut material = draft.material.clone();
        for reference in &draft.references {
            let image = match image_of(source, reference) {
                Some(index) => images[&index].clone()?,
                None => {
                    let texture = reference.texture;
                    source.warn(format_args!("texture {texture} has no image that inkpop reads"));
                    None
                }
            };
            let described = source.root.textures[reference.texture].sampler;
            let (image, sampler) = match (image, reference.map) {
                (Some(image), _) => {
                    let file_sampler =
                        described.map(|index| sampler(&source.root.samplers[index.value()]));
                    (image, file_sampler.unwrap_or_default())
                }
                (None, Map::Base | Map::Shade) => (
                    placeholder.clone(),
                    Sampler { magnify: Filter::Nearest, ..Sampler::default() },
                ),
                // The factor alone would light up the whole surface.
                (None, Map::Emission) => {
                    material.emission = Color::BLACK;
                    continue;
                }
                (None, _) => continue,
            };
            let Reference { map, uv_set, transform, .. } = *reference;
            material.maps[map as usize] =
                Some(Texture { image, sampler, uv_set, transform }.into());
        }
        Ok(material)
    };
    drafts.iter().map(complete).collect()
}

fn image_of(source: &Source, reference: &Reference) -> Option<usize> {
    let texture = &source.document["textures"][reference.texture];
    let extensions = &texture["extensions"];
    let holders = [&extensions["EXT_texture_webp"], &extensions["KHR_texture_basisu"], texture];
    let mut images = holders.into_iter().filter_map(|holder| holder["source"].whole());
    images.find(|&image| image < source.root.images.len())
}

/// Loads an image, or warns and gives none if it is missing.
fn image(source: &Source, index: usize, library: &Library) -> Result<Option<Arc<Image>>> {
    let name = format!("image {index}");
    let decode = |bytes: &[u8]| Image::decode(&name, bytes).map(|image| Some(image.into()));
    let load = || {
        let location = match &source.root.images[index] {
            json::Image { buffer_view: Some(view), .. } => {
                return decode(source.view(view.value())?.0);
            }
            json::Image { uri: Some(uri), .. } if !uri.is_empty() => source.locate(uri)?,
            _ => Location::Nowhere("it has no data and no URI; export it again".into()),
        };
        match location {
            Location::Inline(bytes) => decode(&bytes),
            Location::File { path, name } => library
                .image(&path, &name, &source.watch)
                .map(Some)
                .map_err(|error| error.within(format_args!("'{name}'"))),
            Location::Nowhere(cause) => {
                source.warn(format_args!("{name}: {cause}"));
                Ok(None)
            }
        }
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
