//! File access for a command: which files its scene may read, and which its outputs must not
//! replace.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cli::{Allow, Bench, Command, Common, Render, Run, Shaders};
use super::export::output::Plan;
use super::launch::scene_in;
use super::recording::Recording;
use crate::diagnostic::Result;
use crate::files::{self, FileAccess, OutputGuard, ReadScope};
use crate::script::Argument;
use crate::watch::Watch;

impl Allow {
    pub fn scope(&self, scene: Option<&Path>) -> ReadScope {
        let mut scope = ReadScope::of_scene(scene);
        self.folders.iter().for_each(|folder| scope.allow(folder));
        scope
    }
}

impl Command {
    /// Gives the command its read scope and declares its outputs. Fails if an output is another
    /// output or a named input. The inputs that the scene names are checked as it reads them.
    pub fn set_up_access(&mut self) -> Result<()> {
        if let Self::Run(Run { common, .. })
        | Self::Render(Render { common, .. })
        | Self::Bench(Bench { common, .. })
        | Self::Shaders(Shaders { common, .. })
        | Self::Check(common) = self
        {
            common.scene = common.scene.as_deref().map(scene_in).transpose()?;
        }
        let guard = OutputGuard::default();
        let (mut inputs, mut scope): (Vec<PathBuf>, _);
        let common = match self {
            Self::Run(run) => {
                if let Some(path) = &run.record {
                    Recording::check_destination(path)?;
                    guard.declare_output("--record", path);
                }
                (inputs, scope) = (Vec::from_iter(run.audio.clone()), run.common.scope());
                &mut run.common
            }
            Self::Render(render) => {
                render.resolve_length()?;
                Plan::new(render)?.declare_outputs(&guard)?;
                inputs = render.audio.iter().chain(&render.replay).cloned().collect();
                scope = render.common.scope();
                &mut render.common
            }
            Self::Bench(bench) => {
                bench.declare_outputs(&guard)?;
                (inputs, scope) =
                    (bench.baseline.iter().chain(&bench.replay).cloned().collect(), bench.scope());
                &mut bench.common
            }
            Self::Check(common) | Self::Shaders(Shaders { common, .. }) => {
                (inputs, scope) = (Vec::new(), common.scope());
                common
            }
            _ => return Ok(()),
        };
        inputs.iter().for_each(|file| scope.allow_beside(file));
        inputs.extend(common.scene.iter().cloned().chain(common.named_inputs()));
        inputs.iter().for_each(|file| guard.note_input(file));
        guard.check()?;
        common.access = Some(FileAccess { guard: Arc::new(guard), ..scope.into() });
        Ok(())
    }
}

impl Common {
    /// The file that a value of `--set` names, looked up as the script will look it up.
    fn named_by(&self, value: &Argument) -> Option<PathBuf> {
        let Argument::Text(text) = value else { return None };
        Some(self.scene.as_ref()?.with_file_name("").join(text)).filter(|path| path.is_file())
    }

    /// The input files named by `--look`, `--motion`, `--stage` and `--set`.
    fn named_inputs(&self) -> impl Iterator<Item = PathBuf> {
        // A built-in look has a plain name, and a file has its absolute path.
        let look = self.look.iter().map(PathBuf::from).filter(|path| path.is_absolute());
        let settings = self.set.iter().filter_map(|(_, value)| self.named_by(value));
        look.chain(self.motions.iter().chain(&self.stage).cloned()).chain(settings)
    }

    fn scope(&self) -> ReadScope {
        let mut scope = self.allow.scope(self.scene.as_deref());
        self.named_inputs().for_each(|file| scope.allow_beside(&file));
        scope
    }

    pub(super) fn access(&self) -> FileAccess {
        self.access.clone().unwrap_or_else(|| self.scope().into())
    }

    pub(super) fn watch(&self) -> Watch {
        Watch::new(self.access())
    }

    /// Fails if a file that the run has read so far is also one of its outputs.
    pub(super) fn check_outputs(&self) -> Result<()> {
        self.access.as_ref().map_or(Ok(()), |access| access.guard.check())
    }
}

impl Bench {
    /// The read scope that all variants share, which covers the files that any of them names.
    fn scope(&self) -> ReadScope {
        let mut scope = self.common.scope();
        // A variant that cannot be made is reported when the bench starts.
        for variant in super::bench::variants(self).unwrap_or_default() {
            variant.scene.iter().for_each(|scene| scope.allow_scene(scene));
            variant.named_inputs().for_each(|file| scope.allow_beside(&file));
        }
        scope
    }

    fn declare_outputs(&self, guard: &OutputGuard) -> Result<()> {
        let flags = [
            ("--save", &self.save),
            ("--timeline", &self.timeline),
            ("--graph", &self.graph),
            ("--plot", &self.plot),
        ];
        let outputs: Vec<_> =
            flags.into_iter().filter_map(|(flag, path)| Some((flag, path.as_ref()?))).collect();
        files::ensure_distinct(&outputs)?;
        for (flag, path) in outputs {
            files::check_writable(path).map_err(|error| files::cannot_write(path, error))?;
            guard.declare_output(flag, path);
        }
        Ok(())
    }
}
