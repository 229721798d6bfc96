//! Stops a script that does not return.
//!
//! An instruction hook stops Lua code. Nothing can interrupt a library call, such as a string
//! pattern that backtracks for ever, so a second thread watches for those.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use crate::diagnostic::{Error, fault};
use crate::script::sources::Place;

pub const TIME_LIMIT: Duration = Duration::from_secs(10);
/// The most that one call into the engine is charged. Were it nothing, a loop of them would hang.
const CHARGE_PER_CALL: Duration = Duration::from_micros(2);
/// Bounds the engine's time too, for a loop of slow calls.
const LIMITS_IN_ALL: u32 = 30;

/// Called on the watching thread. The script's own thread may never come back.
pub type OnStuck = Arc<dyn Fn(Error) + Send + Sync>;

#[derive(Default)]
struct State {
    /// While a script runs: when its own time is up, and when all time is.
    deadlines: Option<(Instant, Instant)>,
    in_engine: bool,
    last_seen: Place,
    /// Once set, it is raised again through every `pcall`.
    verdict: Option<Error>,
}

impl State {
    fn overdue(&self, grace: Duration) -> bool {
        self.deadlines
            .is_some_and(|(script_deadline, all)| Instant::now() > script_deadline.min(all) + grace)
    }
}

pub struct Watchdog {
    limit: Duration,
    abandoned: Arc<AtomicBool>,
    state: Mutex<State>,
}

impl Watchdog {
    pub fn start(limit: Duration, on_stuck: OnStuck, abandoned: Arc<AtomicBool>) -> Arc<Self> {
        let watchdog = Arc::new(Self { limit, abandoned, state: Mutex::default() });
        let weak = Arc::downgrade(&watchdog);
        std::thread::spawn(move || watch(&weak, limit / 10, &on_stuck));
        watchdog
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn time<T>(&self, script: impl FnOnce() -> T) -> T {
        let now = Instant::now();
        let mut state = self.state();
        (state.deadlines, state.verdict) =
            (Some((now + self.limit, now + self.limit * LIMITS_IN_ALL)), None);
        drop(state);
        let result = script();
        self.state().deadlines = None;
        result
    }

    pub fn excuse<T>(&self, engine: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        self.state().in_engine = true;
        let result = engine();
        let mut state = self.state();
        state.in_engine = false;
        if let Some((script_deadline, _)) = &mut state.deadlines {
            *script_deadline += start.elapsed().saturating_sub(CHARGE_PER_CALL);
        }
        result
    }

    /// Notes where the script is, and gives the reason to stop it, if its time is up.
    pub fn check(&self, place: Option<Place>) -> Option<Error> {
        let mut state = self.state();
        if let Some(place) = place {
            state.last_seen = place;
        }
        if state.verdict.is_none()
            && (state.overdue(Duration::ZERO) || self.abandoned.load(Ordering::Relaxed))
        {
            state.verdict = Some(self.timeout(&state, "look for a loop that never ends"));
        }
        state.verdict.clone()
    }

    pub fn last_seen(&self) -> Place {
        self.state().last_seen.clone()
    }

    fn timeout(&self, state: &State, remedy: &str) -> Error {
        let seconds = self.limit.as_secs_f32();
        fault!("the script was stopped after {seconds} seconds without returning; {remedy}")
            .within(&state.last_seen)
    }
}

fn watch(watchdog: &Weak<Watchdog>, interval: Duration, on_stuck: &OnStuck) {
    while let Some(watchdog) = watchdog.upgrade() {
        let state = watchdog.state();
        if !state.in_engine && state.overdue(2 * interval) {
            let error = watchdog
                .timeout(&state, "a library call here, such as a string pattern, does not end");
            drop(state);
            return on_stuck(error);
        }
        drop(state);
        drop(watchdog);
        std::thread::sleep(interval);
    }
}
