//! The pixels or records that a script gives a buffer, packed as the GPU holds them.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use foldhash::quality::FixedState;
use glam::{DVec3, DVec4, Vec3, Vec4};
use half::f16;

use super::{PixelFormat, Storage};
use crate::asset::Image;
use crate::bounds::Aabb;
use crate::budget::Reservation;
use crate::color::Color;
use crate::diagnostic::{Result, ensure, fault, suggest};
use crate::scene::schema::Value;
use crate::shader::{Member, Record, Scalar, WORD_BYTES};

pub struct Contents {
    pub bytes: Vec<u8>,
    hash: OnceLock<u64>,
    spread: OnceLock<(Aabb, f32)>,
    _reservation: Reservation,
}

impl Contents {
    pub(super) fn zeros(storage: &Storage) -> Result<Self> {
        let (count, size) = storage.elements()?;
        let _reservation = Reservation::new(count.max(1) * size)?;
        Ok(Self {
            bytes: vec![0; count.max(1) * size],
            hash: OnceLock::new(),
            spread: OnceLock::new(),
            _reservation,
        })
    }

    /// An array's list may stop short. An image's has every pixel, or every channel of every pixel.
    pub(super) fn of_list(storage: &Storage, items: &[Value]) -> Result<Self> {
        let ((count, size), mut contents) = (storage.elements()?, Self::zeros(storage)?);
        let channels =
            if let Storage::Image { format, .. } = storage { format.channels() } else { 1 };
        let fits = if storage.record().is_some() {
            items.len() <= count
        } else {
            [count, channels * count].contains(&items.len())
        };
        ensure!(
            fits,
            "'data' has {} items, and there is room for {count}; give one for each",
            items.len()
        );
        let group = if items.len() > count { channels } else { 1 };
        for (index, (bytes, item)) in
            contents.bytes.chunks_mut(size).zip(items.chunks(group)).enumerate()
        {
            let item = if let [one] = item { one.clone() } else { Value::list(item.to_vec())? };
            if let Some(record) = storage.record() {
                pack_defaults(record, bytes);
            }
            pack(storage, &item, bytes).map_err(|error| {
                error.within(format_args!("item {} of 'data'", index * group + 1))
            })?;
        }
        Ok(contents)
    }

    pub(super) fn of_file(storage: &Storage, file: &Image, is_linear: bool) -> Result<Self> {
        let mut contents = Self::zeros(storage)?;
        match *storage {
            Storage::Image { format: PixelFormat::Srgb8, .. } => {
                contents.bytes.copy_from_slice(&file.texels)
            }
            Storage::Image { format, .. } => {
                for (bytes, texel) in
                    contents.bytes.chunks_mut(format.bytes()).zip(file.floats(!is_linear))
                {
                    pack_pixel(format, texel.into(), bytes);
                }
            }
            Storage::Array { .. } => unreachable!("only an image has a file"),
        }
        Ok(contents)
    }

    /// The members that a record leaves out stay as they are.
    pub(super) fn write(&mut self, storage: &Storage, index: usize, value: &Value) -> Result<()> {
        let size = storage.elements()?.1;
        let mut changed = self.bytes[index * size..][..size].to_vec();
        pack(storage, value, &mut changed)?;
        self.bytes[index * size..][..size].copy_from_slice(&changed);
        (self.hash, self.spread) = Default::default();
        Ok(())
    }

    pub(super) fn read(contents: Option<&Self>, storage: &Storage, index: usize) -> Result<Value> {
        let size = storage.elements()?.1;
        let bytes = &contents
            .map_or(vec![0; size], |contents| contents.bytes[index * size..][..size].to_vec());
        let member = |member: &Member| to_value(unpack_member(member, bytes), member.ty.components);
        match storage {
            Storage::Image { format, .. } => {
                to_value(unpack_pixel(*format, bytes).as_dvec4(), format.channels())
            }
            Storage::Array { record, .. } if record.plain().is_some() => member(&record.members[0]),
            Storage::Array { record, .. } => {
                let fields = record.members.iter().map(|one| Ok((one.name.clone(), member(one)?)));
                Value::table(Vec::new(), fields.collect::<Result<_>>()?)
            }
        }
    }

    pub fn hash(&self) -> u64 {
        *self.hash.get_or_init(|| FixedState::default().hash_one(&self.bytes))
    }

    /// The bounds of the records' `position`, and their largest `scale`.
    pub fn spread(&self, record: &Record) -> (Aabb, f32) {
        *self.spread.get_or_init(|| {
            let all = |name: &str| {
                let records = self.bytes.chunks(record.bytes(1) as usize);
                record.member(name).map(|member| {
                    records.map(|bytes| unpack_member(member, bytes).truncate().as_vec3())
                })
            };
            (
                all("position").map_or(Aabb::around([Vec3::ZERO]), Aabb::around),
                all("scale").map_or(1.0, |scales| {
                    scales.map(|scale| scale.abs().max_element()).fold(0.0, f32::max)
                }),
            )
        })
    }
}

/// A value's numbers and their count. Colours become linear.
fn numbers(value: &Value) -> Option<(DVec4, usize)> {
    let (mut all, items) = (DVec4::W, value.items());
    match value {
        Value::Number(number) => Some((DVec3::splat(*number).extend(1.0), 1)),
        Value::Vector(vector) => Some((vector.as_dvec3().extend(1.0), 3)),
        Value::Text(_) | Value::Color(_) => Some((value.as_color()?.linear().as_dvec4(), 4)),
        _ if (2..=4).contains(&items.len()) => {
            for (index, item) in items.iter().enumerate() {
                all[index] = item.as_number()?;
            }
            Some((all, items.len()))
        }
        _ => None,
    }
    .filter(|numbers| numbers.0.as_vec4().is_finite())
}

fn to_value(numbers: DVec4, count: usize) -> Result<Value> {
    match count {
        1 => Ok(Value::Number(numbers.x)),
        3 => Ok(Value::Vector(numbers.truncate().as_vec3())),
        _ => Value::list(numbers.to_array()[..count].iter().copied().map(Value::Number).collect()),
    }
}

fn pack(storage: &Storage, value: &Value, bytes: &mut [u8]) -> Result<()> {
    match storage {
        Storage::Image { format, .. } => {
            let pixel = numbers(value).ok_or_else(|| {
                fault!("a pixel is a colour, or 1 to 4 finite numbers, not {value}")
            })?;
            pack_pixel(*format, pixel.0.as_vec4(), bytes);
            Ok(())
        }
        Storage::Array { record, .. } if record.plain().is_some() => {
            pack_member(&record.members[0], value, bytes)
        }
        Storage::Array { record, .. } => {
            let names = || record.members.iter().map(|member| &*member.name);
            ensure!(
                matches!(value, Value::Table(table) if table.list.is_empty()),
                "a record is a table of {}, not {value}",
                Vec::from_iter(names()).join(", ")
            );
            value.fields().iter().try_for_each(|(name, value)| {
                let unknown = || {
                    fault!(
                        "the records have no '{}'; {}",
                        name.escape_debug(),
                        suggest(name, names())
                    )
                };
                pack_member(record.member(name).ok_or_else(unknown)?, value, bytes)
                    .map_err(|error| error.within(name))
            })
        }
    }
}

/// A record that leaves these out still shows as an instance.
fn pack_defaults(record: &Record, bytes: &mut [u8]) {
    for member in ["scale", "color"].into_iter().filter_map(|name| record.member(name)) {
        pack_numbers(member, DVec4::ONE, bytes);
    }
}

/// One number fills a vector, and a colour fits with or without its alpha.
fn pack_member(member: &Member, value: &Value, bytes: &mut [u8]) -> Result<()> {
    let (ty, is_color) = (member.ty, matches!(value, Value::Text(_) | Value::Color(_)));
    let range = match ty.scalar {
        Scalar::Float => f64::MIN..=f64::MAX,
        Scalar::Int => i32::MIN.into()..=i32::MAX.into(),
        Scalar::Uint => 0.0..=u32::MAX.into(),
    };
    let fits = |&(numbers, count): &(DVec4, usize)| {
        (count == ty.components || count == 1 || is_color && ty.components == 3)
            && numbers.to_array().iter().all(|number| {
                range.contains(number) && (ty.scalar == Scalar::Float || number.fract() == 0.0)
            })
    };
    let (numbers, count) =
        numbers(value).filter(fits).ok_or_else(|| fault!("{value} is no {}", ty.name()))?;
    pack_numbers(member, if count == 1 { DVec4::splat(numbers.x) } else { numbers }, bytes);
    Ok(())
}

fn pack_numbers(member: &Member, numbers: DVec4, bytes: &mut [u8]) {
    let words = &mut bytes.as_chunks_mut::<WORD_BYTES>().0[member.offset..][..member.ty.components];
    for (word, number) in words.iter_mut().zip(numbers.to_array()) {
        *word = match member.ty.scalar {
            Scalar::Float => (number as f32).to_ne_bytes(),
            Scalar::Int => (number as i32).to_ne_bytes(),
            Scalar::Uint => (number as u32).to_ne_bytes(),
        };
    }
}

fn unpack_member(member: &Member, bytes: &[u8]) -> DVec4 {
    let mut numbers = DVec4::ZERO;
    for (index, &word) in
        bytes.as_chunks().0[member.offset..][..member.ty.components].iter().enumerate()
    {
        numbers[index] = match member.ty.scalar {
            Scalar::Float => f32::from_ne_bytes(word).into(),
            Scalar::Int => i32::from_ne_bytes(word).into(),
            Scalar::Uint => u32::from_ne_bytes(word).into(),
        };
    }
    numbers
}

fn pack_pixel(format: PixelFormat, pixel: Vec4, bytes: &mut [u8]) {
    match format {
        PixelFormat::Rgba8 => bytes.copy_from_slice(&Color(pixel.saturate().into()).to_bytes()),
        PixelFormat::Srgb8 => {
            bytes.copy_from_slice(&Color::from_linear(pixel.saturate()).to_bytes())
        }
        PixelFormat::Rgba16Float => {
            bytes.copy_from_slice(bytemuck::bytes_of(&pixel.to_array().map(f16::from_f32)))
        }
        _ => bytes.copy_from_slice(&bytemuck::bytes_of(&pixel)[..format.bytes()]),
    }
}

fn unpack_pixel(format: PixelFormat, bytes: &[u8]) -> Vec4 {
    match format {
        PixelFormat::Rgba8 => Color::from_bytes(bytemuck::pod_read_unaligned(bytes)).0.into(),
        PixelFormat::Srgb8 => Color::from_bytes(bytemuck::pod_read_unaligned(bytes)).linear(),
        PixelFormat::Rgba16Float => {
            bytemuck::pod_read_unaligned::<[f16; 4]>(bytes).map(f16::to_f32).into()
        }
        _ => {
            let mut pixel = Vec4::ZERO;
            bytemuck::bytes_of_mut(&mut pixel)[..bytes.len()].copy_from_slice(bytes);
            pixel
        }
    }
}
