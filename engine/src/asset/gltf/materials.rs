//! glTF materials as toon materials, with their textures.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Affine2, Vec3};
use gltf::json::extensions::texture::TextureTransform;
use gltf::json::texture::{MagFilter, MinFilter, WrappingMode};
use gltf::json::validation::Checked::{self, Valid};
use gltf::json::{self, Index};
use rayon::prelude::*;

use super::source::{Location, Source};
use crate::asset::{
    AlphaMode, Filter, Image, Library, Map, Material, Sampler, Shading, Texture, Wrap,
};
use crate::color::Color;
use crate::diagnostic::{Result, fault};

/// The file's materials, and after them the one for primitives that name none.
pub fn read(source: &Source, library: &Library) -> Result<Vec<Material>> {
    let root = &source.root;
    let image_of = |reference: &Reference| root.textures[reference.texture.value()].source.value();
    let used: BTreeSet<usize> =
        root.materials.iter().flat_map(references).map(|used| image_of(&used)).collect();
    let images: BTreeMap<usize, Result<Arc<Image>>> =
        used.into_par_iter().map(|index| (index, image(source, index, library))).collect();

    let plain = json::Material::default();
    let convert = |described: &json::Material| {
        let mut material = factors(described);
        for reference in references(described) {
            let sampler = root.textures[reference.texture.value()].sampler;
            material.maps[reference.map as usize] = Some(Arc::new(Texture {
                image: images[&image_of(&reference)].clone()?,
                sampler: sampler
                    .map(|index| self::sampler(&root.samplers[index.value()]))
                    .unwrap_or_default(),
                uv_set: reference.uv_set.min(1),
                transform: reference.transform,
            }));
        }
        Ok(material)
    };
    root.materials.iter().chain([&plain]).map(convert).collect()
}

fn factors(described: &json::Material) -> Material {
    let pbr = &described.pbr_metallic_roughness;
    let extensions = described.extensions.as_ref();
    let unlit = extensions.is_some_and(|extensions| extensions.unlit.is_some());
    let strength = extensions.and_then(|extensions| extensions.emissive_strength.as_ref());
    let color = |linear: &[f32]| Color::from_linear(Vec3::from_slice(linear).extend(1.0));
    let alpha = pbr.base_color_factor.0[3].clamp(0.0, 1.0);
    let cutoff = described.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0);
    let (alpha_mode, opacity, alpha_cutoff) = match described.alpha_mode {
        Valid(json::material::AlphaMode::Blend) => (AlphaMode::Blend, alpha, cutoff),
        // The factor scales the texture's alpha ahead of the test.
        Valid(json::material::AlphaMode::Mask) => (AlphaMode::Mask, 1.0, cutoff / alpha.max(1e-6)),
        _ => (AlphaMode::Opaque, 1.0, cutoff),
    };
    Material {
        shading: if unlit { Shading::Unlit } else { Shading::Toon },
        color: color(&pbr.base_color_factor.0),
        emission: if unlit { Color::BLACK } else { color(&described.emissive_factor.0) },
        emission_strength: strength
            .map_or(1.0, |strength| strength.emissive_strength.0.clamp(0.0, 1e4)),
        metallic: pbr.metallic_factor.0.clamp(0.0, 1.0),
        roughness: pbr.roughness_factor.0.clamp(0.0, 1.0),
        normal_strength: described.normal_texture.as_ref().map_or(1.0, |map| map.scale),
        double_sided: described.double_sided,
        alpha_mode,
        opacity,
        alpha_cutoff,
        ..Material::default()
    }
}

/// One use of a texture by a material.
struct Reference {
    map: Map,
    texture: Index<json::Texture>,
    uv_set: u32,
    transform: Affine2,
}

impl Reference {
    fn new(
        map: Map,
        texture: Index<json::Texture>,
        uv_set: u32,
        moved: Option<TextureTransform>,
    ) -> Self {
        let moved = moved.unwrap_or_default();
        let transform = Affine2::from_scale_angle_translation(
            moved.scale.0.into(),
            -moved.rotation.0,
            moved.offset.0.into(),
        );
        Self { map, texture, uv_set: moved.tex_coord.unwrap_or(uv_set), transform }
    }
}

fn references(material: &json::Material) -> impl Iterator<Item = Reference> {
    let pbr = &material.pbr_metallic_roughness;
    let plain = [
        (Map::Base, &pbr.base_color_texture),
        (Map::Roughness, &pbr.metallic_roughness_texture),
        (Map::Emission, &material.emissive_texture),
    ];
    let plain = plain.into_iter().filter_map(|(map, info)| {
        let info = info.as_ref()?;
        let moved =
            info.extensions.as_ref().and_then(|extensions| extensions.texture_transform.clone());
        Some(Reference::new(map, info.index, info.tex_coord, moved))
    });
    let normal = material.normal_texture.as_ref().map(|info| {
        let moved = info
            .extensions
            .as_ref()
            .and_then(|extensions| extensions.others.get("KHR_texture_transform"));
        let moved = moved.and_then(|json| serde_json::from_value(json.clone()).ok());
        Reference::new(Map::Normal, info.index, info.tex_coord, moved)
    });
    plain.chain(normal)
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
