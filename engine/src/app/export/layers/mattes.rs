//! How much of each pixel each object and material covers, over the picture's own samples.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use smallvec::SmallVec;

use super::LayerRenderer;
use crate::diagnostic::{Error, ErrorKind, Result, suggest};
use crate::render::{Antialiasing, DebugView, Shot};
use crate::scene::{Kind, Object, Scene};
use crate::script::World;

/// Each of these has a Cryptomatte of its own.
#[derive(Clone, Copy)]
pub enum MatteKind {
    Object,
    Material,
}

/// The rows of a node and a material, and the share of a pixel that they cover.
type Share = ([u32; 2], f32);

pub struct Coverage(Vec<SmallVec<[Share; 1]>>);

pub struct Cryptomatte {
    /// Each name's hash.
    pub manifest: BTreeMap<String, u32>,
    /// For each pixel, hashes and their shares, from the largest.
    pub pixels: Vec<SmallVec<[(u32, f32); 1]>>,
}

impl MatteKind {
    /// What a pixel's rows stand for, and then each object that this belongs to.
    fn owners(self, scene: &Scene, [node, material]: [u32; 2]) -> impl Iterator<Item = Object> {
        let first = match self {
            Self::Object => scene.object_at(node as usize),
            Self::Material => {
                Object { kind: Kind::Material, key: scene.materials.whole(material as usize).0 }
            }
        };
        std::iter::successors(Some(first), |&one| scene.parent_of(one))
    }

    fn name(self, world: &World, rows: [u32; 2]) -> String {
        let (scene, owners) = (&world.scene, || self.owners(&world.scene, rows));
        let name_of = |one: Object| match one.kind {
            Kind::Material => scene.name_of(one),
            Kind::Model => scene
                .given_name(one)
                .or_else(|| Path::new(scene.name_of(one)?).file_stem()?.to_str()),
            _ => scene.given_name(one),
        };
        let mut names = Vec::from_iter(owners().filter_map(name_of));
        names.reverse();
        let by_origin =
            |one: Object| Some(format!("{} at {}", one.kind.name(), world.origins.of(one)?));
        match names.is_empty() {
            true => owners().find_map(by_origin).unwrap_or("default".into()),
            false => names.join("/"),
        }
    }
}

/// Cryptomatte's hash, whose bits are those of a float that is neither denormal nor infinite.
fn hash(name: &str) -> u32 {
    let bits = murmur3::murmur3_32(&mut name.as_bytes(), 0).unwrap_or_default();
    if matches!(bits >> 23 & 255, 0 | 255) { bits ^ 1 << 23 } else { bits }
}

pub(super) fn key_of(layer_name: &str) -> String {
    format!("{:08x}", hash(layer_name))[..7].into()
}

fn add<Key: PartialEq>(shares: &mut SmallVec<[(Key, f32); 1]>, key: Key, share: f32) {
    match shares.iter_mut().find(|one| one.0 == key) {
        Some(known) => known.1 += share,
        None => shares.push((key, share)),
    }
}

/// Fails unless an object or a material has the name at present.
pub fn check_matte_name(world: &World, name: &str) -> Result<()> {
    let scene = &world.scene;
    let objects =
        scene.nodes.slots.rows().map(|node| scene.object_at(node)).chain(scene.unplaced());
    let names = Vec::from_iter(objects.filter_map(|one| scene.name_of(one)));
    match names.contains(&name) {
        true => Ok(()),
        false => Err(Error::new(
            ErrorKind::Usage,
            format_args!(
                "--matte {name}: no object or material has this name; {}",
                suggest(name, names)
            ),
        )),
    }
}

impl Coverage {
    pub fn draw(renderer: &mut LayerRenderer) -> Result<Self> {
        let shot = Shot { debug_view: DebugView::Rows, ..renderer.shot };
        let count = if let Antialiasing::Samples(count) = shot.antialiasing { count } else { 1 };
        let mut pixels = vec![SmallVec::new(); shot.size.element_product() as usize];
        for sample in 0..count {
            let drawn = renderer.floats(Shot { only_sample: Some(sample), ..shot })?;
            for (shares, rows) in pixels.iter_mut().zip(drawn).filter(|(_, rows)| rows.x > 0.0) {
                add(shares, [rows.x as u32 - 1, rows.y as u32 - 1], 1.0 / count as f32);
            }
        }
        Ok(Self(pixels))
    }

    /// The share of the objects and materials with this name, and of all that hangs from them.
    pub fn matte(&self, world: &World, name: &str) -> Vec<f32> {
        let (scene, mut known) = (&world.scene, HashMap::new());
        let has_name = |rows| {
            let mut owners = MatteKind::Object
                .owners(scene, rows)
                .chain(MatteKind::Material.owners(scene, rows).take(1));
            owners.any(|one| scene.name_of(one) == Some(name))
        };
        let mut share = |&(rows, share): &Share| {
            if *known.entry(rows).or_insert_with(|| has_name(rows)) { share } else { 0.0 }
        };
        self.0
            .iter()
            .map(|shares| shares.iter().map(&mut share).sum::<f32>().clamp(0.0, 1.0))
            .collect()
    }

    pub fn cryptomatte(&self, world: &World, kind: MatteKind) -> Cryptomatte {
        let (mut manifest, mut hashes) = (BTreeMap::new(), HashMap::new());
        let mut hash_of = |rows| {
            *hashes.entry(rows).or_insert_with(|| {
                *manifest
                    .entry(kind.name(world, rows))
                    .or_insert_with_key(|name: &String| hash(name))
            })
        };
        let rank = |shares: &SmallVec<[Share; 1]>| {
            let mut ranked = SmallVec::new();
            shares.iter().for_each(|&(rows, share)| add(&mut ranked, hash_of(rows), share));
            ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
            ranked
        };
        let pixels = self.0.iter().map(rank).collect();
        Cryptomatte { manifest, pixels }
    }
}
