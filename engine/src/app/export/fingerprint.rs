//! A hash of a picture's inputs, which is stored in its file for `--resume` to compare.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use blake3::Hash;

use crate::app::cli::{Common, Render};
use crate::diagnostic::Result;
use crate::files::{self, InputDigest};
use crate::render::Shot;
use crate::shader::Compiler;

/// The version of the stored text.
const VERSION: u32 = 1;

#[derive(Clone, Copy)]
pub struct Fingerprint(Hash);

impl Fingerprint {
    pub fn text(self) -> String {
        format!("{VERSION}:{}", self.0)
    }
}

/// Computes fingerprints from the settings and inputs that every picture of a render shares.
pub struct Fingerprinter {
    settings: String,
    inputs: Arc<InputDigest>,
}

/// Creates the digest in which the files that the script reads are recorded.
pub fn input_digest(common: &Common) -> Arc<InputDigest> {
    InputDigest::new(common.scene.as_deref().map(files::folder_of).unwrap_or_default()).into()
}

impl Fingerprinter {
    /// Leaves out the device and the frame range, because they differ between the jobs of a render
    /// farm.
    pub fn new(options: &Render, inputs: Arc<InputDigest>, compiler: &Compiler) -> Result<Self> {
        // Every field is listed, so that a new flag fails to compile until it is included or
        // ignored here.
        let Render {
            common,
            fps,
            transparent,
            fills,
            layers,
            matte,
            replay,
            time: _,
            range: _,
            seconds: _,
            shot: _,
            from: _,
            output: _,
            bits: _,
            audio: _,
            resume: _,
            tile_side: _,
        } = options;
        let Common {
            scene,
            look,
            motions,
            framing,
            stage,
            size,
            aa: _,
            raytrace,
            samples,
            set,
            views: _,
            shaders: _,
            allow: _,
            validate: _,
            device: _,
            as_hardware: _,
            as_lavapipe: _,
            no_ray_queries: _,
            access: _,
        } = common;
        let name = |path: &Path| match path.is_absolute() {
            true => inputs.name_of(&files::real_path(path)),
            false => path.display().to_string(),
        };
        let scene = (
            scene.as_deref().and_then(Path::file_name).map(|name| name.to_string_lossy()),
            look.as_deref().map(|look| name(look.as_ref())),
            Vec::from_iter(motions.iter().map(|motion| name(motion))),
            (framing, stage.as_deref().map(name)),
            BTreeMap::from_iter(set.iter().cloned()),
            replay.as_deref().map(files::read).transpose()?.map(|bytes| blake3::hash(&bytes)),
        );
        let rays = raytrace.map(|parts| (parts.bits(), samples));
        let drawing = (size, rays, fps, transparent, fills, layers, matte);
        let engine = (env!("CARGO_PKG_VERSION"), compiler.engine_hash());
        Ok(Self { settings: format!("{engine:?} {scene:?} {drawing:?}"), inputs })
    }

    /// The script has run up to `time`, so the digest holds the files that this picture depends on.
    pub fn picture(&self, time: f64, shot: &Shot) -> Fingerprint {
        let picture =
            (time, shot.debug_view, shot.encoding, shot.antialiasing, self.inputs.value());
        Fingerprint(blake3::hash(format!("{} {picture:?}", self.settings).as_bytes()))
    }
}
