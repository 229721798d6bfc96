//! A timestamp and a debug label for each pass.

use std::ffi::CString;
use std::sync::Arc;

use ash::vk;

use super::{Device, Frame};
use crate::diagnostic::Result;
use crate::stopwatch::Spans;

const QUERIES_PER_POOL: usize = 64;

/// One stamp starts the frame and one ends each pass, so the spans add up to the whole.
pub(super) struct Timers {
    device: Arc<Device>,
    pools: Vec<vk::QueryPool>,
    /// The pass that each stamp ends.
    stamps: Vec<&'static str>,
}

impl Timers {
    pub fn new(device: &Arc<Device>) -> Self {
        Self { device: device.clone(), pools: Vec::new(), stamps: Vec::new() }
    }

    /// Only outside rendering, where a pool can be reset.
    pub fn stamp(&mut self, commands: vk::CommandBuffer, name: &'static str) -> Result<()> {
        if self.device.adapter.timestamp_bits == 0 {
            return Ok(());
        }
        let (pool, query) =
            (self.stamps.len() / QUERIES_PER_POOL, self.stamps.len() % QUERIES_PER_POOL);
        let device = &self.device.raw;
        // SAFETY: `commands` is recording, and the frame that last used these pools has finished.
        unsafe {
            if pool == self.pools.len() {
                let info = vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP);
                self.pools.push(
                    device.create_query_pool(&info.query_count(QUERIES_PER_POOL as u32), None)?,
                );
            }
            if query == 0 {
                device.cmd_reset_query_pool(commands, self.pools[pool], 0, QUERIES_PER_POOL as u32);
            }
            device.cmd_write_timestamp2(
                commands,
                vk::PipelineStageFlags2::ALL_COMMANDS,
                self.pools[pool],
                query as u32,
            );
        }
        self.stamps.push(name);
        Ok(())
    }

    pub fn forget(&mut self) {
        self.stamps.clear();
    }

    /// The times of a frame that has finished.
    pub fn read(&self) -> Result<Spans> {
        let mut ticks = vec![0u64; self.stamps.len()];
        for (&pool, ticks) in self.pools.iter().zip(ticks.chunks_mut(QUERIES_PER_POOL)) {
            let flags = vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT;
            // SAFETY: the finished frame wrote each of these queries.
            unsafe { self.device.raw.get_query_pool_results(pool, 0, ticks, flags) }?;
        }
        let mut spans = Spans::default();
        for (pair, name) in ticks.windows(2).zip(self.stamps.iter().skip(1)) {
            let elapsed = pair[1].wrapping_sub(pair[0])
                & (u64::MAX >> (64 - self.device.adapter.timestamp_bits));
            spans.add(name, elapsed as f64 * self.device.limits.nanoseconds_per_tick / 1e6);
        }
        Ok(spans)
    }
}

impl Drop for Timers {
    fn drop(&mut self) {
        for pool in self.pools.drain(..) {
            // SAFETY: every frame that could use it has finished.
            self.device.retire(move |device| unsafe { device.raw.destroy_query_pool(pool, None) });
        }
    }
}

impl Frame<'_> {
    /// Labels and times what `record` records. Passes of one name are timed together.
    pub fn pass<T>(
        &mut self,
        name: &'static str,
        record: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if let Some(debug_utils) = &self.device.debug_utils {
            let name = CString::new(name).unwrap_or_default();
            let label = vk::DebugUtilsLabelEXT::default().label_name(&name);
            // SAFETY: the frame is recording.
            unsafe { debug_utils.cmd_begin_debug_utils_label(self.slot.commands, &label) };
        }
        let result = record(self);
        if let Some(debug_utils) = &self.device.debug_utils {
            // SAFETY: this closes the label opened above.
            unsafe { debug_utils.cmd_end_debug_utils_label(self.slot.commands) };
        }
        self.slot.timers.stamp(self.slot.commands, name)?;
        result
    }
}
