//! A running scene that follows its files. A successor is built on another thread, and takes over
//! only if all of it works.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::playback::{Playback, STEPS_PER_SECOND};
use crate::diagnostic::{Error, Result, fault};
use crate::gpu::{Device, Format};
use crate::graph::Pipelines;
use crate::render::{self, Renderer, Shot, WarmUp};
use crate::script::{Script, ScriptOptions};
use crate::watch::Watch;

/// A quick reload is waited for, since drawing a stale frame meanwhile would only delay it.
const WORTH_WAITING: Duration = Duration::from_millis(120);
/// After this, a file that is gone or empty is taken to be meant so.
const LONGEST_SAVE: Duration = Duration::from_millis(600);

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Shaders,
    Script,
    /// The script afresh, run from 0 to this time.
    Rewind(f64),
}

struct Successor {
    script: Option<Script>,
    pipelines: Pipelines,
    new_passes: Vec<&'static str>,
}

struct Attempt {
    goal: Goal,
    started: Instant,
    result: Receiver<Result<Successor>>,
    abandoned: Arc<AtomicBool>,
    /// From then on its script runs on the window's thread.
    adopted: Arc<AtomicBool>,
}

/// What a reload changed.
pub struct Reloaded {
    pub script: bool,
    /// Those whose shaders were made again.
    pub passes: Vec<&'static str>,
}

pub struct Live {
    /// None until a script has loaded.
    pub playback: Option<Playback>,
    pub renderer: Renderer,
    /// Seconds of the script's time, between its steps too.
    pub time: f64,
    pub paused: bool,
    /// Why the files as they stand cannot take over.
    pub load_error: Option<Error>,
    /// What stopped the running script.
    pub script_error: Option<Error>,
    pub options: ScriptOptions,
    shaders: Option<PathBuf>,
    device: Arc<Device>,
    shader_watch: Watch,
    /// The running script is older than its files.
    is_stale: bool,
    change_seen: Option<Instant>,
    wanted: Option<Goal>,
    attempt: Option<Attempt>,
}

/// Prints an error unless it is the one on show already.
pub fn report(shown: &mut Option<Error>, error: Error) {
    if shown.as_ref() != Some(&error) {
        eprintln!("{error}");
    }
    *shown = Some(error);
}

impl Live {
    pub fn new(
        device: &Arc<Device>,
        options: ScriptOptions,
        shaders: Option<PathBuf>,
    ) -> Result<Self> {
        Ok(Self {
            playback: None,
            renderer: Renderer::new(None, options.watch.fresh())?,
            time: 0.0,
            paused: false,
            load_error: None,
            script_error: None,
            shader_watch: options.watch.fresh(),
            options,
            shaders,
            device: device.clone(),
            is_stale: true,
            change_seen: None,
            wanted: Some(Goal::Script),
            attempt: None,
        })
    }

    pub fn is_loading(&self) -> bool {
        self.attempt.is_some() || self.wanted.is_some()
    }

    /// Moves on by `seconds`, unless paused or stopped by an error.
    pub fn play(&mut self, seconds: f64) {
        if !self.paused && self.script_error.is_none() {
            self.advance(self.time + seconds);
        }
    }

    /// Going back runs the script again from 0.
    pub fn seek(&mut self, time: f64) {
        if time < self.time || self.is_rewinding() {
            self.wanted = Some(Goal::Rewind(time));
        } else {
            self.advance(time);
        }
    }

    fn is_rewinding(&self) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| matches!(attempt.goal, Goal::Rewind(_)))
    }

    fn advance(&mut self, time: f64) {
        let Some(playback) = &mut self.playback else { return };
        self.time = time;
        let stepped = playback.show_at(time);
        match stepped {
            Ok(()) => self.script_error = None,
            Err(error) => {
                self.time = playback.time();
                report(&mut self.script_error, error);
            }
        }
    }

    /// Once a frame: looks at the files, and lets a successor that is ready take over.
    /// `shot` and `format` are those that it will be drawn with.
    pub fn poll(&mut self, shot: &Shot, format: Format) -> Option<Reloaded> {
        // A slider being dragged asks on every frame, so a rewind is let finish.
        let wanted = if self.is_rewinding() { None } else { self.wanted.take() };
        if let Some(goal) = wanted.or_else(|| self.look_for_changes()) {
            self.abandon();
            match self.start(goal, *shot, format) {
                Ok(attempt) => self.attempt = Some(attempt),
                Err(error) => report(&mut self.load_error, error),
            }
        }
        let attempt = self.attempt.as_ref()?;
        let result = match attempt
            .result
            .recv_timeout(WORTH_WAITING.saturating_sub(attempt.started.elapsed()))
        {
            Err(RecvTimeoutError::Timeout) => return None,
            Err(RecvTimeoutError::Disconnected) => {
                Err(fault!("the reload failed inside inkpop; save again to retry"))
            }
            Ok(result) => result,
        };
        let attempt = self.attempt.take()?;
        match result.and_then(|successor| self.take_over(successor, &attempt)) {
            Ok(reloaded) => return Some(reloaded),
            // A later save has made this one's error history.
            Err(_) if self.options.watch.has_changed() || self.shader_watch.has_changed() => {}
            Err(error) => report(&mut self.load_error, error),
        }
        None
    }

    fn look_for_changes(&mut self) -> Option<Goal> {
        let script_changed = self.options.watch.has_changed();
        let changed = if script_changed { &self.options.watch } else { &self.shader_watch };
        if !script_changed && !changed.has_changed() {
            self.change_seen = None;
            return None;
        }
        let is_overdue = self.change_seen.get_or_insert_with(Instant::now).elapsed() > LONGEST_SAVE;
        (is_overdue || changed.is_settled()).then(|| {
            self.change_seen = None;
            let mut running = self.playback.iter_mut();
            let is_outdated =
                self.is_stale || running.any(|one| one.script.world().has_changed_parameters());
            if script_changed || is_outdated { Goal::Script } else { Goal::Shaders }
        })
    }

    fn abandon(&mut self) -> Option<Attempt> {
        self.attempt.take().inspect(|attempt| attempt.abandoned.store(true, Relaxed))
    }

    fn start(&mut self, goal: Goal, shot: Shot, format: Format) -> Result<Attempt> {
        self.shader_watch = self.shader_watch.fresh();
        if goal != Goal::Shaders {
            (self.options.watch, self.is_stale) = (self.options.watch.fresh(), true);
        }
        let mut pipelines =
            Pipelines::new(render::compiler(self.shaders.as_deref(), self.shader_watch.clone())?);
        let (sender, result) = mpsc::channel();
        let attempt = Attempt {
            goal,
            started: Instant::now(),
            result,
            abandoned: Arc::default(),
            adopted: Arc::default(),
        };

        let mut options =
            ScriptOptions { abandoned: attempt.abandoned.clone(), ..self.options.clone() };
        let (stuck, adopted, give_up) = (sender.clone(), attempt.adopted.clone(), options.on_stuck);
        // Stuck while loading, its thread is left behind and the old script goes on.
        options.on_stuck = Arc::new(move |error| {
            if adopted.load(Relaxed) { give_up(error) } else { drop(stuck.send(Err(error))) }
        });
        let rehearse = move |script: &mut Script, pipelines: &Pipelines| {
            let scene = &mut script.world().scene;
            scene.update_transforms();
            WarmUp::new(
                scene,
                &Shot { viewpoint: scene.viewpoint(), ..shot },
                format,
                &pipelines.compiler,
            )
        };
        let (mut warm_up, mut resume) = (None, None);
        match (goal, &mut self.playback) {
            (Goal::Shaders, Some(running)) => {
                warm_up = Some(rehearse(&mut running.script, &pipelines)?)
            }
            (Goal::Script, Some(running)) => {
                (options.kept, resume) = (Arc::new(running.script.kept()?), Some(running.time()))
            }
            _ => {}
        }

        let (device, older) = (self.device.clone(), self.renderer.pipelines().clone());
        let build = move || {
            let (script, warm_up) = match warm_up {
                Some(warm_up) => (None, warm_up),
                None => {
                    let mut script = Script::load(&options)?;
                    resume.map_or(Ok(()), |time| script.resume_at(time))?;
                    let warm_up = rehearse(&mut script, &pipelines)?;
                    (Some(script), warm_up)
                }
            };
            let new_passes = warm_up.build(&device, &mut pipelines, older)?;
            Ok(Successor { script, pipelines, new_passes })
        };
        // As much stack as the main thread has, for Lua's recursion.
        let thread = std::thread::Builder::new().name("reload".into()).stack_size(8 << 20);
        thread
            .spawn(move || drop(sender.send(build())))
            .map_err(|error| fault!("cannot start a thread to reload: {error}"))?;
        Ok(attempt)
    }

    fn take_over(
        &mut self,
        Successor { script, pipelines, new_passes }: Successor,
        attempt: &Attempt,
    ) -> Result<Reloaded> {
        let reloaded = Reloaded { script: script.is_some(), passes: new_passes };
        if let Some(mut script) = script {
            script.warn_of_unread_args(&self.options.args, "while loading");
            match (&mut self.playback, attempt.goal) {
                (None, _) => self.playback = Some(Playback::new(script, STEPS_PER_SECOND)),
                (Some(playback), Goal::Rewind(_)) => playback.restart(script),
                (Some(playback), _) => {
                    script.catch_up(&playback.script.kept()?)?;
                    playback.replace_script(script);
                }
            }
            attempt.adopted.store(true, Relaxed);
            (self.is_stale, self.script_error) = (false, None);
            self.options.library.keep_only(&self.options.watch);
            self.advance(if let Goal::Rewind(time) = attempt.goal { time } else { self.time });
        }
        self.renderer.adopt(pipelines);
        self.load_error = None;
        Ok(reloaded)
    }
}

impl Drop for Live {
    /// Gives the thread time to leave the driver before the process does.
    fn drop(&mut self) {
        if let Some(attempt) = self.abandon() {
            attempt.result.recv_timeout(Duration::from_secs(3)).ok();
        }
    }
}
