//! Reads PMX 2.0 and 2.1.

use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use glam::{Vec3, Vec4};

use super::bodies;
use super::document::{Bone, Document, Material, Morph, Toon, Vertex};
use super::reader::{Reader, skip_damaged_tail};
use crate::asset::model::mmd_material::MmdMaterial;
use crate::asset::model::mmd_rig::{Chain, Joint, Link, MorphEffect, Step};
use crate::asset::{SkinningMode, SphereMode};
use crate::diagnostic::{Result, ensure, fault};

/// The fourth byte is a space by the book, and differs in some released models.
pub const MARK: &[u8] = b"PMX";

/// How wide an index into one table is.
#[derive(Clone, Copy)]
struct Width(u8);

impl Width {
    fn unsigned(self, reader: &mut Reader) -> Result<u32> {
        let bytes = reader.bytes(self.0.into())?;
        Ok(bytes.iter().rfold(0, |sum, &byte| sum << 8 | u32::from(byte)))
    }

    /// All ones stands for none. Some writers use the sign bit for more indices, so that is no other.
    fn optional(self, reader: &mut Reader) -> Result<Option<usize>> {
        let index = self.unsigned(reader)?;
        Ok((index != u32::MAX >> (32 - 8 * self.0)).then_some(index as usize))
    }
}

struct Header {
    version: f32,
    encoding: &'static Encoding,
    extra_uvs: usize,
    vertex: Width,
    texture: Width,
    material: Width,
    bone: Width,
    morph: Width,
    body: Width,
}

/// Soft bodies come last, and are left unread.
pub fn read(reader: &mut Reader, name: &str) -> Result<Document> {
    let header = &Header::read(reader).map_err(|error| error.within("header"))?;
    let mut about = || header.names(reader).map_err(|error| error.within("header"));
    let mut file = Document {
        format: format!("PMX {:.1}", header.version),
        title: about()?,
        comment: about()?,
        ..Document::default()
    };
    file.vertices = reader.list("vertex", [4, 38], |reader| header.vertex(reader))?;
    file.indices = reader
        .list("index", [4, header.vertex.0.into()], |reader| header.vertex.unsigned(reader))?;
    let textures = reader.list("texture", [4, 4], |reader| reader.text(header.encoding))?;
    file.materials =
        reader.list("material", [4, 80], |reader| header.material(reader, &textures))?;
    let mut bones = 0..;
    file.bones = reader.list("bone", [4, 28], |reader| {
        header.bone(reader, bones.next().unwrap_or_default(), &mut file.steps)
    })?;
    file.morphs = reader.last_list("morph", [4, 14], |reader| header.morph(reader))?;
    skip_damaged_tail(name, read_tail(reader, header, &mut file));
    Ok(file)
}

fn read_tail(reader: &mut Reader, header: &Header, file: &mut Document) -> Result<()> {
    reader.last_list("display frame", [4, 13], |reader| {
        header.names(reader)?;
        reader.skip(1)?;
        reader.list("entry", [4, 2], |reader| {
            if reader.u8()? == 0 { header.bone } else { header.morph }.unsigned(reader)
        })
    })?;
    let bodies = reader.last_list("rigid body", [4, 70], |reader| {
        let bone = header.names(reader).and_then(|_| header.bone.optional(reader))?;
        bodies::body(reader, bone)
    })?;
    file.joints = reader.last_list("joint", [4, 107], |reader| header.joint(reader))?;
    // Bodies without their joints would fall off.
    file.bodies = bodies;
    Ok(())
}

fn unknown<T>(what: &str, kind: u8) -> Result<T> {
    Err(fault!(
        "its {what} is {kind}, which PMX does not have; the file is damaged, so export it again"
    ))
}

impl Header {
    fn read(reader: &mut Reader) -> Result<Self> {
        reader.skip(MARK.len() + 1)?;
        let (version, count) = (reader.float()?, reader.u8()?);
        ensure!((2.0..2.15).contains(&version), "it is PMX {version}; save it as 2.0 or 2.1");
        let &[encoding, extra_uvs, ref widths @ ..] =
            reader.bytes(count.into())?.first_chunk::<8>().unwrap_or(&[0; 8]);
        if let Some(&width) = widths.iter().find(|width| ![1, 2, 4].contains(width)) {
            return unknown("width of an index", width);
        }
        let [vertex, texture, material, bone, morph, body] = widths.map(Width);
        let encoding = match encoding {
            0 => UTF_16LE,
            1 => UTF_8,
            _ => return unknown("text encoding", encoding),
        };
        let extra_uvs = if extra_uvs <= 4 {
            extra_uvs.into()
        } else {
            unknown("count of extra UVs", extra_uvs)?
        };
        Ok(Self { version, encoding, extra_uvs, vertex, texture, material, bone, morph, body })
    }

    /// The Japanese one, which motions go by, or else the English one.
    fn names(&self, reader: &mut Reader) -> Result<String> {
        let (japanese, english) = (reader.text(self.encoding)?, reader.text(self.encoding)?);
        Ok(if japanese.is_empty() { english } else { japanese })
    }

    fn vertex(&self, reader: &mut Reader) -> Result<Vertex> {
        let mut vertex = Vertex {
            position: reader.position()?,
            normal: reader.direction()?,
            uv: reader.floats()?,
            extra: if self.extra_uvs > 0 { reader.floats()? } else { Vec4::ZERO },
            ..Vertex::default()
        };
        reader.skip(16 * self.extra_uvs.saturating_sub(1))?;
        let kind = reader.u8()?;
        let count = match kind {
            0 => 1,
            1 | 3 => 2,
            2 | 4 => 4,
            _ => return unknown("kind of skinning", kind),
        };
        for bone in &mut vertex.bones[..count] {
            bone.0 = self.bone.optional(reader)?;
        }
        let weights = match count {
            1 => [1.0, 0.0, 0.0, 0.0],
            2 => reader.float().map(|first| [first, 1.0 - first, 0.0, 0.0])?,
            _ => reader.floats()?,
        };
        vertex.bones.iter_mut().zip(weights).for_each(|(bone, weight)| bone.1 = weight);
        vertex.bend = match kind {
            3 => {
                let [center, first, second] = [reader.point()?, reader.point()?, reader.point()?];
                let mean = first * weights[0] + second * weights[1];
                SkinningMode::Spherical {
                    center,
                    ends: [first, second].map(|end| center + (end - mean) / 2.0),
                }
            }
            4 => SkinningMode::DualQuaternion,
            _ => SkinningMode::Linear,
        };
        Ok(Vertex { edge: reader.float()?, ..vertex })
    }

    fn material(&self, reader: &mut Reader, textures: &[String]) -> Result<Material> {
        let texture = |reader: &mut Reader| {
            let find = |index: usize| {
                textures.get(index).cloned().ok_or_else(|| {
                    let count = textures.len();
                    fault!("it names texture {index}, but the texture count is {count}; mend it in an editor")
                })
            };
            self.texture.optional(reader)?.map(find).transpose()
        };
        let name = self.names(reader)?;
        let (diffuse, specular, ambient) = (reader.floats()?, reader.floats()?, reader.floats()?);
        let (flags, edge, edge_size) = (reader.u8()?, reader.floats()?, reader.float()?);
        let (base, sphere) = (texture(reader)?, texture(reader)?);
        let modes = [SphereMode::Multiply, SphereMode::Add, SphereMode::Detail];
        let mode = modes.get(usize::from(reader.u8()?.wrapping_sub(1))).copied();
        let toon = match reader.u8()? {
            0 => texture(reader)?.map_or(Toon::None, Toon::File),
            _ => Toon::Shared(reader.u8()?.into()),
        };
        reader.text(self.encoding)?;
        Ok(Material {
            name,
            paint: MmdMaterial { diffuse, specular, ambient, edge, edge_size, texture: Vec4::ONE },
            is_two_sided: flags & 0x01 != 0,
            casts_shadows: flags & 0x06 != 0,
            receives_shadows: flags & 0x08 != 0,
            has_edge: flags & 0x10 != 0,
            has_vertex_colors: flags & 0x20 != 0 && self.extra_uvs > 0,
            texture: base,
            sphere: sphere.zip(mode),
            toon,
            index_count: reader.u32()? as usize,
        })
    }

    fn bone(
        &self,
        reader: &mut Reader,
        node: usize,
        steps: &mut Vec<((bool, i32), Step)>,
    ) -> Result<Bone> {
        let (name, position, parent) =
            (self.names(reader)?, reader.position()?, self.bone.optional(reader)?);
        let (layer, flags) = (reader.u32()? as i32, reader.u16()?);
        let has = |flag: u16| flags & flag != 0;
        let order = (has(0x1000), layer);
        reader.skip(if has(0x0001) { self.bone.0.into() } else { 12 })?;
        if has(0x0300) {
            let (source, ratio) = (self.bone.optional(reader)?, reader.float()?);
            let [turn, travel] = [0x0100, 0x0200].map(|flag| if has(flag) { ratio } else { 0.0 });
            steps.extend(source.map(|source| (order, Step::Append { node, source, turn, travel })));
        }
        let fixed_axis = if has(0x0400) { reader.direction()?.try_normalize() } else { None };
        reader.skip(24 * usize::from(has(0x0800)) + 4 * usize::from(has(0x2000)))?;
        if has(0x0020) {
            let (tip, turns, stride) =
                (self.bone.optional(reader)?, reader.u32()?, reader.float()?);
            let links = reader.list("IK link", [4, 2], |reader| {
                let node = self.bone.optional(reader)?;
                let limits = if reader.u8()? != 0 { Some(reader.angle_limits()?) } else { None };
                Ok(node.map(|node| Link { node, limits }))
            })?;
            let links = links.into_iter().flatten().collect();
            steps.extend(
                tip.map(|tip| {
                    (order, Step::Reach(Chain { goal: node, tip, turns, stride, links }))
                }),
            );
        }
        Ok(Bone { name, position, parent, fixed_axis })
    }

    fn morph(&self, reader: &mut Reader) -> Result<Morph> {
        let mut morph = Morph { name: self.names(reader)?, ..Morph::default() };
        let [_panel, kind] = reader.array()?;
        let entry = |reader: &mut Reader| {
            match kind {
                0 | 9 => {
                    let (other, share) = (self.morph.optional(reader)?, reader.float()?);
                    let effect = if kind == 0 { MorphEffect::Morph } else { MorphEffect::Choice };
                    morph.effects.extend(other.map(|other| effect(other, share)));
                }
                1 => morph.vertices.push((self.vertex.unsigned(reader)?, reader.point()?)),
                2 => {
                    let (bone, travel, turn) =
                        (self.bone.optional(reader)?, reader.point()?, reader.rotation()?);
                    morph.effects.extend(bone.map(|bone| MorphEffect::Node(bone, travel, turn)));
                }
                3..=7 => {
                    let (vertex, [u, v, _, _]) = (self.vertex.unsigned(reader)?, reader.floats()?);
                    let sets = [Vec4::new(u, v, 0.0, 0.0), Vec4::new(0.0, 0.0, u, v)];
                    morph
                        .uvs
                        .extend(sets.get(usize::from(kind - 3)).map(|&offset| (vertex, offset)));
                }
                8 => {
                    let (material, adds) = (self.material.optional(reader)?, reader.u8()? != 0);
                    let by = Box::new(MmdMaterial {
                        diffuse: reader.floats()?,
                        specular: reader.floats()?,
                        ambient: reader.floats()?,
                        edge: reader.floats()?,
                        edge_size: reader.float()?,
                        texture: reader.floats()?,
                    });
                    reader.skip(32)?;
                    morph.effects.push(MorphEffect::MmdMaterial { material, adds, by });
                }
                10 => reader.skip(usize::from(self.body.0) + 25)?,
                _ => return unknown("kind", kind),
            }
            Ok(())
        };
        reader.list("entry", [4, 5], entry)?;
        Ok(morph)
    }

    fn joint(&self, reader: &mut Reader) -> Result<Joint> {
        const POINT: u8 = 2;
        let kind = self.names(reader).and_then(|_| reader.u8())?;
        let ends = [self.body.optional(reader)?, self.body.optional(reader)?];
        let joint = bodies::joint(reader, ends)?;
        let pivot = [[Vec3::ZERO; 2], [Vec3::ONE, Vec3::NEG_ONE]];
        Ok(Joint { limits: if kind == POINT { pivot } else { joint.limits }, ..joint })
    }
}
