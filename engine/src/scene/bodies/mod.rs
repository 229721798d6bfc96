//! Objects that collide, in a rapier world that exists only once a script has asked for a body.
//!
//! The nodes are the truth. A body whose nodes have been placed again is compared with them before
//! the next step or query, and a step writes the dynamic bodies' poses back.

mod character;
mod colliders;
mod placement;
mod queries;
mod step;
mod sync;
mod walk;

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use rapier3d::prelude as rapier;

use self::character::Foothold;
use self::colliders::{Part, ShapeCache};
use self::placement::Placement;
pub use self::queries::{Cast, CastHit};
use super::{Object, Scene};

/// In metres. Beyond this, single precision cannot keep two bodies apart.
pub const FURTHEST: f32 = 1e6;
/// A body that the script moves further in one step has been put there, and takes nothing along.
const LONGEST_STRIDE: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyKind {
    Static,
    Dynamic,
    Character,
}

/// A node's fields that shape its body. Changing one makes the body again.
#[derive(Clone, Copy, PartialEq)]
pub struct BodyFields {
    pub kind: Option<BodyKind>,
    pub mass: Option<f32>,
    pub friction: f32,
    pub bounce: f32,
    pub radius: Option<f32>,
    pub height: Option<f32>,
}

#[derive(Clone, Copy)]
pub struct BodyState {
    pub fields: BodyFields,
    pub step_height: f32,
    /// In degrees.
    pub max_slope: f32,
    pub velocity: Vec3,
    /// In degrees a second.
    pub angular_velocity: Vec3,
}

impl Default for BodyState {
    fn default() -> Self {
        Self {
            fields: BodyFields {
                kind: None,
                mass: None,
                friction: 0.5,
                bounce: 0.0,
                radius: None,
                height: None,
            },
            step_height: 0.3,
            max_slope: 45.0,
            velocity: Vec3::ZERO,
            angular_velocity: Vec3::ZERO,
        }
    }
}

impl BodyFields {
    fn mass(&self) -> f32 {
        self.mass.unwrap_or(if self.kind == Some(BodyKind::Character) { 70.0 } else { 10.0 })
    }
}

/// A body in rapier's world, with what it was made from.
struct Body {
    handle: rapier::RigidBodyHandle,
    fields: BodyFields,
    /// Its node's place in the world, as rapier last had it.
    placement: Placement,
    /// One for each of the rigid body's colliders, in their order. A character has none.
    parts: Vec<Part>,
    /// Where the last step left a body that the script has moved since.
    moved_from: Option<rapier::Pose>,
    foothold: Option<Foothold>,
}

#[derive(Default)]
struct Simulation {
    world: rapier::PhysicsWorld,
    /// By node. Every collection here is ordered, so that a run repeats exactly.
    bodies: BTreeMap<usize, Body>,
    shapes: ShapeCache,
}

#[derive(Default)]
pub struct Bodies {
    /// By node, for those that have been given any of a body's fields.
    states: BTreeMap<usize, BodyState>,
    /// The nodes whose bodies may no longer match them.
    stale: BTreeSet<usize>,
    was_used: bool,
    simulation: Option<Box<Simulation>>,
    /// The objects that were too large to get a body, until the script has been told.
    pub too_large: Vec<Object>,
}

impl Bodies {
    pub fn state(&self, node: usize) -> BodyState {
        self.states.get(&node).copied().unwrap_or_default()
    }

    pub fn kind(&self, node: usize) -> Option<BodyKind> {
        self.states.get(&node)?.fields.kind
    }

    pub fn was_never_used(&self) -> bool {
        !self.was_used
    }

    pub(super) fn remove(&mut self, node: usize) {
        if self.states.remove(&node).is_some() {
            self.simulation.iter_mut().for_each(|simulation| simulation.remove(node));
        }
    }
}

impl Simulation {
    fn remove(&mut self, node: usize) {
        if let Some(body) = self.bodies.remove(&node) {
            self.world.remove_body(body.handle);
        }
    }
}

impl Scene {
    pub(super) fn edit_body(&mut self, node: usize, edit: impl FnOnce(&mut BodyState)) {
        // A child with a body of its own is no part of its parent's.
        self.nodes.parent(node).into_iter().for_each(|parent| self.mark_body_stale(parent));
        edit(self.bodies.states.entry(node).or_default());
        self.bodies.was_used |= self.bodies.kind(node).is_some();
        self.bodies.stale.insert(node);
    }

    /// Notes a change to the body that a node is part of, if any.
    #[inline]
    pub(super) fn mark_body_stale(&mut self, node: usize) {
        if self.bodies.was_used {
            let owner = self.nodes.ancestors(node).find(|&one| self.bodies.kind(one).is_some());
            self.bodies.stale.extend(owner);
        }
    }
}

/// Rapier has another version of glam.
fn to_rapier(vector: Vec3) -> rapier::Vector {
    vector.to_array().into()
}

fn from_rapier(vector: rapier::Vector) -> Vec3 {
    vector.to_array().into()
}
