//! `inkpop check` and `inkpop copy-shader`. Neither needs Vulkan.

use std::path::{Path, PathBuf};

use crate::app::cli::Common;
use crate::app::export::rehearsal::GlyphCheck;
use crate::app::playback::{Playback, STEPS_PER_SECOND};
use crate::app::print;
use crate::diagnostic::Result;
use crate::gpu::Format;
use crate::render::{self, Antialiasing, Shot, WarmUp};
use crate::scene::Viewpoint;
use crate::script::{Script, ScriptOptions};
use crate::{files, shader};

pub fn check(common: &Common) -> Result<()> {
    let shot = |viewpoint| common.shot(viewpoint, Antialiasing::Fast);
    let mut script =
        load_and_compile(&common.script_options(None), common.shader_folder().as_deref(), shot)?;
    script.warn_of_unread_args(&common.set, "while loading");
    eprintln!("no faults found");
    Ok(())
}

/// Runs one step after loading, because `ink.update(0, 0)` often skips most of its code.
pub fn load_and_compile(
    options: &ScriptOptions,
    shaders: Option<&Path>,
    shot: impl Fn(Viewpoint) -> Shot,
) -> Result<Script> {
    let mut playback = Playback::new(Script::load(options)?, STEPS_PER_SECOND);
    playback.step()?;
    GlyphCheck::default().check(&playback.script.world())?;
    let compiler = render::compiler(shaders, options.watch.clone())?;
    let warm_up = {
        let scene = &mut playback.script.world().scene;
        scene.update_transforms();
        WarmUp::new(scene, &shot(scene.viewpoint()), Format::Rgba8, &compiler)?
    };
    warm_up.check(&compiler).map(|()| playback.script)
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
