//! Hot reloading. The new script and pipelines are built on another thread, and replace the running
//! ones only if all of them succeed.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use glam::UVec2;

use super::audio::speaker::Speaker;
use super::export::offscreen_renderer::draw_to_completion;
use super::playback::{Playback, STEPS_PER_SECOND};
use crate::diagnostic::{Error, ErrorKind, Result, fault};
use crate::gpu::{Buffer, Device, Format, Frame, Gpu, ImageRef, Memory};
use crate::graph::Pipelines;
use crate::render::{self, Destination, Renderer, Shot, WarmUp};
use crate::scene::{FrameState, Scene, Viewpoint, Voice};
use crate::script::{Script, ScriptOptions};
use crate::stopwatch::Spans;
use crate::watch::Watch;

/// The most that one frame advances time. Without a limit, a slow script would fall ever further
/// behind.
pub const MAX_FRAME_TIME: Duration = Duration::from_millis(250);
/// How long a frame waits for a reload, since drawing a stale frame would only delay a quick one.
const RELOAD_WAIT: Duration = Duration::from_millis(120);
/// A file that stays missing or empty for this long is no longer assumed to be in the middle of a
/// save.
const SAVE_TIMEOUT: Duration = Duration::from_millis(600);

#[derive(Clone, Copy, PartialEq)]
enum ReloadKind {
    Shaders,
    Script,
    /// Starts a scene from time 0, with nothing kept of any other.
    Open,
    /// Restarts the script, and runs it from 0 to this time.
    Rewind(f64),
}

struct PreparedReload {
    script: Option<Script>,
    pipelines: Pipelines,
    new_passes: Vec<&'static str>,
}

struct ReloadJob {
    kind: ReloadKind,
    /// Whether the script's files may differ from those of the running script.
    has_new_files: bool,
    started: Instant,
    result: Receiver<Result<PreparedReload>>,
    abandoned: Arc<AtomicBool>,
    /// Set once the job's script has been swapped in, after which it runs on the render thread.
    adopted: Arc<AtomicBool>,
}

/// What a reload changed.
pub struct Reloaded {
    pub script: bool,
    /// Whether it is another scene than the one before.
    pub is_new_scene: bool,
    /// False if the script only ran again from the start.
    pub has_new_files: bool,
    /// The passes whose shaders were recompiled.
    pub passes: Vec<&'static str>,
}

pub struct Live {
    /// The running script, or `None` until one has loaded.
    pub playback: Option<Playback>,
    pub renderer: Renderer,
    /// The script's time in seconds, which may lie between two steps.
    pub time: f64,
    pub paused: bool,
    /// The frame that is showing. Its number grows whenever time moves on.
    frame: FrameState,
    size: UVec2,
    /// Why the latest reload failed.
    pub load_error: Option<Error>,
    /// The error that stopped the running script.
    pub script_error: Option<Error>,
    /// Why the running scene cannot be drawn, as when it makes a broken shader in mid-run.
    draw_error: Option<Error>,
    pub options: ScriptOptions,
    shaders: Option<PathBuf>,
    device: Arc<Device>,
    shader_watch: Watch,
    /// Whether the script's files have changed since the running script was loaded.
    is_stale: bool,
    /// Whether `options` are of a scene that has not loaded yet.
    is_opening: bool,
    change_seen: Option<Instant>,
    requested: Option<ReloadKind>,
    job: Option<ReloadJob>,
}

fn failed_inside() -> Error {
    fault!("the reload failed inside inkpop; save again to retry")
}

/// Stores an error in `shown`, and prints it unless it is already there.
fn report(shown: &mut Option<Error>, error: Error) {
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
            frame: FrameState::default(),
            size: UVec2::ZERO,
            load_error: None,
            script_error: None,
            draw_error: None,
            shader_watch: options.watch.fresh(),
            options,
            shaders,
            device: device.clone(),
            is_stale: true,
            is_opening: true,
            change_seen: None,
            requested: Some(ReloadKind::Open),
            job: None,
        })
    }

    /// Goes on to another scene. The running one stays until that has loaded.
    pub fn open(&mut self, options: ScriptOptions) {
        self.abandon();
        self.shader_watch = options.watch.fresh();
        let (library, on_stuck) = (self.options.library.clone(), self.options.on_stuck.clone());
        self.options = ScriptOptions { library, on_stuck, ..options };
        (self.is_opening, self.requested) = (true, Some(ReloadKind::Open));
    }

    /// Loads the script again at the next poll, whether or not a file has changed.
    pub fn request_reload(&mut self) {
        self.requested = Some(ReloadKind::Script);
    }

    /// Waits until the reload that was requested has been swapped in, or has failed. Its error is returned and not printed.
    pub fn wait_for_reload(&mut self, shot: &Shot, format: Format) -> Result<()> {
        let Some(kind) = self.requested.take() else { return Ok(()) };
        self.abandon();
        let job = self.start(kind, *shot, format)?;
        let prepared = job.result.recv().unwrap_or_else(|_| Err(failed_inside()));
        let swapped = prepared.and_then(|prepared| self.swap_in(prepared, &job));
        swapped.map(drop).inspect_err(|error| self.load_error = Some(error.clone()))
    }

    pub fn errors(&self) -> impl Iterator<Item = &Error> {
        [&self.load_error, &self.script_error, &self.draw_error].into_iter().flatten()
    }

    /// The script's camera, or the default one until a script has loaded.
    pub fn viewpoint(&mut self) -> Viewpoint {
        let Some(playback) = &mut self.playback else { return Scene::new(1.0).viewpoint() };
        let scene = &mut playback.script.world().scene;
        scene.update_transforms();
        scene.viewpoint()
    }

    /// Draws the running scene into a window's image, or a blank if it cannot. Fails only if the device does.
    pub fn draw(&mut self, frame: &mut Frame, image: ImageRef, shot: &Shot) -> Result<()> {
        let renderer = &mut self.renderer;
        let size = if renderer.overlay.places_picture { shot.size } else { image.desc.size };
        let Some(playback) = &mut self.playback else { return renderer.draw_blank(frame, image) };
        let (scene, shot) = (&playback.script.world().scene, Shot { size, ..*shot });
        match renderer.draw(frame, scene, &shot, Destination::Window(image), &mut Spans::default())
        {
            Ok(()) => match renderer.schedule_error.clone() {
                Some(error) => report(&mut self.draw_error, error),
                None => self.draw_error = None,
            },
            Err(error) if error.kind == ErrorKind::Platform => return Err(error),
            Err(error) => {
                report(&mut self.draw_error, error);
                renderer.draw_blank(frame, image)?;
            }
        }
        Ok(())
    }

    /// Plays the scene's sounds, with a song that follows its time.
    pub fn play_sounds(&mut self, speaker: &mut Speaker, song: Option<Voice>) {
        let Some(playback) = &mut self.playback else { return };
        let mut voices = playback.script.world().scene.voices();
        voices.extend(song);
        let is_running = !self.paused && self.script_error.is_none();
        speaker.play(voices, is_running.then_some(self.time));
    }

    /// Draws the running scene into memory, without the overlay, and waits for it.
    pub fn capture(&mut self, gpu: &mut Gpu, shot: &Shot) -> Result<Vec<u8>> {
        let playback = self.playback.as_mut().ok_or_else(|| fault!("there is no picture yet"))?;
        let bytes = shot.encoding.bytes(shot.size);
        let readback = Buffer::new(&gpu.device, "capture", bytes as u64, Memory::Readback)?;
        let scene = &mut playback.script.world().scene;
        scene.update_transforms();
        let drawn = draw_to_completion(gpu, &mut self.renderer, scene, shot, &readback, |_| Ok(()));
        self.renderer.start_again();
        gpu.drain().and(drawn).map(|()| readback.mapped()[..bytes].to_vec())
    }

    pub fn is_loading(&self) -> bool {
        self.job.is_some() || self.requested.is_some()
    }

    /// Advances by `seconds`, unless the scene is paused or stopped by an error.
    pub fn play(&mut self, seconds: f64) {
        if !self.paused && self.script_error.is_none() {
            self.advance(self.time + seconds);
        }
    }

    /// Moves to `time`. Seeking backwards restarts the script from 0.
    pub fn seek(&mut self, time: f64) {
        if time < self.time || self.is_rewinding() {
            self.requested = Some(ReloadKind::Rewind(time));
        } else {
            self.advance(time);
        }
    }

    fn is_rewinding(&self) -> bool {
        self.job.as_ref().is_some_and(|job| matches!(job.kind, ReloadKind::Rewind(_)))
    }

    fn advance(&mut self, time: f64) {
        let Some(playback) = &mut self.playback else { return };
        if time > self.time && self.renderer.has_drawn(self.frame) {
            (self.frame.number, self.frame.interval) = (self.frame.number + 1, time - self.time);
        }
        self.time = time;
        let stepped = playback.show_at(time);
        self.frame.enter(&mut playback.script.world().scene);
        match stepped {
            Ok(()) => self.script_error = None,
            Err(error) => {
                self.time = playback.time();
                report(&mut self.script_error, error);
            }
        }
    }

    /// Empties the kept buffers and counts frames from 0, so that shaders which fill them at frame 0 do so again.
    fn restart_history(&mut self) {
        self.frame = FrameState { timeline: self.frame.timeline + 1, ..FrameState::default() };
        if let Some(playback) = &mut self.playback {
            self.frame.enter(&mut playback.script.world().scene);
        }
    }

    /// Checks for changed files, and swaps in a reload that is ready. Call it once a frame, with
    /// the `shot` and `format` that the scene will be drawn with.
    pub fn poll(&mut self, shot: &Shot, format: Format) -> Option<Reloaded> {
        let is_resized = std::mem::replace(&mut self.size, shot.size) != shot.size;
        if is_resized
            && self
                .playback
                .as_mut()
                .is_some_and(|playback| playback.script.world().scene.keeps_scaled_buffers())
        {
            self.restart_history();
        }
        // Dragging the time slider requests a rewind on every frame, so the current one is allowed
        // to finish.
        let requested = if self.is_rewinding() { None } else { self.requested.take() };
        if let Some(kind) = requested.or_else(|| self.detect_changes()) {
            self.abandon();
            match self.start(kind, *shot, format) {
                Ok(job) => self.job = Some(job),
                Err(error) => report(&mut self.load_error, error),
            }
        }
        let job = self.job.as_ref()?;
        let result =
            match job.result.recv_timeout(RELOAD_WAIT.saturating_sub(job.started.elapsed())) {
                Err(RecvTimeoutError::Timeout) => return None,
                Err(RecvTimeoutError::Disconnected) => Err(failed_inside()),
                Ok(result) => result,
            };
        let job = self.job.take()?;
        match result.and_then(|prepared| self.swap_in(prepared, &job)) {
            Ok(reloaded) => return Some(reloaded),
            // The files have changed again, so this error is out of date.
            Err(_) if self.options.watch.has_changed() || self.shader_watch.has_changed() => {}
            Err(error) => report(&mut self.load_error, error),
        }
        None
    }

    fn detect_changes(&mut self) -> Option<ReloadKind> {
        let script_changed = self.options.watch.has_changed();
        let changed = if script_changed { &self.options.watch } else { &self.shader_watch };
        if !script_changed && !changed.has_changed() {
            self.change_seen = None;
            return None;
        }
        let is_overdue = self.change_seen.get_or_insert_with(Instant::now).elapsed() > SAVE_TIMEOUT;
        (is_overdue || changed.is_settled()).then(|| {
            self.change_seen = None;
            let mut running = self.playback.iter_mut();
            let is_outdated =
                self.is_stale || running.any(|one| one.script.world().has_changed_parameters());
            if script_changed || is_outdated { ReloadKind::Script } else { ReloadKind::Shaders }
        })
    }

    fn abandon(&mut self) -> Option<ReloadJob> {
        self.job.take().inspect(|job| job.abandoned.store(true, Relaxed))
    }

    fn start(&mut self, kind: ReloadKind, shot: Shot, format: Format) -> Result<ReloadJob> {
        let restarts = self.playback.as_mut().is_some_and(Playback::restarts_on_reload);
        let is_edited = kind == ReloadKind::Script;
        let kind = match kind {
            _ if self.is_opening => ReloadKind::Open,
            ReloadKind::Script if restarts => ReloadKind::Rewind(self.time),
            other => other,
        };
        let has_new_files = self.is_stale || self.options.watch.has_changed() || is_edited;
        self.shader_watch = self.shader_watch.fresh();
        if kind != ReloadKind::Shaders {
            (self.options.watch, self.is_stale) = (self.options.watch.fresh(), true);
        }
        let mut pipelines =
            Pipelines::new(render::compiler(self.shaders.as_deref(), self.shader_watch.clone())?);
        let (sender, result) = mpsc::channel();
        let job = ReloadJob {
            kind,
            has_new_files,
            started: Instant::now(),
            result,
            abandoned: Arc::default(),
            adopted: Arc::default(),
        };

        let mut options =
            ScriptOptions { abandoned: job.abandoned.clone(), ..self.options.clone() };
        let (stuck, adopted, on_stuck) = (sender.clone(), job.adopted.clone(), options.on_stuck);
        // If the script hangs while loading, its thread is abandoned and the old script keeps
        // running.
        options.on_stuck = Arc::new(move |error| {
            if adopted.load(Relaxed) { on_stuck(error) } else { drop(stuck.send(Err(error))) }
        });
        let plan_warm_up = move |script: &mut Script, pipelines: &Pipelines| {
            let scene = &mut script.world().scene;
            scene.update_transforms();
            WarmUp::for_any_camera(
                scene,
                &Shot { viewpoint: scene.viewpoint(), ..shot },
                format,
                &pipelines.compiler,
            )
        };
        let (mut warm_up, mut handover) = (None, None);
        match (kind, &mut self.playback) {
            (ReloadKind::Shaders, Some(running)) => {
                warm_up = Some(plan_warm_up(&mut running.script, &pipelines)?)
            }
            (ReloadKind::Script, Some(running)) => handover = Some(running.handover()?),
            _ => {}
        }

        let (device, older) = (self.device.clone(), self.renderer.pipelines().clone());
        let build = move || {
            let (script, warm_up) = match warm_up {
                Some(warm_up) => (None, warm_up),
                None => {
                    let mut script = match handover {
                        Some(handover) => handover.load(options)?,
                        None => Script::load(&options)?,
                    };
                    let warm_up = plan_warm_up(&mut script, &pipelines)?;
                    (Some(script), warm_up)
                }
            };
            let new_passes = warm_up.build(&device, &mut pipelines, older)?;
            Ok(PreparedReload { script, pipelines, new_passes })
        };
        // Lua's recursion needs as much stack as the main thread has.
        let thread = std::thread::Builder::new().name("reload".into()).stack_size(8 << 20);
        thread
            .spawn(move || drop(sender.send(build())))
            .map_err(|error| fault!("cannot start a thread to reload: {error}"))?;
        Ok(job)
    }

    fn swap_in(
        &mut self,
        PreparedReload { script, pipelines, new_passes }: PreparedReload,
        job: &ReloadJob,
    ) -> Result<Reloaded> {
        let reloaded = Reloaded {
            script: script.is_some(),
            is_new_scene: job.kind == ReloadKind::Open,
            has_new_files: job.has_new_files,
            passes: new_passes,
        };
        if let Some(mut script) = script {
            script.warn_of_unread_args(&self.options.args, "while loading");
            match (&mut self.playback, job.kind) {
                (None, _) | (_, ReloadKind::Open) => {
                    let playback = self.playback.insert(Playback::new(script, STEPS_PER_SECOND));
                    playback.recording().lock().saved = self.options.saved.clone();
                    (self.time, self.is_opening) = (0.0, false);
                    self.restart_history();
                }
                (Some(playback), ReloadKind::Rewind(_)) => playback.restart(script),
                (Some(playback), _) => {
                    script.catch_up(&playback.script.kept()?)?;
                    playback.replace_script(script);
                }
            }
            job.adopted.store(true, Relaxed);
            (self.is_stale, self.script_error) = (false, None);
            self.options.library.keep_only(&self.options.watch);
            if let ReloadKind::Rewind(time) = job.kind {
                self.time = time;
                self.restart_history();
            }
            self.advance(self.time);
        }
        self.renderer.adopt(pipelines);
        self.load_error = None;
        Ok(reloaded)
    }
}

impl Drop for Live {
    /// Waits for the reload thread, so that the process does not exit while that thread is inside
    /// the driver.
    fn drop(&mut self) {
        if let Some(job) = self.abandon() {
            job.result.recv_timeout(Duration::from_secs(3)).ok();
        }
    }
}
