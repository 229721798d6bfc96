//! FBX and MTL materials as toon materials, with their embedded and external textures.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3};
use ufbx::{MaterialMap, ShaderType, WrapMode};

use crate::asset::formats::location::Location;
use crate::asset::{AlphaMode, Image, Library, Map, Material, Sampler, Texture, Wrap};
use crate::color::Color;
use crate::diagnostic::{Result, warn_once};
use crate::files;
use crate::watch::Watch;

/// The materials that meshes have asked for so far.
pub struct Materials<'a> {
    pub all: Vec<Material>,
    indices: HashMap<Option<u32>, usize>,
    /// By ufbx's index of the file. None for one that is missing.
    images: HashMap<u32, Option<Arc<Image>>>,
    path: &'a Path,
    name: &'a str,
    library: &'a Library,
    watch: &'a Watch,
}

fn value(map: &MaterialMap, default: f32) -> Vec3 {
    let ufbx::Vec4 { x, y, z, .. } = map.value_vec4;
    let given =
        if map.value_components < 3 { [x; 3] } else { [x, y, z] }.map(|channel| channel as f32);
    Some(Vec3::from(given))
        .filter(|given| map.has_value && given.is_finite())
        .unwrap_or(Vec3::splat(default))
}

/// Exporters disagree about how transparency is stored, so the explicit `Opacity` comes first.
fn opacity(source: &ufbx::Material) -> f32 {
    let stated = source.element.props.find_prop("Opacity").map(|prop| prop.value_vec4.x as f32);
    let opacity = match source.shader_type {
        _ if source.pbr.opacity.has_value => value(&source.pbr.opacity, 1.0).x,
        ShaderType::WavefrontMtl => 1.0,
        _ => stated.filter(|stated| stated.is_finite()).unwrap_or(1.0),
    };
    // No one means a whole material to be invisible.
    if opacity > 0.0 { opacity.min(1.0) } else { 1.0 }
}

/// FBX's V runs up the image, and ours down.
fn uv_transform(texture: &ufbx::Texture) -> Affine2 {
    let ufbx::Matrix { m00, m10, m01, m11, m03, m13, .. } = texture.texture_to_uv;
    let flip = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::Y);
    let stored = Affine2::from_cols_array(&[m00, m10, m01, m11, m03, m13].map(|one| one as f32));
    if texture.has_uv_transform && stored.is_finite() {
        flip * stored * flip
    } else {
        Affine2::IDENTITY
    }
}

impl<'a> Materials<'a> {
    pub fn new(path: &'a Path, name: &'a str, library: &'a Library, watch: &'a Watch) -> Self {
        Self {
            all: Vec::new(),
            indices: HashMap::new(),
            images: HashMap::new(),
            path,
            name,
            library,
            watch,
        }
    }

    /// `mesh` is the first to wear it, whose UV sets its textures choose from.
    pub fn index_of(
        &mut self,
        source: Option<&ufbx::Material>,
        mesh: &ufbx::Mesh,
    ) -> Result<usize> {
        let key = source.map(|source| source.element.typed_id);
        if !self.indices.contains_key(&key) {
            let material =
                source.map_or(Ok(Material::default()), |source| self.convert(source, mesh))?;
            self.indices.insert(key, self.all.len());
            self.all.push(material);
        }
        Ok(self.indices[&key])
    }

    fn convert(&mut self, source: &ufbx::Material, mesh: &ufbx::Mesh) -> Result<Material> {
        let (pbr, name) = (&source.pbr, &*source.element.name);
        let mut texture = |map| {
            self.texture(map, mesh).map_err(|error| error.within(format_args!("material '{name}'")))
        };
        let (base, normal, glow) =
            (texture(&pbr.base_color)?, texture(&pbr.normal_map)?, texture(&pbr.emission_color)?);
        // A texture takes the place of its colour.
        let color = |map: &MaterialMap, texture: &Option<Texture>, default| {
            if texture.is_some() { Vec3::ONE } else { value(map, default) }
        };
        let typed = |linear: Vec3| Color::from_linear(linear.saturate().extend(1.0));
        let has_holes = base.as_ref().is_some_and(|base| base.image.has_transparency);
        let mut material = Material {
            name: Some(name).filter(|name| !name.is_empty()).map(Arc::from),
            color: typed(color(&pbr.base_color, &base, 1.0)),
            emission: typed(
                color(&pbr.emission_color, &glow, 0.0) * value(&pbr.emission_factor, 1.0),
            ),
            opacity: opacity(source),
            alpha_mode: if has_holes { AlphaMode::Blend } else { AlphaMode::Opaque },
            double_sided: has_holes,
            // Games keep masks in the vertex colours of textured meshes.
            vertex_colors: base.is_none(),
            ..Material::default()
        };
        // A bump map may be given in a normal map's place, and is grey.
        let normal = normal.filter(|map| {
            map.image
                .row(map.image.size.y / 2)
                .iter()
                .any(|texel| texel[2] > texel[0].saturating_add(32))
        });
        for (map, texture) in [(Map::Base, base), (Map::Normal, normal), (Map::Emission, glow)] {
            material.maps[map as usize] = texture.map(Arc::new);
        }
        Ok(material)
    }

    fn texture(&mut self, map: &MaterialMap, mesh: &ufbx::Mesh) -> Result<Option<Texture>> {
        let sources =
            map.texture.as_deref().map_or(&[][..], |texture| texture.file_textures.as_ref());
        let Some(file) = sources.iter().find(|file| file.has_file) else { return Ok(None) };
        if !self.images.contains_key(&file.file_index) {
            self.images.insert(file.file_index, self.image(file)?);
        }
        let wrap = [file.wrap_u, file.wrap_v]
            .map(|mode| if mode == WrapMode::Clamp { Wrap::Clamp } else { Wrap::Repeat });
        let is_second = !file.uv_set.is_empty()
            && mesh.uv_sets.get(1).is_some_and(|set| *set.name == *file.uv_set);
        let image = self.images[&file.file_index].clone();
        Ok(image.map(|image| Texture {
            uv_set: is_second.into(),
            transform: uv_transform(file),
            sampler: Sampler { wrap, ..Sampler::default() },
            ..image.into()
        }))
    }

    fn image(&self, file: &ufbx::Texture) -> Result<Option<Arc<Image>>> {
        let written = [&*file.relative_filename, &*file.absolute_filename];
        let bare = written
            .iter()
            .find_map(|path| path.rsplit(['/', '\\']).next().filter(|name| !name.is_empty()))
            .unwrap_or_default();
        let in_texture =
            |error: crate::diagnostic::Error| error.within(format_args!("texture '{bare}'"));
        if !file.content.is_empty() {
            return Image::decode(bare, &file.content)
                .map(|image| Some(image.into()))
                .map_err(in_texture);
        }
        // Exporters and asset stores keep textures in these folders.
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let usual = [
            format!("{stem}.fbm/{bare}"),
            format!("textures/{bare}"),
            format!("../textures/{bare}"),
        ];
        let guesses = written
            .into_iter()
            .chain(usual.iter().map(|path| &**path))
            .filter(|path| !path.is_empty());
        for guess in guesses {
            if let Location::File { path, name } =
                Location::of_path(guess, &self.path.with_file_name(""), self.watch)
                && files::is_file(&path)
            {
                return self.library.image(&path, &name, self.watch).map(Some).map_err(in_texture);
            }
        }
        warn_once(format_args!(
            "{}: texture '{}': no such file; put it beside the model",
            self.name,
            bare.escape_debug()
        ));
        Ok(None)
    }
}
