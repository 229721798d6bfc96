//! A glTF file's JSON and the bytes that it refers to.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gltf::json;
use rayon::prelude::*;
use serde_json::Value;

use super::fields::Fields;
use super::{document, meshopt};
use crate::asset::formats::location::Location;
use crate::budget::Reservation;
use crate::diagnostic::{Result, ensure, fault, warn_once};
use crate::watch::Watch;

/// How many numbers any file may have decoded, and how many more for each byte of its buffers.
/// Records can share an accessor, so without this a small file could take hours.
const FREE_NUMBERS: usize = 1 << 28;
const NUMBERS_PER_BYTE: usize = 1024;

pub struct Source {
    /// The core records. Their indices are in range, but for those of animation channels' nodes.
    pub root: json::Root,
    /// The same file, unchecked, with its extensions and extras.
    pub document: Value,
    pub watch: Watch,
    name: String,
    folder: PathBuf,
    buffers: Vec<Held>,
    /// For each buffer view, its bytes if it was compressed.
    unpacked: Vec<Option<Held>>,
    numbers_left: AtomicUsize,
}

struct Held {
    bytes: Vec<u8>,
    _reservation: Reservation,
}

impl Held {
    fn new(bytes: Vec<u8>) -> Result<Self> {
        Ok(Self { _reservation: Reservation::new(bytes.len())?, bytes })
    }
}

impl Source {
    pub fn open(path: &Path, name: &str, watch: &Watch) -> Result<Self> {
        let file = watch.read(path)?;
        let (text, binary) = document::split(&file)?;
        let (document, root) = document::parse(text)?;
        let mut source = Self {
            root,
            document,
            watch: watch.clone(),
            name: name.into(),
            folder: path.with_file_name(""),
            buffers: Vec::new(),
            unpacked: Vec::new(),
            numbers_left: AtomicUsize::new(FREE_NUMBERS),
        };
        for index in 0..source.root.buffers.len() {
            let bytes = source.read_buffer(index, binary);
            let bytes = bytes.map_err(|error| error.within(format_args!("buffer {index}")))?;
            *source.numbers_left.get_mut() += bytes.len() * NUMBERS_PER_BYTE;
            source.buffers.push(Held::new(bytes)?);
        }
        let unpack = |index| {
            source.unpack(index).map_err(|error| error.within(format_args!("buffer view {index}")))
        };
        let views: Vec<_> =
            (0..source.root.buffer_views.len()).into_par_iter().map(unpack).collect();
        source.unpacked = views.into_iter().collect::<Result<_>>()?;
        Ok(source)
    }

    fn read_buffer(&self, index: usize, binary: Option<&[u8]>) -> Result<Vec<u8>> {
        let packing = meshopt::extension(&self.document["buffers"][index]);
        match (&self.root.buffers[index].uri, binary) {
            // It is for readers that cannot unpack the views.
            _ if packing.is_some_and(|packing| packing["fallback"].is_true()) => Ok(Vec::new()),
            (Some(uri), _) => self.locate(uri)?.read(&self.watch),
            (None, Some(binary)) if index == 0 => Ok(binary.to_vec()),
            (None, _) if index > 0 => Ok(Vec::new()),
            (None, _) => Err(fault!("it has no data and no URI; export it again")),
        }
    }

    fn unpack(&self, view: usize) -> Result<Option<Held>> {
        let Some(described) = meshopt::extension(&self.document["bufferViews"][view]) else {
            return Ok(None);
        };
        let [buffer, start, length] =
            ["buffer", "byteOffset", "byteLength"].map(|name| described[name].whole().unwrap_or(0));
        Held::new(meshopt::unpack(described, self.slice(buffer, start, length)?)?).map(Some)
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
        Location::find(uri, &self.folder, &self.watch)
    }

    /// Notes every image file as an input, so that no output replaces one that inkpop does not use.
    pub fn protect_images(&self) {
        let uris = self.root.images.iter().filter_map(|image| image.uri.as_deref());
        for uri in uris.filter(|uri| !uri.starts_with("data:")) {
            Location::find(uri, &self.folder, &self.watch.fresh()).ok();
        }
    }

    /// Counts decoded numbers against the file's allowance.
    pub fn spend(&self, numbers: usize) -> Result<()> {
        let spent =
            self.numbers_left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(numbers));
        ensure!(spent.is_ok(), "the file describes far more data than it holds; export it again");
        Ok(())
    }

    /// A buffer view's bytes and its stride, if it has one.
    pub fn view(&self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = self.root.buffer_views.get(index);
        let view =
            view.ok_or_else(|| fault!("there is no buffer view {index}; export it again"))?;
        let start = view.byte_offset.map_or(0, |offset| offset.0 as usize);
        let bytes = match &self.unpacked[index] {
            Some(held) => &held.bytes,
            None => self
                .slice(view.buffer.value(), start, view.byte_length.0 as usize)
                .map_err(|error| error.within(format_args!("buffer view {index}")))?,
        };
        Ok((bytes, view.byte_stride.map(|stride| stride.0)))
    }

    fn slice(&self, buffer: usize, start: usize, length: usize) -> Result<&[u8]> {
        let bytes =
            self.buffers.get(buffer).and_then(|held| held.bytes.get(start..)?.get(..length));
        bytes.ok_or_else(|| {
            fault!("it runs past the end of buffer {buffer}, which may be cut short; copy or export it again")
        })
    }
}
