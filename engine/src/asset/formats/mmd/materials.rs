//! MMD materials as toon materials.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::document::{self, Toon};
use super::toons;
use crate::asset::formats::location::Location;
use crate::asset::progress::Job;
use crate::asset::{
    ColorChannel, Cutoff, FileOrder, Filter, HullUnit, Image, Library, Map, Material, Sampler,
    SphereMode, Texture, Wrap,
};
use crate::curve::CurveSet;
use crate::diagnostic::{Result, warn_once};
use crate::watch::Watch;

/// Where a model's textures are looked for.
pub struct TextureSearch<'a> {
    pub name: &'a str,
    pub folder: &'a Path,
    pub library: &'a Library,
    pub watch: &'a Watch,
}

impl TextureSearch<'_> {
    /// Loads an image, or warns and gives none if it is missing. The shared toons are seldom shipped.
    fn image(&self, written: &str) -> Result<Option<Arc<Image>>> {
        match Location::of_path(written.trim(), self.folder, self.watch) {
            Location::File { path, name } if crate::files::is_file(&path) => {
                let image = self.library.image(&path, &name, self.watch);
                image.map(Some).map_err(|error| error.within(format_args!("texture '{name}'")))
            }
            Location::Nowhere(cause) if toons::shared_named(written).is_none() => {
                warn_once(format_args!("{}: texture {cause}", self.name));
                Ok(None)
            }
            _ => Ok(None),
        }
    }
}

/// Converts the materials. It also plans `job`, with a step to come after it.
pub fn build(
    all: &[document::Material],
    beside: &TextureSearch,
    job: &Job,
) -> Result<Vec<Material>> {
    let toon_file = |described: &'_ document::Material| match &described.toon {
        Toon::File(file) => Some(file.clone()),
        _ => None,
    };
    let files = all.iter().flat_map(|described| {
        [described.texture.clone(), described.sphere.clone().map(|one| one.0), toon_file(described)]
    });
    let files: BTreeSet<String> = files.flatten().collect();
    job.plan(files.len() + 1);
    let decode = |file| (file, beside.image(file).inspect(|_| job.step()));
    let images: BTreeMap<&str, Result<_>> =
        files.iter().map(|file| &**file).par_bridge().map(decode).collect();
    let placeholder = Texture {
        sampler: Sampler { magnify: Filter::Nearest, ..Sampler::default() },
        ..Arc::new(Image::placeholder()).into()
    };
    // A model without any edges has left its lines to the renderer.
    let chooses_edges = all.iter().any(|described| described.has_edge);
    let mut ramps: BTreeMap<(Option<String>, usize), Arc<CurveSet>> = BTreeMap::new();
    let mut materials = Vec::new();
    for (order, described) in all.iter().enumerate() {
        let shared = match &described.toon {
            Toon::Shared(toon) => Some(*toon),
            Toon::File(file) => toons::shared_named(file),
            Toon::None => None,
        };
        let key = (toon_file(described), shared.unwrap_or(usize::MAX));
        if !ramps.contains_key(&key) {
            let image = key.0.as_ref().map(|file| images[&**file].clone()).transpose()?.flatten();
            let set =
                image.map_or_else(|| toons::shared(key.1), |image| toons::of_image(&image))?;
            ramps.insert(key.clone(), set.into());
        }
        let mut material = Material {
            file_curves: Some(ramps[&key].clone()),
            file_order: Some(FileOrder { rank: order as u16 + 1, writes_depth: true }),
            outline: described.has_edge || !chooses_edges,
            ..plain(described)
        };
        if let Some(file) = described.texture.as_ref().filter(|file| !file.trim().is_empty()) {
            let texture = images[&**file].clone()?.map_or(placeholder.clone(), Texture::from);
            material.maps[Map::Base as usize] = Some(texture.into());
        }
        if let Some((file, mode)) = &described.sphere
            && let Some(image) = images[&**file].clone()?
        {
            let wrap = [if *mode == SphereMode::Detail { Wrap::Repeat } else { Wrap::Clamp }; 2];
            let texture = Texture {
                uv_set: 1,
                sampler: Sampler { wrap, ..Sampler::default() },
                ..image.into()
            };
            (material.maps[Map::Sphere as usize], material.sphere_mode) =
                (Some(texture.into()), *mode);
        }
        materials.push(material);
    }
    Ok(materials)
}

fn plain(described: &document::Material) -> Material {
    Material {
        name: Some(described.name.as_str().into()),
        color: described.paint.color(),
        opacity: described.paint.opacity(),
        highlight: Some(described.paint.highlight()),
        shininess: described.paint.specular.w.clamp(0.01, 1e5),
        double_sided: described.is_two_sided,
        cast_shadows: described.casts_shadows,
        receive_shadows: described.receives_shadows,
        vertex_colors: described.has_vertex_colors,
        // The model's author drew with the edge alone, and painted the creases.
        outline_normal: described.has_edge.then_some(Cutoff(None)),
        hull: if described.has_edge { described.paint.hull_width() } else { 0.0 },
        hull_unit: HullUnit::Pixels,
        hull_color: Some(described.paint.hull_color()),
        hull_vertex_color: (!described.has_vertex_colors).then_some(ColorChannel::Red),
        ..Material::default()
    }
}
