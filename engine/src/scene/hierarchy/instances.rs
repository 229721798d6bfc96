//! Objects that are drawn many times over, in one draw.

use glam::{Affine3A, Vec3};

use super::nodes::row;
use crate::bounds::Aabb;
use crate::diagnostic::{Result, ensure, fault};
use crate::scene::schema::Value;
use crate::scene::{BufferId, Scene, Storage};
use crate::shader::{Record, Scalar};

const DEFAULT_INSTANCE_REACH: f32 = 100.0;

/// The members of a record that place a copy, with the numbers of components that each may have.
pub const INSTANCE_MEMBERS: [(&str, &[usize], &str); 4] = [
    ("position", &[3, 4], "a vec3"),
    ("rotation", &[3, 4], "a vec3 of degrees or a vec4 quaternion"),
    ("scale", &[1, 3], "a float or a vec3"),
    ("color", &[3, 4], "a vec3 or a vec4"),
];

/// The fields of a node that has been given copies.
#[derive(Clone)]
pub struct InstanceFields {
    /// Nil, a count or an array.
    pub source: Value,
    pub reach: f32,
}

impl Default for InstanceFields {
    fn default() -> Self {
        Self { source: Value::Nil, reach: DEFAULT_INSTANCE_REACH }
    }
}

/// The copies of one draw.
pub struct Copies<'a> {
    /// The node in whose space the records place them.
    pub root: usize,
    pub count: u32,
    pub records: Option<(BufferId, &'a Record)>,
}

impl Scene {
    /// None unless the draw is instanced. An array that was destroyed leaves no copies.
    pub fn copies(&self, draw: usize) -> Option<Copies<'_>> {
        let root = row(self.nodes.instanced_by[self.draws.node[draw] as usize])?;
        let (count, records) = match self.nodes.instances[root].as_ref()?.source {
            Value::Number(count) => (count as u32, None),
            Value::Object(buffer) => {
                match self.buffers.find(BufferId(buffer.key)).map(|row| &self.buffers.storage[row])
                {
                    Some(Storage::Array { record, count }) => {
                        (*count, Some((BufferId(buffer.key), &**record)))
                    }
                    _ => (0, None),
                }
            }
            _ => return None,
        };
        Some(Copies { root, count, records })
    }

    /// The arrays that objects take their copies from.
    pub fn instance_arrays(&self) -> impl Iterator<Item = BufferId> {
        self.nodes.instances.iter().flatten().filter_map(|fields| match fields.source {
            Value::Object(buffer) if self.exists(buffer) => Some(BufferId(buffer.key)),
            _ => None,
        })
    }

    /// The transform from the world into the space of the copies' root.
    fn world_to_root(&self, copies: &Copies) -> Affine3A {
        self.nodes.world[copies.root].inverse()
    }

    /// The bounds around all the copies of a mesh that has these bounds by itself.
    pub(super) fn bounds_of_copies(&self, copies: &Copies, bounds: Aabb) -> Aabb {
        if copies.count == 0 {
            return Aabb::EMPTY;
        }
        let corners = bounds.transformed(&self.world_to_root(copies)).corners();
        let radius = corners.map(Vec3::length).into_iter().fold(0.0, f32::max);
        let known = copies.records.filter(|records| !self.is_written(records.0));
        let known = known.and_then(|(buffer, record)| {
            Some(self.buffers.contents[buffer.row()].as_ref()?.spread(record))
        });
        let reach = self.nodes.instances[copies.root].as_ref().map_or(0.0, |fields| fields.reach);
        let (positions, scale) = known.unwrap_or((Aabb::around([Vec3::ZERO]).grown(reach), 1.0));
        positions.grown(radius * scale).transformed(&self.nodes.world[copies.root])
    }

    /// Checks a value for `instances`.
    pub(in crate::scene) fn check_instances(&self, value: &Value) -> Result<()> {
        let Value::Object(buffer) = value else { return Ok(()) };
        let record = self.buffers.storage[buffer.key.row()].record().ok_or_else(|| {
            fault!("'instances' takes an array, and this buffer is an image; give it a 'count' or 'data'")
        })?;
        for (name, components, expected) in INSTANCE_MEMBERS {
            if let Some(ty) = record.member(name).map(|member| member.ty) {
                ensure!(
                    ty.scalar == Scalar::Float && components.contains(&ty.components),
                    "an instance's '{name}' must be {expected}, not a {}; change the array's 'format'",
                    ty.name()
                );
            }
        }
        Ok(())
    }
}
