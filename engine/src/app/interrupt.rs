//! Ctrl-C and requests to terminate, held back while there are files to tidy.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::diagnostic::{Result, ensure, fault};

/// The longest that anything waits before it looks for an interrupt again.
pub const PATIENCE: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Interrupt {
    /// Zero until one comes.
    signal: Arc<AtomicUsize>,
    is_released: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn hold() -> Result<Self> {
        let held = Self::default();
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, held.signal.clone(), signal as usize)
                .and_then(|_| flag::register_conditional_default(signal, held.is_released.clone()))
                .map_err(|error| fault!("cannot watch for Ctrl-C: {error}"))?;
        }
        Ok(held)
    }

    pub fn check(&self) -> Result<()> {
        ensure!(self.signal.load(SeqCst) == 0, "interrupted");
        Ok(())
    }

    /// If a signal has come, says `last_words` and ends the process by it, so that a shell's loop
    /// stops too and nothing waits for the GPU. Later ones end it at once.
    pub fn release(&self, last_words: impl FnOnce()) {
        if self.check().is_ok() {
            self.is_released.store(true, SeqCst);
        }
        if let signal @ 1.. = self.signal.load(SeqCst) {
            last_words();
            low_level::emulate_default_handler(signal as i32).ok();
        }
    }
}
