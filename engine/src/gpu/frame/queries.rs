//! A frame's queries of one kind, in as many pools as it needs.

use std::sync::Arc;

use ash::vk;

use crate::diagnostic::Result;
use crate::gpu::Device;

const QUERIES_PER_POOL: usize = 64;

pub(super) struct Queries {
    device: Arc<Device>,
    kind: vk::QueryType,
    pools: Vec<vk::QueryPool>,
    used: usize,
}

impl Queries {
    pub fn new(device: &Arc<Device>, kind: vk::QueryType) -> Self {
        Self { device: device.clone(), kind, pools: Vec::new(), used: 0 }
    }

    /// Allocates a query. Call it outside a render pass, because it may reset a pool.
    pub fn allocate(&mut self, commands: vk::CommandBuffer) -> Result<(vk::QueryPool, u32)> {
        let (pool, query) = (self.used / QUERIES_PER_POOL, self.used % QUERIES_PER_POOL);
        let (device, count) = (&self.device.raw, QUERIES_PER_POOL as u32);
        // SAFETY: `commands` is recording, and the frame that last used these pools has finished.
        unsafe {
            if pool == self.pools.len() {
                // Timestamp pools ignore the statistic.
                let info = vk::QueryPoolCreateInfo::default()
                    .query_type(self.kind)
                    .query_count(count)
                    .pipeline_statistics(
                        vk::QueryPipelineStatisticFlags::FRAGMENT_SHADER_INVOCATIONS,
                    );
                self.pools.push(device.create_query_pool(&info, None)?);
            }
            if query == 0 {
                device.cmd_reset_query_pool(commands, self.pools[pool], 0, count);
            }
        }
        self.used += 1;
        Ok((self.pools[pool], query as u32))
    }

    pub fn reset(&mut self) {
        self.used = 0;
    }

    /// Reads the queries' results. Their frame must have finished.
    pub fn read(&self) -> Result<Vec<u64>> {
        let mut values = vec![0u64; self.used];
        for (&pool, values) in self.pools.iter().zip(values.chunks_mut(QUERIES_PER_POOL)) {
            let flags = vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT;
            // SAFETY: the finished frame wrote each of these queries.
            unsafe { self.device.raw.get_query_pool_results(pool, 0, values, flags) }?;
        }
        Ok(values)
    }
}

impl Drop for Queries {
    fn drop(&mut self) {
        for pool in self.pools.drain(..) {
            // SAFETY: every frame that could use it has finished.
            self.device.retire(move |device| unsafe { device.raw.destroy_query_pool(pool, None) });
        }
    }
}
