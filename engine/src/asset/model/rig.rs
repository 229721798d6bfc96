//! What an avatar has beyond nodes and clips. Indices are into its model's lists.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec4};

use super::clip::MaterialProperty;
use super::mmd_rig::{Drive, MmdRig};

/// Nodes by VRM 1.0's names for bones.
pub type Bones = BTreeMap<String, usize>;

#[derive(Clone, Default)]
pub struct Rig {
    /// Nodes by VRM 1.0's names for bones, such as `leftUpperArm`. Empty for other creatures.
    pub humanoid: Bones,
    pub expressions: Vec<Expression>,
    pub look_at: Option<LookAt>,
    /// Each comes after any that drives its source.
    pub constraints: Vec<Constraint>,
    /// The springs by ascending node. A node has one at most.
    pub springs: Vec<Spring>,
    pub colliders: Vec<Collider>,
    pub mmd: MmdRig,
}

impl Rig {
    /// Whether there is nothing for it to do once clips have been played.
    pub fn is_empty(&self) -> bool {
        self.expressions.is_empty()
            && self.look_at.is_none()
            && self.constraints.is_empty()
            && self.springs.is_empty()
            && self.mmd.is_empty()
    }

    pub fn has_physics(&self) -> bool {
        !self.springs.is_empty() || self.mmd.bodies.iter().any(|body| body.drive != Drive::Follows)
    }
}

#[derive(Clone, Default)]
pub struct Expression {
    /// A preset has VRM 1.0's name, such as `happy`, `aa` or `blinkLeft`.
    pub name: String,
    pub is_binary: bool,
    /// Each morph, and its weight at the expression's full strength.
    pub morphs: Vec<(usize, f32)>,
    pub materials: Vec<(usize, MaterialChange)>,
    pub overrides_mouth: Override,
    pub overrides_blink: Override,
    pub overrides_look: Override,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Override {
    #[default]
    None,
    Block,
    Blend,
}

/// What an expression at full strength sets. Colours are linear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MaterialChange {
    /// The base colour, with opacity in w.
    Color(Vec4),
    Emission(Vec3),
    Shade(Vec3),
    Matcap(Vec3),
    Rim(Vec3),
    Highlight(Vec3),
    Hull(Vec3),
    /// Only for a material that has a hull.
    HullWidth(f32),
    Placement {
        scale: Vec2,
        offset: Vec2,
    },
    /// A clip's value for one property.
    Keyed(MaterialProperty, Vec4),
}

#[derive(Clone, Copy)]
pub struct LookAt {
    /// The eyes' bones turn; or else the `look...` expressions move them.
    pub turns_bones: bool,
    /// The offset from the head bone to between the eyes, in the head's space.
    pub offset: Vec3,
    /// The range of the eye that turns towards the nose.
    pub inner: GazeRange,
    /// The range of the other eye, and of expressions.
    pub outer: GazeRange,
    pub down: GazeRange,
    pub up: GazeRange,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GazeRange {
    /// The degrees of gaze at which the eye stops. Above 0.
    pub input: f32,
    /// The eye's angle in degrees at that input, or its expression's weight.
    pub output: f32,
}

#[derive(Clone)]
pub struct Constraint {
    pub node: usize,
    pub source: usize,
    pub kind: ConstraintKind,
    pub weight: f32,
}

/// Axes are unit vectors in the node's own space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ConstraintKind {
    Roll(Vec3),
    Aim(Vec3),
    Rotation,
}

/// One bone of a swinging chain.
#[derive(Clone)]
pub struct Spring {
    pub node: usize,
    /// The spring's far end at rest, in the node's own space. It is never zero.
    pub tail: Vec3,
    pub radius: f32,
    pub stiffness: f32,
    /// Gravity in world space: its direction times its power.
    pub gravity: Vec3,
    pub drag: f32,
    /// The node whose motion causes no swing.
    pub center: Option<usize>,
    pub colliders: std::sync::Arc<[usize]>,
}

#[derive(Clone)]
pub struct Collider {
    pub node: usize,
    /// In the node's space.
    pub shape: SpringColliderShape,
}

#[derive(Clone, Copy)]
pub enum SpringColliderShape {
    /// A sphere's ends are the same. With `keeps_inside`, springs cannot leave it.
    Capsule { ends: [Vec3; 2], radius: f32, keeps_inside: bool },
    /// Springs stay on the side that the normal points to.
    Plane { point: Vec3, normal: Vec3 },
}
