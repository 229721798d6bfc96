//! What a script has asked to have called, and calling it on each step.

use super::objects::collector::{self, Moment};
use super::{Script, World};
use crate::diagnostic::{Result, warn_once};
use crate::input::Edge;
use crate::scene::Object;

#[derive(Clone)]
pub struct Handler {
    pub action: String,
    pub edge: Edge,
    pub function: mlua::Function,
}

pub struct Cue {
    pub clip: Object,
    pub run: u64,
    /// Seconds into the clip. None stands for its end.
    pub moment: Option<f64>,
    pub function: mlua::Function,
}

/// The engine's side of `scripts/runtime/timers.lua`.
#[derive(Clone)]
pub struct Clock {
    pub ring: mlua::Function,
    pub skip_to: mlua::Function,
    pub spawn: mlua::Function,
}

#[derive(Default)]
pub struct Callbacks {
    pub update: Option<mlua::Function>,
    /// The handlers, in the order that they were given.
    pub handlers: Vec<Handler>,
    pub cues: Vec<Cue>,
    /// The scene's time then.
    last_step: f64,
    pub clock: Option<Clock>,
}

impl Script {
    /// Moves on by `film_dt` to `time`: tweens, bodies, timers, clips' cues, the handlers of new
    /// input, `ink.update`, and then hair, cloth and particles.
    pub fn step(&mut self, film_dt: f64, time: f64) -> Result<()> {
        if self.world().has_quit {
            return Ok(());
        }
        let mut times = std::mem::take(&mut self.step_times);
        times.0.clear();
        let (dt, time) = times.time("tweens", || self.move_clock(film_dt, time))?;
        self.world().scene.step_seconds = dt;
        self.world().profiler.zones.0.clear();
        // Before the script, so that a camera or a label follows a body with no lag.
        if !self.world().scene.bodies.was_never_used() {
            times.time("bodies", || self.world().step_bodies());
        }
        times.time("script", || {
            self.run_callbacks([film_dt, dt], time)?;
            collector::collect_if_due(&self.lua, Moment::EndOfStep)
        })?;
        times.time("physics", || self.world().scene.simulate());
        self.step_times = times;
        Ok(())
    }

    fn run_callbacks(&mut self, [film_dt, dt]: [f64; 2], time: f64) -> Result<()> {
        self.world().input.begin_step();
        let clock = self.clock();
        let cued = self.cued(dt, time);
        let film_time = self.world().scene.film_time();
        self.call(&clock.ring, (film_dt, time, film_time))?;
        cued.into_iter().try_for_each(|function| self.call(&clock.spawn, function))?;
        while let Some(changes) = { self.world().input.advance() } {
            for change in changes {
                let handlers = self.world().callbacks.of(&change.action, change.edge);
                for handler in handlers {
                    self.call(&clock.spawn, (handler, change.value))?;
                }
            }
        }
        let pointer = self.world().input.devices.pointer;
        self.world().scene.frame_state.pointer = pointer;
        let update = self.world().callbacks.update.clone();
        update.map_or(Ok(()), |update| self.call(&update, (dt, time)))
    }

    /// Gives the step in the scene's own time, which a hit-stop holds back.
    fn move_clock(&mut self, dt: f64, time: f64) -> Result<(f64, f64)> {
        let World { scene, callbacks, .. } = &mut *self.world();
        scene.set_time(time)?;
        let passed = scene.time - std::mem::replace(&mut callbacks.last_step, scene.time);
        Ok((if passed < dt - 1e-9 { passed.max(0.0) } else { dt }, scene.time))
    }

    /// The callbacks of the cues that this step has passed. A reload's jump passes only the ends of
    /// clips that play once, since what follows those would otherwise never start.
    fn cued(&mut self, dt: f64, time: f64) -> Vec<mlua::Function> {
        let (World { scene, callbacks, .. }, mut due) = (&mut *self.world(), Vec::new());
        if time > 0.0 {
            callbacks.cues.retain(|cue| {
                let Some(stretch) = scene.stretch(cue.clip, cue.run) else { return false };
                if stretch.passes(cue.moment)
                    && (dt > 0.0 || cue.moment.is_none() && !stretch.is_loop())
                {
                    due.push(cue.function.clone());
                }
                true
            });
            scene.mark_cues_heard();
        }
        due
    }

    /// The trial step of a script that was just loaded to replace one at `time`. Timers that were
    /// due by then have had their turn in the old script.
    pub fn resume_at(&mut self, time: f64) -> Result<()> {
        let clock = self.clock();
        self.call(&clock.skip_to, time)?;
        self.step(0.0, time)
    }

    fn clock(&mut self) -> Clock {
        self.world().callbacks.clock.clone().expect("the sandbox starts the clock")
    }
}

impl World {
    fn step_bodies(&mut self) {
        self.scene.step_bodies();
        for object in std::mem::take(&mut self.scene.bodies.too_large) {
            let place = self.origins.of(object).unwrap_or_else(|| self.main_script().into());
            warn_once(format_args!(
                "{place}: this {} is more than 1,000 km across, so it does not collide; make it smaller",
                object.kind.name()
            ));
        }
    }
}

impl Callbacks {
    fn of(&self, action: &str, edge: Edge) -> Vec<mlua::Function> {
        let bound =
            self.handlers.iter().filter(|bound| bound.action == action && bound.edge == edge);
        bound.map(|handler| handler.function.clone()).collect()
    }
}
