//! Failures that no driver gives on demand, for the tests to see them survived.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use ash::vk;

/// The next item of `INKPOP_TEST_ACQUIRE`, a list such as `ok,out_of_date,surface_lost`.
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
