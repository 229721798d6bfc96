//! Reads the faces of binary and ASCII PLY files, with any normals, UVs and colours.

use glam::{Vec3, Vec4};

use crate::asset::{Geometry, Vertex};
use crate::budget::Reservation;
use crate::color::Color;
use crate::diagnostic::{Error, Result, ensure, fault};

const END: &[u8] = b"end_header";

#[derive(Clone, Copy, PartialEq)]
enum Scalar {
    /// Each has its size in bytes.
    Signed(usize),
    Unsigned(usize),
    Float(usize),
}

struct Property<'a> {
    name: &'a str,
    /// The type of a list's length.
    length: Option<Scalar>,
    scalar: Scalar,
}

struct Element<'a> {
    name: &'a str,
    count: usize,
    properties: Vec<Property<'a>>,
}

struct Body<'a> {
    rest: &'a [u8],
    /// None for text.
    is_big_endian: Option<bool>,
}

impl Scalar {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "char" | "int8" => Self::Signed(1),
            "short" | "int16" => Self::Signed(2),
            "int" | "int32" => Self::Signed(4),
            "uchar" | "uint8" => Self::Unsigned(1),
            "ushort" | "uint16" => Self::Unsigned(2),
            "uint" | "uint32" => Self::Unsigned(4),
            "float" | "float32" => Self::Float(4),
            "double" | "float64" => Self::Float(8),
            _ => return None,
        })
    }

    /// The value that stands for a colour channel of 1.
    fn white(self) -> f64 {
        match self {
            Self::Float(_) => 1.0,
            Self::Unsigned(2) => 65_535.0,
            _ => 255.0,
        }
    }
}

impl Body<'_> {
    fn number(&mut self, scalar: Scalar) -> Option<f64> {
        let Some(is_big_endian) = self.is_big_endian else {
            self.rest = self.rest.trim_ascii_start();
            let length = self.rest.iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
            return str::from_utf8(self.rest.split_off(..length)?).ok()?.parse().ok();
        };
        let (Scalar::Signed(size) | Scalar::Unsigned(size) | Scalar::Float(size)) = scalar;
        let (bytes, push) = (self.rest.split_off(..size)?.iter(), |bits: u64, byte: &u8| {
            bits << 8 | u64::from(*byte)
        });
        let bits = if is_big_endian { bytes.fold(0, push) } else { bytes.rev().fold(0, push) };
        Some(match scalar {
            Scalar::Unsigned(_) => bits as f64,
            Scalar::Signed(_) => ((bits << (64 - 8 * size)) as i64 >> (64 - 8 * size)) as f64,
            Scalar::Float(4) => f32::from_bits(bits as u32).into(),
            Scalar::Float(_) => f64::from_bits(bits),
        })
    }

    /// Reads one record into `values`, which gets a list for each property.
    fn record(&mut self, element: &Element, values: &mut [Vec<f64>]) -> Option<()> {
        for (property, list) in element.properties.iter().zip(values) {
            let length = property.length.map_or(Some(1.0), |scalar| self.number(scalar))?;
            list.clear();
            for _ in 0..length as usize {
                list.push(self.number(property.scalar)?);
            }
        }
        Some(())
    }
}

/// The elements, and the byte order.
fn header(text: &str) -> Result<(Vec<Element<'_>>, Option<bool>)> {
    let (mut elements, mut is_big_endian) = (Vec::<Element>::new(), None);
    for (line, text) in (1..).zip(text.lines()) {
        let bad = || fault!("line {line} of its header cannot be read; export it again");
        let property = match Vec::from_iter(text.split_whitespace())[..] {
            ["property", "list", length, scalar, name] => {
                Some((name, Some(Scalar::named(length).ok_or_else(bad)?), scalar))
            }
            ["property", scalar, name] => Some((name, None, scalar)),
            ["element", name, count] => {
                elements.push(Element {
                    name,
                    count: count.parse().map_err(|_| bad())?,
                    properties: Vec::new(),
                });
                None
            }
            ["format", format, ..] => {
                is_big_endian = format.starts_with("binary").then(|| format.contains("big"));
                None
            }
            ["property" | "element", ..] => return Err(bad()),
            _ => None,
        };
        if let Some((name, length, scalar)) = property {
            let scalar = Scalar::named(scalar).ok_or_else(bad)?;
            elements.last_mut().ok_or_else(bad)?.properties.push(Property { name, length, scalar });
        }
    }
    Ok((elements, is_big_endian))
}

impl Element<'_> {
    fn find(&self, names: &[&str]) -> Option<usize> {
        self.properties.iter().position(|property| names.contains(&property.name))
    }

    fn vertex(&self, values: &[Vec<f64>]) -> (Vec3, Vertex) {
        let number =
            |names: &[&str]| self.find(names).and_then(|index| values[index].first().copied());
        let vector =
            |names: [&str; 3]| Vec3::from(names.map(|name| number(&[name]).unwrap_or(0.0) as f32));
        let channel = |name| {
            self.find(&[name])
                .zip(number(&[name]))
                .map_or(1.0, |(index, value)| value / self.properties[index].scalar.white())
        };
        let color = Vec4::from(["red", "green", "blue", "alpha"].map(|name| channel(name) as f32))
            .max(Vec4::ZERO)
            .min(Vec4::ONE);
        let [u, v] = [["s", "u", "texture_u"], ["t", "v", "texture_v"]]
            .map(|names| number(&names).filter(|one| one.abs() < 1e9).unwrap_or(0.0) as f32);
        let normal = vector(["nx", "ny", "nz"]).normalize_or_zero();
        (
            vector(["x", "y", "z"]),
            Vertex {
                normal,
                uvs: [[u, 1.0 - v]; 2],
                color: Color(color.into()).linear().into(),
                ..Vertex::default()
            },
        )
    }
}

pub fn read(file: &[u8]) -> Result<Geometry> {
    let end = file.windows(END.len()).position(|word| word == END);
    let end = end.ok_or_else(|| {
        fault!("it does not start as a PLY file does; export or download it again")
    })?;
    let text = String::from_utf8_lossy(&file[..end]);
    let (elements, is_big_endian) = header(&text)?;
    let rest = file[end..].splitn(2, |&byte| byte == b'\n').nth(1).unwrap_or_default();
    let (mut body, mut geometry) = (Body { rest, is_big_endian }, Geometry::default());
    let mut reservations = Vec::new();
    for element in elements.iter().filter(|element| !element.properties.is_empty()) {
        let damaged = |index: usize| -> Error {
            fault!("{} {}: it is damaged or cut short; export it again", element.name, index + 1)
        };
        reservations
            .push(Reservation::new(element.count.min(rest.len()) * size_of::<(Vec3, Vertex)>())?);
        let mut values = vec![Vec::new(); element.properties.len()];
        for index in 0..element.count {
            body.record(element, &mut values).ok_or_else(|| damaged(index))?;
            match (element.name, element.find(&["vertex_indices", "vertex_index"])) {
                ("vertex", _) => {
                    let (position, vertex) = element.vertex(&values);
                    geometry.positions.push(position);
                    geometry.vertices.push(vertex);
                }
                ("face", Some(list)) => {
                    let corners = &values[list];
                    ensure!(corners.iter().all(|&corner| corner >= 0.0), "{}", damaged(index));
                    let fan = corners
                        .array_windows()
                        .skip(1)
                        .map(|&[b, c]| [corners[0], b, c].map(|corner| corner as u32));
                    geometry.triangles.extend(fan);
                }
                _ => {}
            }
        }
    }
    Ok(geometry)
}
