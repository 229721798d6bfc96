//! A cap on the memory that a scene's own data may take, so that no file or script takes it all.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::diagnostic::{Result, ensure};

const LIMIT_GIB: u64 = 3;
static IN_USE: AtomicUsize = AtomicUsize::new(0);

/// A part of the budget. It is stored beside the data that it accounts for, and released when
/// dropped.
#[derive(Debug, Default)]
pub struct Reservation(usize);

impl Reservation {
    pub fn new(bytes: usize) -> Result<Self> {
        let within = |total: &usize| *total as u64 <= LIMIT_GIB << 30;
        let reserved =
            IN_USE.fetch_update(Relaxed, Relaxed, |used| used.checked_add(bytes).filter(within));
        ensure!(
            reserved.is_ok(),
            "the scene's meshes, textures and tables need more than {LIMIT_GIB} GiB of memory; \
             use fewer or smaller ones"
        );
        Ok(Self(bytes))
    }

    pub fn bytes(&self) -> usize {
        self.0
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        IN_USE.fetch_sub(self.0, Relaxed);
    }
}
