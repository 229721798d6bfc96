//! Typed arrays out of a glTF file's buffers. No count is trusted before it is checked.

use bytemuck::pod_read_unaligned;
use gltf::json::accessor::ComponentType;
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Accessor, Index};

use super::source::Source;
use crate::budget::Reservation;
use crate::diagnostic::{Result, ensure, fault};

/// An accessor without a buffer view is all zeros, so nothing else limits its count.
const MAX_ZEROS: usize = 1 << 23;

impl Source {
    /// Elements with fewer than `N` components are padded with ones, as a colour's alpha is.
    pub fn floats<const N: usize>(&self, index: Index<Accessor>) -> Result<Vec<[f32; N]>> {
        self.read(index, |number| number as f32)
    }

    pub fn finite_floats<const N: usize>(&self, index: Index<Accessor>) -> Result<Vec<[f32; N]>> {
        let elements = self.floats::<N>(index)?;
        match elements.as_flattened().iter().position(|number| !number.is_finite()) {
            Some(place) => Err(fault!(
                "accessor {index}: element {} is not a finite number; export it again",
                place / N
            )),
            None => Ok(elements),
        }
    }

    pub fn integers<const N: usize>(&self, index: Index<Accessor>) -> Result<Vec<[u32; N]>> {
        self.read(index, |number| number as u32)
    }

    fn read<T: Copy, const N: usize>(
        &self,
        index: Index<Accessor>,
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<[T; N]>> {
        let elements = self.elements(&self.root.accessors[index.value()], convert);
        elements.map_err(|error| error.within(format_args!("accessor {index}")))
    }

    fn elements<T: Copy, const N: usize>(
        &self,
        accessor: &Accessor,
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<[T; N]>> {
        let (Valid(component), Valid(shape)) = (accessor.component_type, accessor.type_) else {
            return Err(fault!("its type is unknown; export it again"));
        };
        let format = Format {
            component: component.0,
            width: shape.multiplicity(),
            normalized: accessor.normalized,
        };
        ensure!(
            format.width == N || (format.width, N) == (3, 4),
            "it has {} components, not {N}; export it again",
            format.width
        );
        let element = |bytes| std::array::from_fn(|part| convert(format.number(bytes, part)));

        let count = accessor.count.0 as usize;
        let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
        let stored = accessor
            .buffer_view
            .map(|view| self.records(view, offset, count, format))
            .transpose()?;
        ensure!(
            stored.is_some() || count <= MAX_ZEROS,
            "it counts {count} elements, but has no data; export it again"
        );
        self.spend(count.saturating_mul(N))?;
        let _fits = Reservation::new(count.saturating_mul(size_of::<[T; N]>()))?;
        let mut elements: Vec<[T; N]> = match stored {
            Some(records) => records.map(element).collect(),
            None => vec![[convert(0.0); N]; count],
        };

        if let Some(json::accessor::sparse::Sparse { count, indices, values, .. }) =
            &accessor.sparse
        {
            let Valid(component) = indices.component_type else {
                return Err(fault!("its type is unknown; export it again"));
            };
            let index_format = Format { component: component.0, width: 1, normalized: false };
            let places = self.records(
                indices.buffer_view,
                indices.byte_offset.0,
                count.0 as usize,
                index_format,
            )?;
            let values =
                self.records(values.buffer_view, values.byte_offset.0, count.0 as usize, format)?;
            for (place, value) in places.zip(values) {
                let place = index_format.number(place, 0) as usize;
                ensure!(
                    place < elements.len(),
                    "sparse index {place} is past its end; export it again"
                );
                elements[place] = element(value);
            }
        }
        Ok(elements)
    }

    fn records(
        &self,
        view: Index<json::buffer::View>,
        offset: u64,
        count: usize,
        format: Format,
    ) -> Result<impl Iterator<Item = &[u8]>> {
        let (bytes, stride) = self.view(view.value())?;
        let size = format.component.size() * format.width;
        let stride = stride.unwrap_or(size).max(size);
        let bytes = bytes.get(offset as usize..).unwrap_or_default();
        let room = bytes.len().checked_sub(size).map_or(0, |rest| rest / stride + 1);
        ensure!(
            count <= room,
            "it counts {count} elements, but buffer view {view} holds {room}; export it again"
        );
        Ok(bytes.chunks(stride).take(count))
    }
}

#[derive(Clone, Copy)]
struct Format {
    component: ComponentType,
    width: usize,
    normalized: bool,
}

impl Format {
    #[inline]
    fn number(self, record: &[u8], part: usize) -> f64 {
        if part >= self.width {
            return 1.0;
        }
        let size = self.component.size();
        let bytes = &record[part * size..][..size];
        let (number, full) = match self.component {
            ComponentType::I8 => (f64::from(bytes[0] as i8), f64::from(i8::MAX)),
            ComponentType::U8 => (f64::from(bytes[0]), f64::from(u8::MAX)),
            ComponentType::I16 => {
                (f64::from(pod_read_unaligned::<i16>(bytes)), f64::from(i16::MAX))
            }
            ComponentType::U16 => {
                (f64::from(pod_read_unaligned::<u16>(bytes)), f64::from(u16::MAX))
            }
            ComponentType::U32 => {
                (f64::from(pod_read_unaligned::<u32>(bytes)), f64::from(u32::MAX))
            }
            ComponentType::F32 => return f64::from(pod_read_unaligned::<f32>(bytes)),
        };
        if self.normalized { (number / full).max(-1.0) } else { number }
    }
}
