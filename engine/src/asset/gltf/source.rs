//! A glTF file's JSON and the bytes that it refers to.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use gltf::json::{self, Index};
use serde_json::Value;

use super::document;
use super::fields::Fields;
use crate::budget::Charge;
use crate::diagnostic::{Result, ensure, fault, warn_once};
use crate::watch::Watch;

pub struct Source {
    /// The core records. Their indices are in range, but for those of animation channels' nodes.
    pub root: json::Root,
    /// The same file, unchecked, with its extensions and extras.
    pub document: Value,
    pub watch: Watch,
    name: String,
    buffers: Vec<(Vec<u8>, Charge)>,
    folder: PathBuf,
}

/// Where a URI's bytes are.
pub enum Location {
    Inline(Vec<u8>),
    File { path: PathBuf, name: String },
}

impl Source {
    pub fn open(path: &Path, name: &str, watch: &Watch) -> Result<Self> {
        let file = watch.read(path)?;
        let (text, binary) = document::split(&file)?;
        let (document, root) = document::parse(text)?;
        let mut source = Self {
            root,
            document,
            name: name.into(),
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

    pub fn warn(&self, message: impl Display) {
        warn_once(format_args!("model '{}': {message}", self.name));
    }

    /// What an extension's `index` finds. One that finds nothing is not worth refusing a model for.
    pub fn follow<T>(
        &self,
        index: &Value,
        user: &str,
        target: &str,
        find: impl FnOnce(usize) -> Option<T>,
    ) -> Option<T> {
        let found = find(index.whole()?);
        if found.is_none() {
            self.warn(format_args!(
                "{user} names {target} that does not exist, and goes without it"
            ));
        }
        found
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
