//! A glTF file's JSON and the bytes that it refers to.

use std::path::{Path, PathBuf};

use gltf::json::validation::{self, Validate};
use gltf::json::{self, Index};

use crate::budget::Charge;
use crate::diagnostic::{Result, ensure, fault};
use crate::watch::Watch;

const EXTENSIONS: [&str; 4] = [
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

pub struct Source {
    pub root: json::Root,
    buffers: Vec<(Vec<u8>, Charge)>,
    folder: PathBuf,
    pub watch: Watch,
}

/// Where a URI's bytes are.
pub enum Location {
    Inline(Vec<u8>),
    File { path: PathBuf, name: String },
}

impl Source {
    pub fn open(path: &Path, watch: &Watch) -> Result<Self> {
        let file = watch.read(path)?;
        let (text, binary) =
            if file.starts_with(b"glTF") { split_glb(&file)? } else { (&file[..], None) };
        let root = parse(&encoding_rs::UTF_8.decode(text).0)?;
        let mut source = Self {
            root,
            buffers: Vec::new(),
            folder: path.with_file_name(""),
            watch: watch.clone(),
        };
        for (index, buffer) in source.root.buffers.iter().enumerate() {
            let bytes = match &buffer.uri {
                Some(uri) => source.locate(uri).and_then(|location| location.read(watch)),
                None => {
                    binary.map(<[u8]>::to_vec).ok_or_else(|| fault!("it has no data and no URI"))
                }
            };
            let bytes = bytes.map_err(|error| error.within(format_args!("buffer {index}")))?;
            let charge = Charge::new(bytes.len())?;
            source.buffers.push((bytes, charge));
        }
        Ok(source)
    }

    pub fn locate(&self, uri: &str) -> Result<Location> {
        if let Ok(url) = data_url::DataUrl::process(uri) {
            let (bytes, _) =
                url.decode_to_vec().map_err(|error| fault!("its data URI is damaged: {error}"))?;
            return Ok(Location::Inline(bytes));
        }
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        ensure!(
            !name.contains("://") && !name.starts_with("//"),
            "'{}' is on a network; save it beside the model",
            name.escape_debug()
        );
        Ok(Location::File { path: self.folder.join(&name), name: name.escape_debug().to_string() })
    }

    /// A buffer view's bytes and its stride, if it has one.
    pub fn view(&self, index: Index<json::buffer::View>) -> Result<(&[u8], Option<usize>)> {
        let view = &self.root.buffer_views[index.value()];
        let buffer = &self.buffers[view.buffer.value()].0;
        let start = view.byte_offset.map_or(0, |offset| offset.0 as usize);
        let bytes = buffer.get(start..).and_then(|rest| rest.get(..view.byte_length.0 as usize));
        let bytes = bytes.ok_or_else(|| {
            fault!(
                "buffer view {index} runs past the end of buffer {}; is the file cut short?",
                view.buffer
            )
        })?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0)))
    }
}

impl Location {
    fn read(self, watch: &Watch) -> Result<Vec<u8>> {
        match self {
            Self::Inline(bytes) => Ok(bytes),
            Self::File { path, name } => {
                watch.read(&path).map_err(|error| error.within(format_args!("'{name}'")))
            }
        }
    }
}

fn split_glb(file: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    use std::borrow::Cow;
    let length =
        file.get(8..12).map_or(0, |field| u32::from_le(bytemuck::pod_read_unaligned(field)));
    ensure!(
        (12..=file.len()).contains(&(length as usize)),
        "it is cut short or damaged: its header counts {length} bytes and it has {}; copy or export it again",
        file.len()
    );
    match gltf::Glb::from_slice(&file[..length as usize]) {
        Ok(gltf::Glb { json: Cow::Borrowed(json), bin: Some(Cow::Borrowed(bin)), .. }) => {
            Ok((json, Some(bin)))
        }
        Ok(gltf::Glb { json: Cow::Borrowed(json), .. }) => Ok((json, None)),
        Ok(_) => unreachable!("a GLB read from a slice borrows from it"),
        Err(error) => {
            Err(fault!("it is a damaged GLB file ({error}); export it again as glTF 2.0"))
        }
    }
}

/// Parses the JSON and checks that every index in it is in range.
fn parse(text: &str) -> Result<json::Root> {
    let mut root: json::Root = serde_json::from_str(text).map_err(|error| {
        fault!("it is not a valid glTF file ({error}); export it again as glTF 2.0")
    })?;
    ensure!(
        root.asset.version.starts_with("2."),
        "it is glTF {:?}; export it as glTF 2.0",
        root.asset.version
    );
    for extension in std::mem::take(&mut root.extensions_required) {
        ensure!(
            EXTENSIONS.contains(&extension.as_str()),
            "it requires the extension {}, which inkpop does not read; export it without",
            extension.escape_debug()
        );
    }
    // The crate's own validation follows these indices before it checks them.
    for (index, mesh) in root.meshes.iter().enumerate() {
        for accessor in mesh.primitives.iter().flat_map(|primitive| primitive.attributes.values()) {
            ensure!(
                root.get(*accessor).is_some(),
                "mesh {index} uses accessor {accessor}, which does not exist"
            );
        }
    }
    let mut first = None;
    root.validate(&root, json::Path::new, &mut |path, error| {
        let path = path().to_string();
        // Bounds are measured here, and attributes of other programs are passed over.
        let harmless =
            path.contains(".attributes[") && error != validation::Error::IndexOutOfBounds;
        if !harmless {
            first.get_or_insert(fault!(
                "{path}: {}; export it again",
                error.to_string().to_lowercase()
            ));
        }
    });
    first.map_or(Ok(root), Err)
}
