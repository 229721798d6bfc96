//! Reads PMD, and spells out the rules that it leaves implicit.

use std::f32::consts::PI;

use glam::{Vec3, Vec4};

use super::bodies;
use super::document::{Bone, Document, Material, Morph, Toon, Vertex};
use super::reader::{Reader, skip_damaged_tail};
use crate::asset::SphereMode;
use crate::asset::model::mmd_material::MmdMaterial;
use crate::asset::model::mmd_rig::{Chain, Link, Step};
use crate::diagnostic::{Result, fault};

pub const MARK: &[u8] = b"Pmd";

const KNEE: [Vec3; 2] = [Vec3::new(PI / 360.0, 0.0, 0.0), Vec3::new(PI, 0.0, 0.0)];
/// This very alpha is how PMD says that a material takes no shadows.
const UNSHADOWED: f32 = 0.98;

fn bone_index(reader: &mut Reader) -> Result<Option<usize>> {
    reader.u16().map(|index| (index != u16::MAX).then_some(index.into()))
}

pub fn read(reader: &mut Reader, name: &str) -> Result<Document> {
    let mut header = || Ok([reader.name(7)?, reader.name(20)?, reader.name(256)?]);
    let header: Result<_> = header();
    let [_, title, comment] = header.map_err(|error| error.within("header"))?;
    let mut file = Document { format: "PMD".into(), title, comment, ..Document::default() };
    file.vertices = reader.list("vertex", [4, 38], vertex)?;
    file.indices = reader.list("index", [4, 2], |reader| reader.u16().map(u32::from))?;
    file.materials = reader.list("material", [4, 70], material)?;
    skeleton(reader, &mut file)?;
    let morph_count = morphs(reader, &mut file)?;
    for (index, material) in file.materials.iter_mut().enumerate() {
        material.name = format!("material {index}");
    }
    skip_damaged_tail(name, read_tail(reader, &mut file, morph_count));
    Ok(file)
}

fn read_tail(reader: &mut Reader, file: &mut Document, morph_count: usize) -> Result<()> {
    reader.last_list("morph menu entry", [1, 2], |reader| reader.skip(2))?;
    let groups = reader.last_list("bone group", [1, 50], |reader| reader.skip(50))?.len();
    reader.last_list("bone menu entry", [4, 3], |reader| reader.skip(3))?;
    if !reader.is_empty() && reader.u8()? != 0 {
        let names = file.bones.len() + morph_count.saturating_sub(1);
        reader
            .skip(276 + 20 * names + 50 * groups)
            .map_err(|error| error.within("English names"))?;
    }
    let toons = (0..if reader.is_empty() { 0 } else { 10 }).map(|_| reader.name(100));
    let toons: Vec<String> =
        toons.collect::<Result<_>>().map_err(|error| error.within("toon names"))?;
    for material in &mut file.materials {
        if let Toon::Shared(toon) = material.toon
            && let Some(name) = toons.get(toon).filter(|name| !name.is_empty())
        {
            material.toon = Toon::File(name.clone());
        }
    }
    let bodies = reader.last_list("rigid body", [4, 83], |reader| {
        let bone = reader.skip(20).and_then(|()| bone_index(reader))?;
        let mut body = bodies::body(reader, bone)?;
        body.place.0 += file.bones.get(bone.unwrap_or(0)).map_or(Vec3::ZERO, |bone| bone.position);
        Ok(body)
    })?;
    file.joints = reader.last_list("joint", [4, 124], |reader| {
        reader.skip(20)?;
        let ends = [reader.u32()?, reader.u32()?];
        bodies::joint(reader, ends.map(|end| (end != u32::MAX).then_some(end as usize)))
    })?;
    // Bodies without their joints would fall off.
    file.bodies = bodies;
    Ok(())
}

fn vertex(reader: &mut Reader) -> Result<Vertex> {
    let (position, normal, uv) = (reader.position()?, reader.direction()?, reader.floats()?);
    let (first, second, [percent, lacks_edge]) =
        (bone_index(reader)?, bone_index(reader)?, reader.array()?);
    let weight = f32::from(percent.min(100)) / 100.0;
    let bones = [(first, weight), (second, 1.0 - weight), (None, 0.0), (None, 0.0)];
    Ok(Vertex {
        position,
        normal,
        uv,
        bones,
        edge: f32::from(lacks_edge == 0),
        ..Vertex::default()
    })
}

fn material(reader: &mut Reader) -> Result<Material> {
    let (diffuse, power, specular): (Vec4, _, Vec3) =
        (reader.floats()?, reader.float()?, reader.floats()?);
    let (ambient, [toon, has_edge], index_count) =
        (reader.floats()?, reader.array()?, reader.u32()?);
    let (mut texture, mut sphere) = (None, None);
    for (place, name) in reader.name(20)?.split('*').enumerate().filter(|name| !name.1.is_empty()) {
        match name.to_lowercase().rsplit('.').next() {
            Some("spa") => sphere = Some((name.into(), SphereMode::Add)),
            end if end == Some("sph") || place > 0 => {
                sphere = Some((name.into(), SphereMode::Multiply))
            }
            _ => texture = Some(name.into()),
        }
    }
    let specular = specular.extend(power);
    Ok(Material {
        name: String::new(),
        paint: MmdMaterial {
            diffuse,
            specular,
            ambient,
            edge: Vec4::W,
            edge_size: 1.0,
            texture: Vec4::ONE,
        },
        is_two_sided: diffuse.w < 1.0,
        casts_shadows: diffuse.w != UNSHADOWED,
        receives_shadows: diffuse.w != UNSHADOWED,
        has_edge: has_edge != 0,
        has_vertex_colors: false,
        texture,
        sphere,
        toon: Toon::Shared(toon.into()),
        index_count: index_count as usize,
    })
}

fn skeleton(reader: &mut Reader, file: &mut Document) -> Result<()> {
    const FOLLOWER: u8 = 5;
    const TWIST: u8 = 8;
    const PART_FOLLOWER: u8 = 9;
    let mut roles = Vec::new();
    file.bones = reader.list("bone", [2, 39], |reader| {
        let (name, parent) = (reader.name(20)?, bone_index(reader)?);
        roles.push((bone_index(reader)?, reader.u8()?, reader.u16()?));
        Ok(Bone { name, parent, position: reader.position()?, fixed_axis: None })
    })?;
    file.steps = reader.list("IK chain", [2, 11], |reader| {
        let (goal, tip, count) = (reader.u16()?.into(), reader.u16()?.into(), reader.u8()?);
        let (turns, stride) = (reader.u16()?.into(), 4.0 * reader.float()?);
        let link = |node: u16| {
            let is_knee =
                file.bones.get(usize::from(node)).is_some_and(|bone| bone.name.ends_with("ひざ"));
            Link { node: node.into(), limits: is_knee.then_some(KNEE) }
        };
        let links = (0..count).map(|_| reader.u16().map(link)).collect::<Result<_>>()?;
        Ok(((false, 0), Step::Reach(Chain { goal, tip, turns, stride, links })))
    })?;
    for (node, (tail, role, extra)) in roles.into_iter().enumerate() {
        let follows = match role {
            FOLLOWER if extra != u16::MAX => Some((extra.into(), 1.0)),
            PART_FOLLOWER => tail.map(|tail| (tail, f32::from(extra as i16) / 100.0)),
            _ => None,
        };
        let append =
            |(source, turn)| ((false, 1), Step::Append { node, source, turn, travel: 0.0 });
        file.steps.extend(follows.map(append));
        let end = tail.filter(|_| role == TWIST).and_then(|tail| file.bones.get(tail));
        file.bones[node].fixed_axis =
            end.and_then(|end| (end.position - file.bones[node].position).try_normalize());
    }
    Ok(())
}

/// Gives their count with the base, through whose list the others name their vertices.
fn morphs(reader: &mut Reader, file: &mut Document) -> Result<usize> {
    let mut base: Option<Vec<(u32, Vec3)>> = None;
    let all = reader.last_list("morph", [2, 25], |reader| {
        let (name, count, is_base) = (reader.name(20)?, reader.u32()?, reader.u8()? == 0);
        let entries = (0..count).map(|_| Ok((reader.u32()?, reader.point()?)));
        let entries: Vec<(u32, Vec3)> = entries.collect::<Result<_>>()?;
        if is_base && base.is_none() {
            base = Some(entries);
            return Ok(None);
        }
        let base = base.as_deref().unwrap_or_default();
        let real = |(place, offset): (u32, Vec3)| {
            base.get(place as usize).map(|entry| (entry.0, offset)).ok_or_else(|| {
                fault!(
                    "it names entry {place} of the base morph, which has {}; export it again",
                    base.len()
                )
            })
        };
        let vertices = entries.into_iter().map(real).collect::<Result<_>>()?;
        Ok(Some(Morph { name, vertices, ..Morph::default() }))
    })?;
    let count = all.len();
    file.morphs = all.into_iter().flatten().collect();
    Ok(count)
}
