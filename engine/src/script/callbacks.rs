//! What a script has asked to have called, and calling it on each step.

use super::Script;
use crate::diagnostic::Result;
use crate::input::Edge;

#[derive(Clone)]
pub struct Handler {
    pub action: String,
    pub edge: Edge,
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
    /// In the order that they were given.
    pub handlers: Vec<Handler>,
    pub clock: Option<Clock>,
}

impl Script {
    /// Moves on by `dt` to `time`: tweens, timers, the handlers of new input, then `ink.update`.
    pub fn step(&mut self, dt: f64, time: f64) -> Result<()> {
        self.world().scene.set_time(time)?;
        self.world().input.begin_step();
        let clock = self.clock();
        self.call(&clock.ring, (dt, time))?;
        while let Some(changes) = { self.world().input.advance() } {
            for change in changes {
                let handlers = self.world().callbacks.of(&change.action, change.edge);
                for handler in handlers {
                    self.call(&clock.spawn, (handler, change.value))?;
                }
            }
        }
        let update = self.world().callbacks.update.clone();
        update.map_or(Ok(()), |update| self.call(&update, (dt, time)))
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

impl Callbacks {
    fn of(&self, action: &str, edge: Edge) -> Vec<mlua::Function> {
        let own = self.handlers.iter().filter(|own| own.action == action && own.edge == edge);
        own.map(|handler| handler.function.clone()).collect()
    }
}
