//! Primitives that Draco compressed.

use draco_core::{DataType, DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use gltf::json::Accessor;
use serde_json::Value;

use super::fields::Fields;
use super::source::Source;
use crate::budget::Reservation;
use crate::diagnostic::{Result, ensure, fault};

pub const EXTENSION: &str = "KHR_draco_mesh_compression";

/// A stream can describe a regular mesh in almost no bytes, so its size does not limit these.
const MAX_TRIANGLES: u64 = 1 << 24;
const MAX_BYTES: u64 = 1 << 30;

pub struct Unpacked<'a> {
    mesh: Mesh,
    /// The stream's number for each of glTF's attribute names.
    attributes: &'a Value,
}

impl<'a> Unpacked<'a> {
    pub fn new(source: &Source, described: &'a Value) -> Result<Self> {
        let view = described["bufferView"].whole();
        let view = view.ok_or_else(|| fault!("its Draco data is missing; export it again"))?;
        let limits = DecodeLimits::default()
            .with_max_faces(MAX_TRIANGLES)
            .with_max_points(3 * MAX_TRIANGLES)
            .with_max_decoded_bytes(MAX_BYTES);
        let mut stream = DecoderBuffer::new(source.view(view)?.0).with_limits(limits);
        let mut mesh = Mesh::new();
        MeshDecoder::new()
            .decode(&mut stream, &mut mesh)
            .map_err(|error| fault!("its Draco data is damaged ({error}); export it again"))?;
        source.spend(3 * (mesh.num_faces() + mesh.num_points()))?;
        Ok(Self { mesh, attributes: &described["attributes"] })
    }

    pub fn indices(&self) -> Vec<u32> {
        self.mesh.faces().iter().flatten().map(|point| point.0).collect()
    }

    /// An attribute's values, or none if it was left uncompressed. Pads as [`Source::floats`] does.
    pub fn floats<const N: usize>(
        &self,
        name: &str,
        accessor: &Accessor,
    ) -> Result<Option<Vec<[f32; N]>>> {
        let Some(id) = self.attributes[name].whole() else { return Ok(None) };
        let attribute = u32::try_from(id).ok().and_then(|id| self.mesh.attribute_by_unique_id(id));
        let attribute =
            attribute.ok_or_else(|| fault!("its Draco data has no {name}; export it again"))?;
        let width = usize::from(attribute.num_components());
        ensure!(
            width == N || (width, N) == (3, 4),
            "its {name} has {width} components, not {N}; export it again"
        );
        let full = match attribute.data_type() {
            _ if !accessor.normalized => None,
            DataType::Int8 => Some(f32::from(i8::MAX)),
            DataType::Uint8 => Some(f32::from(u8::MAX)),
            DataType::Int16 => Some(f32::from(i16::MAX)),
            DataType::Uint16 => Some(f32::from(u16::MAX)),
            _ => None,
        };
        let count = self.mesh.num_points();
        let _fits = Reservation::new(count.saturating_mul(2 * size_of::<[f32; N]>()))?;
        let scaled = |&number: &f32| full.map_or(number, |full| (number / full).max(-1.0));
        let element =
            |parts: &[f32]| std::array::from_fn(|part| parts.get(part).map_or(1.0, scaled));
        Ok(Some(attribute.read_f32s(count, width).chunks(width).map(element).collect()))
    }
}
