//! An array in device memory, for shaders that read it at every pixel.

use bytemuck::Pod;

use crate::diagnostic::{Result, ensure};
use crate::gpu::{Buffer, BufferSlice, Frame, Memory};

#[derive(Default)]
pub struct Table(Option<Buffer>);

impl Table {
    pub fn write<T: Pod>(
        &mut self,
        frame: &mut Frame,
        name: &str,
        rows: &[T],
    ) -> Result<BufferSlice> {
        self.write_bytes(frame, name, rows.len(), bytemuck::cast_slice(rows))
    }

    /// Replaces the table's contents with `count` rows that are packed already.
    pub fn write_bytes(
        &mut self,
        frame: &mut Frame,
        name: &str,
        count: usize,
        rows: &[u8],
    ) -> Result<BufferSlice> {
        let (bytes, limit) = (rows.len() as u64, frame.device.limits.storage_buffer_bytes);
        ensure!(
            bytes <= limit,
            "the scene's {count} {name} are more than this GPU can bind; use fewer"
        );
        let buffer = match self.0.take().filter(|buffer| buffer.size() >= bytes) {
            Some(buffer) => buffer,
            None => Buffer::new(
                frame.device,
                name,
                bytes.next_power_of_two().min(limit),
                Memory::Device,
            )?,
        };
        let whole = self.0.insert(buffer).whole();
        frame.write_buffer(whole, rows)?;
        Ok(whole)
    }
}
