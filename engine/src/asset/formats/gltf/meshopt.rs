//! Buffer views that meshoptimizer compressed.

use bytemuck::{cast_slice, cast_slice_mut};
use serde_json::Value;

use super::fields::Fields;
use crate::budget::Reservation;
use crate::diagnostic::{Error, Result, ensure, fault};

/// No stream unpacks to more than this many times its size.
const BEST_RATIO: usize = 2048;

/// The extension's record on a buffer or a view, under either of its names.
pub fn extension(holder: &Value) -> Option<&Value> {
    let names = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
    names.into_iter().find_map(|name| holder["extensions"].get(name))
}

/// The codec aborts on a count or a stride that its mode forbids, so those are checked here.
pub fn unpack(described: &Value, packed: &[u8]) -> Result<Vec<u8>> {
    let [count, stride] = ["count", "byteStride"].map(|name| described[name].whole().unwrap_or(0));
    let size = count.saturating_mul(stride);
    ensure!(
        size / BEST_RATIO <= packed.len(),
        "it counts {count} elements, which {} compressed bytes cannot hold; export it again",
        packed.len()
    );
    let _fits = Reservation::new(2 * size)?;
    match (described["mode"].text(), stride) {
        (Some("ATTRIBUTES"), 4..=256) if stride % 4 == 0 => {
            let mut words = vertex_decoder(stride / 4)(packed, count)?;
            undo_filter(described["filter"].text(), stride, &mut words)?;
            bytes(Ok(words))
        }
        (Some("TRIANGLES"), 2) if count % 3 == 0 => {
            bytes(meshopt::decode_index_buffer::<u16>(packed, count))
        }
        (Some("TRIANGLES"), 4) if count % 3 == 0 => {
            bytes(meshopt::decode_index_buffer::<u32>(packed, count))
        }
        (Some("INDICES"), 2) => bytes(meshopt::decode_index_sequence::<u16>(packed, count)),
        (Some("INDICES"), 4) => bytes(meshopt::decode_index_sequence::<u32>(packed, count)),
        _ => Err(fault!("its meshopt mode, count and stride do not go together; export it again")),
    }
}

fn bytes<T: bytemuck::Pod>(decoded: meshopt::Result<Vec<T>>) -> Result<Vec<u8>> {
    Ok(cast_slice(&decoded.map_err(damaged)?).to_vec())
}

fn damaged(_: meshopt::Error) -> Error {
    fault!("its meshopt data is damaged; export it again")
}

#[derive(Clone)]
#[repr(transparent)]
struct Record<const WORDS: usize>([u32; WORDS]);

impl<const WORDS: usize> Default for Record<WORDS> {
    fn default() -> Self {
        Self([0; WORDS])
    }
}

/// The crate takes the stride as a type. `words` is 1 to 64.
fn vertex_decoder(words: usize) -> fn(&[u8], usize) -> Result<Vec<u32>> {
    fn decode<const WORDS: usize>(packed: &[u8], count: usize) -> Result<Vec<u32>> {
        let records = meshopt::decode_vertex_buffer::<Record<WORDS>>(packed, count);
        Ok(records.map_err(damaged)?.into_iter().flat_map(|record| record.0).collect())
    }
    macro_rules! by_eights {
        ($($eights:literal)+) => {
            [$(by_eights!(@ $eights: 1 2 3 4 5 6 7 8)),+]
        };
        (@ $eights:literal: $($ones:literal)+) => {
            [$(decode::<{ 8 * $eights + $ones }> as fn(&[u8], usize) -> _),+]
        };
    }
    by_eights!(0 1 2 3 4 5 6 7).as_flattened()[words - 1]
}

fn undo_filter(filter: Option<&str>, stride: usize, words: &mut [u32]) -> Result<()> {
    match (filter.unwrap_or("NONE"), stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => meshopt::decode_filter_oct::<i8>(cast_slice_mut(words)),
        ("OCTAHEDRAL", 8) => meshopt::decode_filter_oct::<i16>(cast_slice_mut(words)),
        ("QUATERNION", 8) => meshopt::decode_filter_quat(cast_slice_mut(words)),
        ("EXPONENTIAL", _) => meshopt::decode_filter_exp::<1>(cast_slice_mut(words)),
        ("COLOR", 4) => meshopt::decode_filter_color::<u8>(cast_slice_mut(words)),
        ("COLOR", 8) => meshopt::decode_filter_color::<u16>(cast_slice_mut(words)),
        _ => return Err(fault!("its meshopt filter does not suit its stride; export it again")),
    }
    Ok(())
}
