//! Fault injection, which lets tests cause failures that no driver produces on demand.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use ash::vk;

/// Returns the next result in `INKPOP_TEST_ACQUIRE`, a list such as `ok,out_of_date,surface_lost`.
pub fn on_acquire() -> Result<(), vk::Result> {
    static PLAN: LazyLock<String> =
        LazyLock::new(|| std::env::var("INKPOP_TEST_ACQUIRE").unwrap_or_default());
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    match PLAN.split(',').nth(CALLS.fetch_add(1, Ordering::Relaxed)) {
        Some("out_of_date") => Err(vk::Result::ERROR_OUT_OF_DATE_KHR),
        Some("surface_lost") => Err(vk::Result::ERROR_SURFACE_LOST_KHR),
        Some("device_lost") => Err(vk::Result::ERROR_DEVICE_LOST),
        _ => Ok(()),
    }
}

/// Fails every allocation after the first `INKPOP_TEST_ALLOCATIONS`.
pub fn on_allocate() -> Result<(), vk::Result> {
    static LEFT: LazyLock<Countdown> = LazyLock::new(|| Countdown::of("INKPOP_TEST_ALLOCATIONS"));
    LEFT.take().ok_or(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY)
}

/// Fails every submission after the first `INKPOP_TEST_SUBMISSIONS`.
pub fn on_submit() -> Result<(), vk::Result> {
    static LEFT: LazyLock<Countdown> = LazyLock::new(|| Countdown::of("INKPOP_TEST_SUBMISSIONS"));
    LEFT.take().ok_or(vk::Result::ERROR_DEVICE_LOST)
}

/// The limits on samplers in `INKPOP_TEST_SAMPLERS`, such as `16,1024`: plain, and update-after-bind.
pub fn sampler_limits() -> Option<[u32; 2]> {
    let limits = std::env::var("INKPOP_TEST_SAMPLERS").ok()?;
    let (plain, after_bind) = limits.split_once(',')?;
    Some([plain.parse().ok()?, after_bind.parse().ok()?])
}

struct Countdown(AtomicUsize);

impl Countdown {
    fn of(variable: &str) -> Self {
        let count = std::env::var(variable).ok().and_then(|count| count.parse().ok());
        Self(count.unwrap_or(usize::MAX).into())
    }

    fn take(&self) -> Option<()> {
        self.0
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1))
            .ok()
            .map(drop)
    }
}
