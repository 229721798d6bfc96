//! What PMD and PMX files both hold, with the file's own indices.

use glam::{Vec2, Vec3, Vec4};

use crate::asset::model::mmd_material::MmdMaterial;
use crate::asset::model::mmd_rig::{Body, Joint, MorphEffect, Step};
use crate::asset::{SkinningMode, SphereMode};
use crate::diagnostic::{Result, ensure};

/// Each mesh is given every morph, so these two bound the work.
const MAX_MATERIALS: usize = 4096;
const MAX_MORPHS: usize = 16_384;
/// The number of bones that the `skin` pass can tell apart.
const MAX_BONES: usize = 65_535;
const MAX_BODIES: usize = 4096;

#[derive(Default)]
pub struct Document {
    pub format: String,
    pub title: String,
    pub comment: String,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub materials: Vec<Material>,
    pub bones: Vec<Bone>,
    /// Each with whether it comes after physics, and its layer.
    pub steps: Vec<((bool, i32), Step)>,
    pub morphs: Vec<Morph>,
    pub bodies: Vec<Body>,
    pub joints: Vec<Joint>,
}

#[derive(Clone, Default)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    /// The first extra UV.
    pub extra: Vec4,
    pub bones: [(Option<usize>, f32); 4],
    pub bend: SkinningMode,
    pub edge: f32,
}

pub enum Toon {
    None,
    /// One of MMD's shared toon textures, numbered from 0 to 9.
    Shared(usize),
    File(String),
}

pub struct Material {
    pub name: String,
    pub paint: MmdMaterial,
    pub is_two_sided: bool,
    pub casts_shadows: bool,
    pub receives_shadows: bool,
    pub has_edge: bool,
    pub has_vertex_colors: bool,
    pub texture: Option<String>,
    pub sphere: Option<(String, SphereMode)>,
    pub toon: Toon,
    pub index_count: usize,
}

pub struct Bone {
    pub name: String,
    /// The bone's position in the model's space.
    pub position: Vec3,
    pub parent: Option<usize>,
    pub fixed_axis: Option<Vec3>,
}

#[derive(Default)]
pub struct Morph {
    pub name: String,
    pub vertices: Vec<(u32, Vec3)>,
    /// The offsets of both UV sets, by vertex.
    pub uvs: Vec<(u32, Vec4)>,
    pub effects: Vec<MorphEffect>,
}

fn check(
    (owner, record): (&str, usize),
    (what, count): (&str, usize),
    indices: impl IntoIterator<Item = usize>,
) -> Result<()> {
    let past = indices.into_iter().find(|&index| index >= count);
    ensure!(
        past.is_none(),
        "{owner} {record}: it names {what} {}, but the {what} count is {count}; mend it in an editor",
        past.unwrap_or_default()
    );
    Ok(())
}

impl Document {
    /// After this, every index may be followed.
    pub fn check(&mut self) -> Result<()> {
        let (vertices, bones) = (("vertex", self.vertices.len()), ("bone", self.bones.len()));
        let (materials, morphs) =
            (("material", self.materials.len()), ("morph", self.morphs.len()));
        let bodies = ("rigid body", self.bodies.len());
        for ((what, count), max) in [
            (materials, MAX_MATERIALS),
            (morphs, MAX_MORPHS),
            (bones, MAX_BONES),
            (bodies, MAX_BODIES),
            (("joint", self.joints.len()), 4 * MAX_BODIES),
        ] {
            ensure!(count <= max, "{what} count: it is {count}, and may be {max}; merge some");
        }
        for (record, vertex) in self.vertices.iter().enumerate() {
            // Editors leave anything beside a weight of 0, and a prop may have no bones at all.
            let used = vertex.bones.iter().filter(|one| one.1 > 0.0 && bones.1 > 0);
            check(("vertex", record), bones, used.filter_map(|one| one.0))?;
        }
        for (record, &index) in self.indices.iter().enumerate() {
            check(("index", record), vertices, [index as usize])?;
        }
        let mut left = self.indices.len();
        for (record, Material { index_count, .. }) in self.materials.iter().enumerate() {
            ensure!(
                *index_count <= left && index_count % 3 == 0,
                "material {record}: it takes {index_count} indices, which are not whole triangles \
                 among the {left} that are left; export it again"
            );
            left -= index_count;
        }
        for (record, bone) in self.bones.iter().enumerate() {
            check(("bone", record), bones, bone.parent)?;
        }
        for (_, step) in &mut self.steps {
            check(("bone", step.node()), bones, step.nodes_mut().into_iter().map(|node| *node))?;
        }
        for (record, morph) in self.morphs.iter().enumerate() {
            let moved =
                morph.vertices.iter().map(|one| one.0).chain(morph.uvs.iter().map(|one| one.0));
            check(("morph", record), vertices, moved.map(|vertex| vertex as usize))?;
            for effect in &morph.effects {
                let (table, index) = match *effect {
                    MorphEffect::Morph(morph, _) | MorphEffect::Choice(morph, _) => {
                        (morphs, Some(morph))
                    }
                    MorphEffect::Node(node, ..) => (bones, Some(node)),
                    MorphEffect::MmdMaterial { material, .. } => (materials, material),
                };
                check(("morph", record), table, index)?;
            }
        }
        for (record, body) in self.bodies.iter().enumerate() {
            check(("rigid body", record), bones, body.node)?;
        }
        for (record, joint) in self.joints.iter().enumerate() {
            check(("joint", record), bodies, joint.bodies.into_iter().flatten())?;
        }
        Ok(())
    }
}
