//! Extra stack for compilers, which recurse as deep as their input is long.

use std::thread;

use crate::diagnostic::{Result, fault};

/// The stack that every compilation gets, whatever its input.
const BASE_BYTES: usize = 8 << 20;

/// Runs `work` on a thread with `bytes` more stack than a main thread has, and waits for it.
pub fn with_extra_stack<T: Send>(bytes: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
    thread::scope(|scope| {
        let thread =
            thread::Builder::new().stack_size(BASE_BYTES + bytes).spawn_scoped(scope, work);
        let thread = thread.map_err(|error| fault!("cannot start a thread to compile: {error}"))?;
        Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
