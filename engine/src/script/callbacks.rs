//! What a script has asked to have called, and calling it on each step.

use super::Script;
use crate::diagnostic::Result;

#[derive(Default)]
pub struct Callbacks {
    pub update: Option<mlua::Function>,
    /// In the order of their `ink.on` calls.
    pub handlers: Vec<(String, mlua::Function)>,
}

impl Script {
    /// Moves on by `dt` to `time`: tweens, then the handlers of new presses, then `ink.update`.
    pub fn step(&mut self, dt: f64, time: f64) -> Result<()> {
        self.world().scene.set_time(time)?;
        let presses = self.world().input.take_presses();
        for action in presses {
            let handlers = self.world().callbacks.handlers.clone();
            for (_, handler) in handlers.iter().filter(|handler| handler.0 == action) {
                self.call(handler, ())?;
            }
        }
        let update = self.world().callbacks.update.clone();
        update.map_or(Ok(()), |update| self.call(&update, (dt, time)))
    }

    /// The trial step of a script that was just loaded to replace one at `time`.
    pub fn resume_at(&mut self, time: f64) -> Result<()> {
        self.step(0.0, time)
    }
}
