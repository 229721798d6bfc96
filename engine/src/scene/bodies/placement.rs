//! A transform in the two parts that physics needs: a rigid pose, and a stretch that shapes take on.

use glam::{Mat3, Quat, Vec3};
use rapier3d::prelude as rapier;

use super::{FURTHEST, to_rapier};
use crate::asset::Transform;
use crate::scene::Scene;

#[derive(Clone, Copy, PartialEq)]
pub struct Placement {
    pub position: Vec3,
    pub rotation: Quat,
    /// The scale, with any mirroring and shear. It applies first.
    pub stretch: Mat3,
}

impl Placement {
    pub const IDENTITY: Self =
        Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, stretch: Mat3::IDENTITY };

    /// The placement of a child. An even stretch passes down without rounding, so that turning an
    /// object never seems to change its shape.
    pub fn child(self, local: Transform) -> Self {
        let is_even = self.stretch == Mat3::from_diagonal(Vec3::splat(self.stretch.x_axis.x));
        let turn = Mat3::from_quat(local.rotation);
        let inherited = if is_even { self.stretch } else { turn.transpose() * self.stretch * turn };
        Self {
            position: self.position + self.rotation * (self.stretch * local.position),
            rotation: (self.rotation * local.rotation).normalize(),
            stretch: inherited * Mat3::from_diagonal(local.scale),
        }
    }

    /// The same in the space of its own pose.
    pub fn unposed(self) -> Self {
        Self { stretch: self.stretch, ..Self::IDENTITY }
    }

    pub fn pose(self) -> rapier::Pose {
        let rotation = rapier::Rotation::from_array(self.rotation.into());
        rapier::Pose::from_parts(to_rapier(self.position), rotation)
    }

    pub fn is_in_range(self) -> bool {
        self.position.length() <= FURTHEST && self.rotation.is_finite()
    }
}

impl Scene {
    pub(super) fn placement(&self, node: Option<usize>) -> Placement {
        let chain: smallvec::SmallVec<[usize; 8]> =
            node.into_iter().flat_map(|node| self.nodes.ancestors(node)).collect();
        let child = |parent: Placement, node| parent.child(self.nodes.transform(node));
        chain.into_iter().rev().fold(Placement::IDENTITY, child)
    }
}
