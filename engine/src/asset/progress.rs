//! How far the loading of models has got, for another thread to show.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    /// The model, as the script wrote it.
    pub name: String,
    /// The fraction done, which rises from 0 to 1 and never falls.
    pub share: f32,
}

/// One model's loading, which ends when this is dropped.
#[derive(Default)]
pub struct Job {
    name: String,
    steps: AtomicUsize,
    done: AtomicUsize,
}

impl Job {
    /// Comes once, ahead of the first step.
    pub fn plan(&self, steps: usize) {
        self.steps.store(steps, Relaxed);
    }

    pub fn step(&self) {
        self.done.fetch_add(1, Relaxed);
    }
}

#[derive(Default)]
pub struct Jobs(Mutex<Vec<Weak<Job>>>);

impl Jobs {
    pub fn start(&self, name: &str) -> Arc<Job> {
        let job = Arc::new(Job { name: name.into(), ..Job::default() });
        self.running().push(Arc::downgrade(&job));
        job
    }

    pub fn oldest(&self) -> Option<Progress> {
        let job = self.running().iter().find_map(Weak::upgrade)?;
        let share = job.done.load(Relaxed) as f32 / job.steps.load(Relaxed).max(1) as f32;
        Some(Progress { name: job.name.clone(), share: share.min(1.0) })
    }

    fn running(&self) -> MutexGuard<'_, Vec<Weak<Job>>> {
        let mut jobs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        jobs.retain(|job| job.strong_count() > 0);
        jobs
    }
}
