//! Little-endian fields, checked against the bytes left, and brought into metres and glTF's axes.

use encoding_rs::{Encoding, SHIFT_JIS};
use glam::{EulerRot, Quat, Vec3, Vec4};

use crate::diagnostic::{Result, ensure, fault, warn_once};

pub const METRES_PER_UNIT: f32 = 0.08;
const MIRROR: Vec3 = Vec3::new(1.0, 1.0, -1.0);
/// No product of a few such numbers overflows.
const LARGEST: f32 = 1e6;

pub struct Reader<'a>(pub &'a [u8]);

pub fn point(in_file: Vec3) -> Vec3 {
    in_file * MIRROR * METRES_PER_UNIT
}

pub fn rotation(in_file: Vec4) -> Quat {
    Quat::from_vec4((in_file * Vec4::new(-1.0, -1.0, 1.0, 1.0)).normalize_or(Vec4::W))
}

/// Text that ends at a NUL or at the end of its field, where half a character may be left.
pub fn shift_jis(field: &[u8]) -> String {
    let bytes = field.split(|&byte| byte == 0).next().unwrap_or_default();
    SHIFT_JIS.decode_without_bom_handling(bytes).0.trim_end_matches('\u{fffd}').into()
}

/// Old writers leave a file's last sections unfinished, and other readers use what comes before them.
pub fn skip_damaged_tail(file_name: &str, tail: Result<()>) {
    if let Err(error) = tail {
        warn_once(format_args!("{file_name}: {error}. The file is used up to there"));
    }
}

impl<'a> Reader<'a> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        let cut = || fault!("the file ends in the middle of it; download or export it again");
        self.0.split_off(..count).ok_or_else(cut)
    }

    pub fn skip(&mut self, count: usize) -> Result<()> {
        self.bytes(count).map(drop)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.bytes(N)?.try_into().expect("that many were taken"))
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    /// Editors leave NaN in normals, UVs and limits that nothing used. It is read as 0.
    pub fn float(&mut self) -> Result<f32> {
        let number = f32::from_le_bytes(self.array()?);
        Ok(if number.is_nan() { 0.0 } else { number.clamp(-LARGEST, LARGEST) })
    }

    pub fn floats<const N: usize, T: From<[f32; N]>>(&mut self) -> Result<T> {
        let mut all = [0.0; N];
        for number in &mut all {
            *number = self.float()?;
        }
        Ok(all.into())
    }

    pub fn direction(&mut self) -> Result<Vec3> {
        Ok(self.floats::<3, Vec3>()? * MIRROR)
    }

    pub fn point(&mut self) -> Result<Vec3> {
        self.floats().map(point)
    }

    /// A point without which the record means nothing.
    pub fn position(&mut self) -> Result<Vec3> {
        let is_finite = |bytes: &[u8; 4]| f32::from_le_bytes(*bytes).is_finite();
        let fits = self.0.as_chunks().0.iter().take(3).all(is_finite);
        ensure!(fits, "its position is not a finite number; export it again");
        self.point()
    }

    pub fn rotation(&mut self) -> Result<Quat> {
        self.floats().map(rotation)
    }

    pub fn angles(&mut self) -> Result<Quat> {
        let [x, y, z] = self.floats()?;
        Ok(Quat::from_euler(EulerRot::YXZ, -y, -x, z))
    }

    /// The least and the most along each axis.
    pub fn point_limits(&mut self) -> Result<[Vec3; 2]> {
        let [low, high] = [self.point()?, self.point()?];
        Ok([low.with_z(high.z), high.with_z(low.z)])
    }

    /// Reads the lower and the upper limits of the angle about each axis.
    pub fn angle_limits(&mut self) -> Result<[Vec3; 2]> {
        let [low, high]: [Vec3; 2] = [self.floats()?, self.floats()?];
        Ok([(-high).with_z(low.z), (-low).with_z(high.z)])
    }

    pub fn name(&mut self, field_bytes: usize) -> Result<String> {
        self.bytes(field_bytes).map(shift_jis)
    }

    /// After its length.
    pub fn text(&mut self, encoding: &'static Encoding) -> Result<String> {
        let length = self.u32()? as usize;
        Ok(encoding.decode_without_bom_handling(self.bytes(length)?).0.into())
    }

    /// Records after their count, which is `count_bytes` wide. Each takes `least_bytes` or more.
    pub fn list<T>(
        &mut self,
        what: &str,
        [count_bytes, least_bytes]: [usize; 2],
        mut read: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let count =
            self.bytes(count_bytes).map_err(|error| error.within(format!("{what} count")))?;
        let count = count.iter().rfold(0, |sum, &byte| sum << 8 | usize::from(byte));
        ensure!(
            count <= self.0.len() / least_bytes,
            "{what} count: {count} will not fit in the {} bytes that are left; \
             the file is cut short or damaged, so download or export it again",
            self.0.len()
        );
        let record = |index| read(self).map_err(|error| error.within(format!("{what} {index}")));
        (0..count).map(record).collect()
    }

    /// Reads a list from a section before which a file may end.
    pub fn last_list<T>(
        &mut self,
        what: &str,
        sizes: [usize; 2],
        read: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        if self.is_empty() { Ok(Vec::new()) } else { self.list(what, sizes, read) }
    }
}
