//! Swinging bones, and the shapes that they bounce off.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Affine3A, Vec3};
use serde_json::Value;

use super::{Flavor, Reader, old_vector, vector};
use crate::asset::formats::gltf::fields::Fields;
use crate::asset::model::rig::{Collider, Spring, SpringColliderShape};
use crate::asset::{ModelNode, rest_pose};
use crate::diagnostic::{Result, ensure};

/// The length in metres that VRM 0.x gives the last bone of a chain.
const LAST_BONE: f32 = 0.07;
/// Every bone of a chain meets each of the chain's colliders at every step.
const MAX_COLLIDERS: usize = 4096;

pub fn read(reader: &Reader, nodes: &[ModelNode]) -> Result<(Vec<Spring>, Vec<Collider>)> {
    let mut ends: Vec<usize> = (1..=nodes.len()).collect();
    for (index, node) in nodes.iter().enumerate().rev() {
        if let Some(parent) = node.parent {
            ends[parent] = ends[parent].max(ends[index]);
        }
    }
    let mut chains = Chains {
        reader,
        nodes,
        ends,
        world: rest_pose(nodes),
        springs: BTreeMap::new(),
        colliders: Vec::new(),
        groups: Vec::new(),
    };
    let document = &reader.source.document;
    match Flavor::of(document) {
        Flavor::OldAvatar => {
            chains.read_old(&document["extensions"]["VRM"]["secondaryAnimation"])?
        }
        _ => chains.read(&document["extensions"]["VRMC_springBone"])?,
    }
    Ok((chains.springs.into_values().collect(), chains.colliders))
}

struct Chains<'a> {
    reader: &'a Reader<'a>,
    nodes: &'a [ModelNode],
    /// For each node, the first after it that is not its descendant.
    ends: Vec<usize>,
    world: Vec<Affine3A>,
    springs: BTreeMap<usize, Spring>,
    colliders: Vec<Collider>,
    groups: Vec<BTreeSet<usize>>,
}

impl Chains<'_> {
    fn read(&mut self, described: &Value) -> Result<()> {
        let mut places = Vec::new();
        for collider in described["colliders"].items() {
            // Beside an extended shape, the plain one is a stand-in for older readers.
            let extended = collider["extensions"]["VRMC_springBone_extended_collider"].get("shape");
            let shape = collider_shape(extended.unwrap_or(&collider["shape"]));
            places.push(self.add_collider(&collider["node"], shape)?);
        }
        for group in described["colliderGroups"].items() {
            let find = |index: usize| *places.get(index)?;
            let member = |index| self.reader.source.follow(index, "a spring", "a collider", find);
            self.groups.push(group["colliders"].items().iter().filter_map(member).collect());
        }
        for chain in described["springs"].items() {
            let colliders = self.colliders_of(chain);
            let center = self.reader.node(&chain["center"], "a spring");
            let joint =
                |joint| Some((self.reader.node(Value::get(joint, "node")?, "a spring")?, joint));
            let joints: Vec<(usize, &Value)> =
                chain["joints"].items().iter().filter_map(joint).collect();
            for (&(node, joint), &(tail, _)) in joints.iter().zip(joints.iter().skip(1)) {
                if !(node + 1..self.ends[node]).contains(&tail) {
                    self.reader.source.warn("a spring's joint is not below the one before it");
                    continue;
                }
                let direction = joint["gravityDir"].numbers().map_or(Vec3::NEG_Y, Vec3::from);
                let settings = settings(joint, "stiffness", direction, center, colliders.clone());
                self.add_spring(node, self.world[tail].translation.into(), &settings);
            }
        }
        Ok(())
    }

    /// Every node under a chain's root swings, towards its first child.
    fn read_old(&mut self, described: &Value) -> Result<()> {
        for group in described["colliderGroups"].items() {
            let mut members = BTreeSet::new();
            for sphere in group["colliders"].items() {
                let shape = capsule([old_vector(&sphere["offset"]); 2], sphere);
                members.extend(self.add_collider(&group["node"], shape)?);
            }
            self.groups.push(members);
        }
        let mut taken = vec![false; self.nodes.len()];
        for chain in described["boneGroups"].items() {
            // Gravity is in the world, which the model's half turn does not move.
            let direction = chain.get("gravityDir").map_or(Vec3::NEG_Y, old_vector);
            let direction = direction * Vec3::new(-1.0, 1.0, -1.0);
            let center = self.reader.node(&chain["center"], "a spring");
            let settings =
                settings(chain, "stiffiness", direction, center, self.colliders_of(chain));
            for root in chain["bones"].items() {
                let Some(root) = self.reader.node(root, "a spring") else { continue };
                let mut node = root;
                while node < self.ends[root] {
                    if std::mem::replace(&mut taken[node], true) {
                        node = self.ends[node];
                    } else {
                        self.add_spring(node, self.old_tail(node), &settings);
                        node += 1;
                    }
                }
            }
        }
        Ok(())
    }

    fn old_tail(&self, node: usize) -> Vec3 {
        let place = |node: usize| Vec3::from(self.world[node].translation);
        if self.ends[node] > node + 1 {
            return place(node + 1);
        }
        let parent = self.nodes[node].parent.map_or(Vec3::ZERO, place);
        place(node) + (place(node) - parent).normalize_or_zero() * LAST_BONE
    }

    /// A bone of no length has no direction to swing, and stays as it is.
    fn add_spring(&mut self, node: usize, world_tail: Vec3, settings: &Spring) {
        let reach = world_tail - Vec3::from(self.world[node].translation);
        let tail = self.world[node].inverse().transform_vector3(reach);
        if reach.length() > 1e-6 && tail.try_normalize().is_some() {
            self.springs.entry(node).or_insert(Spring { node, tail, ..settings.clone() });
        }
    }

    fn add_collider(&mut self, node: &Value, shape: SpringColliderShape) -> Result<Option<usize>> {
        ensure!(
            self.colliders.len() < MAX_COLLIDERS,
            "its springs have more than {MAX_COLLIDERS} colliders; export it with fewer"
        );
        Ok(self.reader.node(node, "a collider").map(|node| {
            self.colliders.push(Collider { node, shape });
            self.colliders.len() - 1
        }))
    }

    fn colliders_of(&self, chain: &Value) -> Arc<[usize]> {
        let exists = |index: usize| (index < self.groups.len()).then_some(index);
        let group =
            |index| self.reader.source.follow(index, "a spring", "a collider group", exists);
        let groups: BTreeSet<usize> =
            chain["colliderGroups"].items().iter().filter_map(group).collect();
        let members: BTreeSet<&usize> = groups.iter().flat_map(|&at| &self.groups[at]).collect();
        members.into_iter().copied().collect()
    }
}

fn capsule(ends: [Vec3; 2], described: &Value) -> SpringColliderShape {
    let radius = described["radius"].number_or(0.0).max(0.0);
    SpringColliderShape::Capsule { ends, radius, keeps_inside: described["inside"].is_true() }
}

fn collider_shape(described: &Value) -> SpringColliderShape {
    match (described.get("plane"), described.get("capsule"), &described["sphere"]) {
        (Some(plane), ..) => SpringColliderShape::Plane {
            point: vector(&plane["offset"]),
            normal: vector(&plane["normal"]).normalize_or(Vec3::Z),
        },
        (_, Some(shape), _) => capsule([vector(&shape["offset"]), vector(&shape["tail"])], shape),
        (.., sphere) => capsule([vector(&sphere["offset"]); 2], sphere),
    }
}

/// All of a spring but its node and tail. The two versions spell `stiffness` differently.
fn settings(
    described: &Value,
    stiffness: &str,
    gravity_direction: Vec3,
    center: Option<usize>,
    colliders: Arc<[usize]>,
) -> Spring {
    Spring {
        node: 0,
        tail: Vec3::ZERO,
        radius: described["hitRadius"].number_or(0.0).max(0.0),
        stiffness: described[stiffness].number_or(1.0).max(0.0),
        gravity: gravity_direction * described["gravityPower"].number_or(0.0),
        drag: described["dragForce"].share_or(0.5),
        center,
        colliders,
    }
}
