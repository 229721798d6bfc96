//! The GPU's copy of the material table, and the rows in which it is out of date.

use super::layout::MaterialRow;
use crate::diagnostic::Result;
use crate::gpu::{BufferSlice, Frame};
use crate::render::gpu_table::Table;

const ROW_BYTES: usize = MaterialRow::LAYOUT.size;

#[derive(Default)]
pub struct GpuRows {
    table: Table,
    /// The table on the GPU, or none while every row is out of date.
    uploaded: Option<BufferSlice>,
    dirty: Vec<usize>,
    /// Packed rows on their way to the GPU, kept for the capacity.
    bytes: Vec<u8>,
}

impl GpuRows {
    pub fn mark_dirty(&mut self, row: usize) {
        self.dirty.push(row);
    }

    pub fn mark_all_dirty(&mut self) {
        self.uploaded = None;
        self.dirty.clear();
    }

    /// Copies each run of dirty rows, and returns the whole table.
    pub fn upload(&mut self, frame: &mut Frame, rows: &[MaterialRow]) -> Result<BufferSlice> {
        self.dirty.sort_unstable();
        self.dirty.dedup();
        let runs = || self.dirty.chunk_by(|&row, &next| row + 1 == next);
        // Many small copies cost more than one large one.
        let whole = match self.uploaded.take().filter(|_| runs().count() <= 1 + rows.len() / 8) {
            None => {
                let bytes = pack(rows, &mut self.bytes);
                self.table.write_bytes(frame, "materials", rows.len(), bytes)?
            }
            Some(whole) => {
                for run in runs() {
                    let bytes = pack(&rows[run[0]..][..run.len()], &mut self.bytes);
                    let target = whole.part((run[0] * ROW_BYTES) as u64, bytes.len() as u64);
                    frame.write_buffer(target, bytes)?;
                }
                whole
            }
        };
        self.dirty.clear();
        Ok(*self.uploaded.insert(whole))
    }
}

fn pack<'a>(rows: &[MaterialRow], bytes: &'a mut Vec<u8>) -> &'a [u8] {
    bytes.clear();
    rows.iter().for_each(|row| bytes.extend_from_slice(&row.to_bytes()));
    bytes
}

#[cfg(test)]
impl GpuRows {
    pub fn take_dirty(&mut self) -> Vec<usize> {
        std::mem::take(&mut self.dirty)
    }
}
