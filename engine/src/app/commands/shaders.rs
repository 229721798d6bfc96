//! `inkpop check` and `inkpop copy-shader`. Neither needs Vulkan.

use std::path::{Path, PathBuf};

use crate::app::cli::Common;
use crate::app::export::rehearsal::GlyphCheck;
use crate::app::playback::{Playback, STEPS_PER_SECOND};
use crate::app::print;
use crate::diagnostic::Result;
use crate::gpu::Format;
use crate::render::{self, Antialiasing, WarmUp};
use crate::script::Script;
use crate::{files, shader};

/// Runs one step after loading, because `ink.update(0, 0)` often skips most of its code.
pub fn check(common: &Common) -> Result<()> {
    let mut playback = Playback::new(Script::load(&common.script_options(None))?, STEPS_PER_SECOND);
    playback.step()?;
    playback.script.warn_of_unread_args(&common.set, "while loading");
    GlyphCheck::default().check(&playback.script.world())?;
    let scene = &mut playback.script.world().scene;
    scene.update_transforms();
    let compiler = render::compiler(common.shader_folder().as_deref(), common.watch())?;
    WarmUp::new(
        scene,
        &common.shot(scene.viewpoint(), Antialiasing::Fast),
        Format::Rgba8,
        &compiler,
    )?
    .check(&compiler)?;
    eprintln!("no faults found");
    Ok(())
}

pub fn copy(name: Option<&str>, folder: &Path) -> Result<()> {
    let Some(name) = name else {
        let mut names = shader::engine_shader_names();
        names.sort();
        return print(&names.join("\n"));
    };
    let (text, path) = (shader::stamped_copy(name)?, folder.join(name));
    files::write_new(&path, text.as_bytes())?;
    eprintln!("wrote {}; use it with --shaders {}", path.display(), folder.display());
    Ok(())
}

impl Common {
    /// The folder that overrides the embedded shaders: `--shaders`, or else the checkout's if the
    /// binary is inside the checkout that built it.
    pub(in crate::app) fn shader_folder(&self) -> Option<PathBuf> {
        self.shaders.clone().or_else(|| {
            let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).canonicalize().ok()?;
            let is_inside =
                std::env::current_exe().ok()?.canonicalize().ok()?.starts_with(&checkout);
            Some(checkout.join("shaders")).filter(|folder| is_inside && folder.is_dir())
        })
    }
}
