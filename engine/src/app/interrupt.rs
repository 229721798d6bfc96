//! Signals that end the process, held back while there are files to tidy or save.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::diagnostic::{Result, ensure, fault};

/// The longest that anything waits before it looks for an interrupt again.
pub const POLL_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Interrupt {
    /// Zero until one comes.
    signal: Arc<AtomicUsize>,
    is_released: Arc<AtomicBool>,
}

/// SIGHUP and SIGQUIT, unless the process was started with them ignored, as `nohup` starts it.
#[cfg(target_os = "linux")]
fn terminal_signals() -> Vec<i32> {
    use signal_hook::consts::{SIGHUP, SIGQUIT};
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored =
        mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(u64::MAX);
    [SIGHUP, SIGQUIT].into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0).collect()
}

/// Other systems offer no safe call that tells whether a signal is ignored.
#[cfg(not(target_os = "linux"))]
fn terminal_signals() -> Vec<i32> {
    Vec::new()
}

impl Interrupt {
    pub fn hold() -> Result<Self> {
        let held = Self::default();
        for signal in [SIGINT, SIGTERM].into_iter().chain(terminal_signals()) {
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

    pub fn is_ctrl_c(&self) -> bool {
        self.signal.load(SeqCst) == SIGINT as usize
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
