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
        let (bytes, most) = (size_of_val(rows) as u64, frame.device.limits.storage_buffer_bytes);
        ensure!(
            bytes <= most,
            "the scene's {} {name} are more than this GPU can bind; use fewer",
            rows.len()
        );
        let buffer = match self.0.take().filter(|buffer| buffer.size() >= bytes) {
            Some(buffer) => buffer,
            None => Buffer::new(
                frame.device,
                name,
                bytes.next_power_of_two().min(most),
                Memory::Device,
            )?,
        };
        let whole = self.0.insert(buffer).whole();
        frame.write_buffer(whole, rows)?;
        Ok(whole)
    }
}
