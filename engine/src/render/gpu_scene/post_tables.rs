//! The tables of the colour grade and the palette.

use glam::{Mat3, Vec3};

use crate::color::Color;
use crate::diagnostic::Result;
use crate::gpu::{BufferSlice, Frame};
use crate::render::gpu_table::Table;
use crate::scene::Settings;

#[derive(Default)]
pub struct PostTables {
    grade: Table,
    /// The grade that the table holds, which is too large to write on each frame.
    written: Option<(u64, BufferSlice)>,
}

impl PostTables {
    pub fn grade(&mut self, frame: &mut Frame, settings: &Settings) -> Result<BufferSlice> {
        let Some(grade) = &settings.grade else { return Ok(BufferSlice::default()) };
        let rows = match self.written.take() {
            Some((id, rows)) if id == grade.id => rows,
            _ => self.grade.write(frame, "grade entries", &grade.entries)?,
        };
        Ok(self.written.insert((grade.id, rows)).1)
    }

    /// Two cells for each colour: in Oklab, and in linear light.
    pub fn palette(frame: &mut Frame, settings: &Settings) -> Result<BufferSlice> {
        let Some(colors) = &settings.palette.colors else { return Ok(BufferSlice::default()) };
        let cells = colors.iter().map(|&color| [oklab(color).extend(0.0), color.linear()]);
        frame.stream(&cells.collect::<Vec<_>>())
    }
}

/// Converts to Oklab, with the same matrices as `post/palette.frag`.
fn oklab(color: Color) -> Vec3 {
    let to_cones = Mat3::from_cols_array_2d(&[
        [0.41222, 0.21190, 0.08830],
        [0.53633, 0.68070, 0.28172],
        [0.05145, 0.10740, 0.62998],
    ]);
    let to_lab = Mat3::from_cols_array_2d(&[
        [0.21045, 1.97800, 0.02590],
        [0.79362, -2.42859, 0.78277],
        [-0.00407, 0.45059, -0.80868],
    ]);
    to_lab * (to_cones * color.linear_rgb()).map(f32::cbrt)
}
