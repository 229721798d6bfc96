//! Reads binary and ASCII STL files. Their normals are left out: those are each face's own, and often zero.

use glam::Vec3;

use crate::asset::{Geometry, Vertex};
use crate::diagnostic::{Result, ensure, fault};

const HEADER_BYTES: usize = 80;
const TRIANGLE_BYTES: usize = 50;

/// A binary file may start with "solid" too, but text never has a zero byte.
fn binary_corners(file: &[u8]) -> Option<Result<Vec<Vec3>>> {
    let (count, records) =
        file.get(HEADER_BYTES..)?.split_first_chunk().filter(|_| file.contains(&0))?;
    let (count, records) =
        (u32::from_le_bytes(*count) as usize, records.as_chunks::<TRIANGLE_BYTES>().0);
    let corners =
        |record: &[u8; TRIANGLE_BYTES]| bytemuck::pod_read_unaligned::<[Vec3; 3]>(&record[12..48]);
    let whole = records.get(..count).ok_or_else(|| {
        fault!("triangle {}: the file is cut short; export it again", records.len() + 1)
    });
    Some(whole.map(|records| records.iter().flat_map(corners).collect()))
}

fn text_corners(text: &str) -> Result<Vec<Vec3>> {
    let (mut words, mut corners, mut is_closed) = (text.split_whitespace(), Vec::new(), false);
    while let Some(word) = words.next() {
        is_closed |= word.eq_ignore_ascii_case("endsolid");
        if word.eq_ignore_ascii_case("vertex") {
            let [Some(x), Some(y), Some(z)] = [(); 3].map(|()| words.next()?.parse().ok()) else {
                return Err(fault!(
                    "triangle {}: a vertex needs three numbers; export it again",
                    corners.len() / 3 + 1
                ));
            };
            corners.push(Vec3::new(x, y, z));
            is_closed = false;
        }
    }
    ensure!(
        is_closed && corners.len() % 3 == 0,
        "triangle {}: the file is damaged or cut short; export it again",
        corners.len() / 3 + 1
    );
    Ok(corners)
}

pub fn read(file: &[u8]) -> Result<Geometry> {
    let positions =
        binary_corners(file).unwrap_or_else(|| text_corners(&String::from_utf8_lossy(file)))?;
    let _fits = Geometry::default().charge_for(positions.len())?;
    let triangles = (0..positions.len() as u32 / 3)
        .map(|index| [0, 1, 2].map(|corner| 3 * index + corner))
        .collect();
    Ok(Geometry {
        vertices: vec![Vertex::default(); positions.len()],
        positions,
        triangles,
        ..Geometry::default()
    })
}
