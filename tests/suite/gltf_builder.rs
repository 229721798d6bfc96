//! Builds small glTF files.

use std::io::Cursor;
use std::sync::Arc;

use glam::Mat4;
use inkpop::asset::{Library, Model};
use inkpop::diagnostic::Result;
use serde_json::{Value, json};

use crate::harness::{FLAT_VIEW, Folder, Picture};

pub const SQUARE: [[f32; 3]; 4] =
    [[-0.5, -0.5, 0.0], [0.5, -0.5, 0.0], [0.5, 0.5, 0.0], [-0.5, 0.5, 0.0]];
pub const PRIMITIVE: &str = "meshes/0/primitives/0";

/// A square from -0.5 to 0.5 that faces +Z. Its texture is red on the left, and on the right a
/// green that is a quarter opaque.
#[derive(Clone)]
pub struct Asset {
    pub json: Value,
    pub bytes: Vec<u8>,
}

impl Asset {
    pub fn new() -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "name": "card", "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "indices": 2, "material": 0 }] }],
            "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
            "textures": [{ "source": 0, "sampler": 0 }],
            "samplers": [{ "magFilter": 9728 }],
            "accessors": [],
            "bufferViews": [],
        });
        let mut asset = Self { json, bytes: Vec::new() };
        asset.floats("VEC3", &SQUARE);
        asset.floats("VEC2", &[[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]]);
        asset.accessor("SCALAR", 5121, 6, &[0, 1, 2, 0, 2, 3]);
        let mut png = Cursor::new(Vec::new());
        image::RgbaImage::from_raw(2, 1, vec![255, 0, 0, 255, 0, 255, 0, 64])
            .unwrap()
            .write_to(&mut png, image::ImageFormat::Png)
            .unwrap();
        asset.json["images"] =
            json!([{ "bufferView": asset.view(png.get_ref()), "mimeType": "image/png" }]);
        asset
    }

    fn at(&mut self, path: &str) -> &mut Value {
        path.split('/').fold(&mut self.json, |json, key| match key.parse::<usize>() {
            Ok(index) => &mut json[index],
            Err(_) => &mut json[key],
        })
    }

    /// Adds to the list at a path, and returns the item's index.
    pub fn push(&mut self, path: &str, item: Value) -> usize {
        let list = self.at(path);
        if list.is_null() {
            *list = json!([]);
        }
        let list = list.as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let offset = self.bytes.len();
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{ "byteLength": self.bytes.len() }]);
        self.push(
            "bufferViews",
            json!({ "buffer": 0, "byteOffset": offset, "byteLength": bytes.len() }),
        )
    }

    pub fn accessor(&mut self, shape: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        self.push("accessors", json!({ "bufferView": view, "type": shape, "componentType": component, "count": count }))
    }

    pub fn floats<const N: usize>(&mut self, shape: &str, elements: &[[f32; N]]) -> usize {
        self.accessor(shape, 5126, elements.len(), bytemuck::cast_slice(elements.as_flattened()))
    }

    /// Sets the value at a path such as `nodes/0/scale`.
    pub fn with(mut self, path: &str, value: impl Into<Value>) -> Self {
        *self.at(path) = value.into();
        self
    }

    /// Gives the first primitive one more attribute.
    pub fn attribute<const N: usize>(mut self, name: &str, elements: &[[f32; N]]) -> Self {
        let accessor = self.floats(&format!("VEC{N}"), elements);
        self.with(&format!("{PRIMITIVE}/attributes/{name}"), accessor)
    }

    /// Skins node 0 to `joints`, each a node and its inverse bind matrix. `vertices` lists each
    /// vertex's joints and weights, of which there may be any number.
    pub fn skinned(mut self, joints: &[(usize, Mat4)], vertices: &[&[(u8, f32)]]) -> Self {
        for set in 0..vertices.iter().map(|all| all.len().div_ceil(4)).max().unwrap() {
            let four = |all: &&[(u8, f32)]| {
                [0, 1, 2, 3].map(|place| all.get(4 * set + place).copied().unwrap_or_default())
            };
            let (indices, weights): (Vec<_>, Vec<_>) = vertices
                .iter()
                .map(four)
                .map(|four| (four.map(|one| one.0), four.map(|one| one.1)))
                .unzip();
            let indices = self.accessor("VEC4", 5121, vertices.len(), indices.as_flattened());
            self = self
                .with(&format!("{PRIMITIVE}/attributes/JOINTS_{set}"), indices)
                .attribute(&format!("WEIGHTS_{set}"), &weights);
        }
        let (nodes, binds): (Vec<_>, Vec<_>) =
            joints.iter().map(|(node, bind)| (*node, bind.to_cols_array())).unzip();
        let binds = self.floats("MAT4", &binds);
        let skin = self.push("skins", json!({ "joints": nodes, "inverseBindMatrices": binds }));
        self.with("nodes/0/skin", skin)
    }

    /// Adds a morph target that moves some vertices. Its accessor is sparse and has no view.
    pub fn morphed(mut self, name: &str, offsets: &[(u8, [f32; 3])]) -> Self {
        let (vertices, offsets): (Vec<u8>, Vec<[f32; 3]>) = offsets.iter().copied().unzip();
        let sparse = json!({
            "count": vertices.len(),
            "indices": { "bufferView": self.view(&vertices), "componentType": 5121 },
            "values": { "bufferView": self.view(bytemuck::cast_slice(&offsets)) },
        });
        let count = &self.json["accessors"][0]["count"];
        let accessor =
            json!({ "type": "VEC3", "componentType": 5126, "count": count, "sparse": sparse });
        let accessor = self.push("accessors", accessor);
        self.push(&format!("{PRIMITIVE}/targets"), json!({ "POSITION": accessor }));
        self.push("meshes/0/extras/targetNames", name.into());
        self
    }

    /// Starts a clip. Later calls to `track` add to it.
    pub fn clip(mut self, name: &str) -> Self {
        self.push("animations", json!({ "name": name }));
        self
    }

    /// Adds an animation track. `path` and `interpolation` take glTF's values, such as `rotation`
    /// and `LINEAR`.
    pub fn track<const N: usize>(
        mut self,
        (node, path): (usize, &str),
        interpolation: &str,
        times: &[f32],
        values: &[[f32; N]],
    ) -> Self {
        let input = self.floats::<1>("SCALAR", times.as_chunks().0);
        let output = match path {
            "weights" => self.floats::<1>("SCALAR", values.as_flattened().as_chunks().0),
            _ => self.floats(&format!("VEC{N}"), values),
        };
        let clip = format!("animations/{}", self.json["animations"].as_array().unwrap().len() - 1);
        let sampler = json!({ "input": input, "output": output, "interpolation": interpolation });
        let sampler = self.push(&format!("{clip}/samplers"), sampler);
        let channel = json!({ "sampler": sampler, "target": { "node": node, "path": path } });
        self.push(&format!("{clip}/channels"), channel);
        self
    }

    /// A card whose colour is the image at `uri`.
    pub fn textured_by(uri: &str) -> Self {
        Self::new()
            .with("images", json!([{ "uri": uri }]))
            .with("textures", json!([{ "source": 0 }]))
            .with("materials/0/pbrMetallicRoughness", json!({ "baseColorTexture": { "index": 0 } }))
    }

    pub fn glb(&self) -> Vec<u8> {
        let (json, bin) =
            (self.json.to_string().into_bytes().into(), Some(self.bytes.clone().into()));
        gltf::Glb {
            header: gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 },
            json,
            bin,
        }
        .to_vec()
        .unwrap()
    }

    pub fn try_load(&self) -> Result<Arc<Model>> {
        let folder = Folder::new();
        let file = folder.write("card.glb", self.glb());
        Library::default().model(&file, "card.glb", &Default::default())
    }

    #[track_caller]
    pub fn load(&self) -> Arc<Model> {
        self.try_load().unwrap_or_else(|error| panic!("{error}"))
    }

    #[track_caller]
    pub fn draw(&self, more: &str) -> Picture {
        let folder = Folder::new();
        folder.write("card.glb", self.glb());
        folder.render(&scene("card.glb", more), "")
    }
}

pub fn scene(file: &str, more: &str) -> String {
    format!(
        "{FLAT_VIEW} ink.scene {{ background = '#00f', outline = false }} local sun = ink.sun {{ direction = {{0, 0, -1}} }}
        local model = ink.model {{ '{file}' }} {more}"
    )
}
