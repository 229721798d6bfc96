//! What an MMD model has beyond nodes and clips.

use glam::{Quat, Vec3};

use super::mmd_material::MmdMaterial;

#[derive(Clone, Default)]
pub struct MmdRig {
    /// Each with its morph.
    pub effects: Vec<(usize, MorphEffect)>,
    /// Each material as MMD describes it, or none unless a morph changes one.
    pub paints: Vec<MmdMaterial>,
    /// The nodes that turn only about one axis.
    pub fixed_axes: Vec<(usize, Vec3)>,
    /// Before physics, and after it.
    pub steps: [Vec<Step>; 2],
    pub bodies: Vec<Body>,
    pub joints: Vec<Joint>,
}

/// What a morph does besides moving vertices, at a weight of 1.
#[derive(Clone)]
pub enum MorphEffect {
    /// Adds to another's weight.
    Morph(usize, f32),
    /// Drives another morph, but the weight only chooses one of the morph's choices.
    Choice(usize, f32),
    Node(usize, Vec3, Quat),
    /// Changes one material, or else all of them.
    MmdMaterial {
        material: Option<usize>,
        adds: bool,
        by: Box<MmdMaterial>,
    },
}

#[derive(Clone)]
pub enum Step {
    /// Takes on these shares of another node's rotation, and of its way from rest.
    Append {
        node: usize,
        source: usize,
        turn: f32,
        travel: f32,
    },
    Reach(Chain),
}

/// An IK chain, whose links turn to bring `tip` to `goal`.
#[derive(Clone)]
pub struct Chain {
    pub goal: usize,
    pub tip: usize,
    /// The most rounds, and the most radians by which a link turns in each.
    pub turns: u32,
    pub stride: f32,
    pub links: Vec<Link>,
}

#[derive(Clone)]
pub struct Link {
    pub node: usize,
    /// The least and the most radians about each axis.
    pub limits: Option<[Vec3; 2]>,
}

#[derive(Clone)]
pub enum ColliderShape {
    Ball(f32),
    /// Half its sides.
    Box(Vec3),
    Capsule {
        radius: f32,
        length: f32,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Drive {
    /// The node moves the body.
    Follows,
    /// The body moves its node.
    Free,
    /// The body only turns its node.
    Swings,
}

#[derive(Clone)]
pub struct Body {
    pub node: Option<usize>,
    /// A bit, and those of the groups that it collides with.
    pub group: u16,
    pub meets: u16,
    pub solid: ColliderShape,
    /// The position and the rotation at rest, in the model's space.
    pub place: (Vec3, Quat),
    pub mass: f32,
    /// The shares of its speed and of its spin that it loses in a second.
    pub drags: [f32; 2],
    pub bounce: f32,
    pub friction: f32,
    pub drive: Drive,
}

#[derive(Clone)]
pub struct Joint {
    pub bodies: [Option<usize>; 2],
    pub place: (Vec3, Quat),
    /// Along its axes, and about them. An axis whose least is above its most is free.
    pub limits: [[Vec3; 2]; 2],
    pub springs: [Vec3; 2],
}

impl Step {
    /// The one whose record holds it.
    pub fn node(&self) -> usize {
        match *self {
            Self::Append { node, .. } | Self::Reach(Chain { goal: node, .. }) => node,
        }
    }

    pub fn nodes_mut(&mut self) -> Vec<&mut usize> {
        match self {
            Self::Append { node, source, .. } => vec![node, source],
            Self::Reach(Chain { goal, tip, links, .. }) => {
                links.iter_mut().map(|link| &mut link.node).chain([goal, tip]).collect()
            }
        }
    }
}

impl MmdRig {
    pub fn is_empty(&self) -> bool {
        self.effects.is_empty()
            && self.fixed_axes.is_empty()
            && self.steps.iter().all(Vec::is_empty)
            && self.bodies.is_empty()
    }

    pub fn chains(&self) -> impl Iterator<Item = &Chain> {
        let steps = self.steps.iter().flatten();
        steps.filter_map(|step| if let Step::Reach(chain) = step { Some(chain) } else { None })
    }
}
