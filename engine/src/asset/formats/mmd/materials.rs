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
    /// None, after a warning, for one that is missing. The shared toons are seldom shipped.
    fn image(&self, written: &str) -> Result<Option<Arc<Image>>> {
        match Location::of_path(written.trim(), self.folder, self.watch) {
            Location::File { path, name } if path.is_file() => {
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

/// Also plans `job`, with a step to come after it.
pub fn build(
    all: &[document::Material],
    beside: &TextureSearch,
    job: &Job,
) -> Result<Vec<Material>> {
    let toon_file = |own: &'_ document::Material| match &own.toon {
        Toon::File(file) => Some(file.clone()),
        _ => None,
    };
    let files = all
        .iter()
        .flat_map(|own| [own.texture.clone(), own.sphere.clone().map(|one| one.0), toon_file(own)]);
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
    let chooses_edges = all.iter().any(|own| own.has_edge);
    let mut ramps: BTreeMap<(Option<String>, usize), Arc<CurveSet>> = BTreeMap::new();
    let mut looks = Vec::new();
    for (order, own) in all.iter().enumerate() {
        let shared = match &own.toon {
            Toon::Shared(toon) => Some(*toon),
            Toon::File(file) => toons::shared_named(file),
            Toon::None => None,
        };
        let key = (toon_file(own), shared.unwrap_or(usize::MAX));
        if !ramps.contains_key(&key) {
            let image = key.0.as_ref().map(|file| images[&**file].clone()).transpose()?.flatten();
            let set =
                image.map_or_else(|| toons::shared(key.1), |image| toons::of_image(&image))?;
            ramps.insert(key.clone(), set.into());
        }
        let mut look = Material {
            file_curves: Some(ramps[&key].clone()),
            file_order: Some(FileOrder { rank: order as u16 + 1, writes_depth: true }),
            outline: own.has_edge || !chooses_edges,
            ..plain(own)
        };
        if let Some(file) = own.texture.as_ref().filter(|file| !file.trim().is_empty()) {
            let texture = images[&**file].clone()?.map_or(placeholder.clone(), Texture::from);
            look.maps[Map::Base as usize] = Some(texture.into());
        }
        if let Some((file, mode)) = &own.sphere
            && let Some(image) = images[&**file].clone()?
        {
            let wrap = [if *mode == SphereMode::Detail { Wrap::Repeat } else { Wrap::Clamp }; 2];
            let texture = Texture {
                uv_set: 1,
                sampler: Sampler { wrap, ..Sampler::default() },
                ..image.into()
            };
            (look.maps[Map::Sphere as usize], look.sphere_mode) = (Some(texture.into()), *mode);
        }
        looks.push(look);
    }
    Ok(looks)
}

fn plain(own: &document::Material) -> Material {
    Material {
        name: Some(own.name.as_str().into()),
        color: own.paint.color(),
        opacity: own.paint.opacity(),
        highlight: Some(own.paint.highlight()),
        shininess: own.paint.specular.w.clamp(0.01, 1e5),
        double_sided: own.is_two_sided,
        cast_shadows: own.casts_shadows,
        receive_shadows: own.receives_shadows,
        vertex_colors: own.has_vertex_colors,
        // Its author drew with the edge alone, and painted the creases.
        outline_normal: own.has_edge.then_some(Cutoff(None)),
        hull: if own.has_edge { own.paint.hull_width() } else { 0.0 },
        hull_unit: HullUnit::Pixels,
        hull_color: Some(own.paint.hull_color()),
        hull_vertex_color: (!own.has_vertex_colors).then_some(ColorChannel::Red),
        ..Material::default()
    }
}
