//! Draws that a skin or morphs reshape, and the bounds that follow their pose.

use glam::{Affine3A, Vec3, Vec3A};

use super::ModelId;
use crate::animation::rig::springs::scale_of;
use crate::asset::Mesh;
use crate::bounds::Aabb;
use crate::scene::Scene;

/// How one draw is reshaped at present.
pub struct Deformation<'a> {
    scene: &'a Scene,
    model: usize,
    node: usize,
    skin: Option<usize>,
    pub mesh: &'a Mesh,
    /// For each of the mesh's morphs.
    pub weights: &'a [f32],
}

impl Deformation<'_> {
    /// Into the world, for each of the mesh's joints. None without a skin.
    fn world_joints(&self) -> impl Iterator<Item = Affine3A> {
        let (nodes, models) = (&self.scene.nodes, &self.scene.models);
        let skin = self.skin.map(|skin| &models.asset[self.model].skins[skin]);
        self.mesh.joints.iter().filter_map(move |&(joint, _)| {
            // What hung from a destroyed bone stays where it was bound.
            let bone = nodes.find(models.nodes[self.model][skin?.joints[joint]]);
            Some(bone.map_or(nodes.world[self.node], |bone| {
                nodes.world[bone]
                    * skin.map_or(Affine3A::IDENTITY, |skin| skin.inverse_binds[joint])
            }))
        })
    }

    /// The same, into the draw's own space.
    pub fn joints(&self) -> impl Iterator<Item = Affine3A> {
        let into_draw = self.scene.nodes.world[self.node].inverse();
        self.world_joints().map(move |joint| into_draw * joint)
    }

    /// How much the skin enlarges the mesh, which may have been bound in other units.
    pub fn skin_scale(&self) -> f32 {
        self.joints().next().map_or(1.0, |joint| scale_of(&joint))
    }

    pub fn is_skinned(&self) -> bool {
        self.skin.is_some()
    }

    /// In the world. A vertex lies between where its joints put it, so their boxes hold it.
    pub fn bounds(&self) -> Aabb {
        let reaches = self.mesh.morph_reach.iter().zip(self.weights);
        let reach = Vec3A::from(reaches.map(|(reach, weight)| reach * weight.abs()).sum::<Vec3>());
        let placed = |own: Aabb, by: Affine3A| {
            Aabb { min: own.min - reach, max: own.max + reach }.transformed(&by)
        };
        match self.skin {
            None => placed(self.mesh.bounds, self.scene.nodes.world[self.node]),
            Some(_) => {
                let joints = self.mesh.joints.iter().zip(self.world_joints());
                joints.map(|(own, by)| placed(own.1, by)).fold(Aabb::EMPTY, Aabb::union)
            }
        }
    }

    /// The positions and the normals, in the draw's own space.
    pub fn vertices(&self) -> (Vec<Vec3>, Vec<Vec3>) {
        self.mesh.posed(&self.joints().collect::<Vec<_>>(), self.weights)
    }
}

impl Scene {
    /// None for a draw whose mesh is just as it was made.
    pub fn deformation(&self, draw: usize) -> Option<Deformation<'_>> {
        let node = self.draws.node[draw] as usize;
        let model = self.models.find(self.nodes.owner[node])?;
        let (source, mesh) = (
            &self.models.asset[model].nodes[self.nodes.part[node] as usize],
            self.draws.mesh[draw].as_deref()?,
        );
        let weights =
            &self.models.pose[model].morphs[source.first_morph..][..mesh.morph_reach.len()];
        let skin = source.skin.filter(|_| !mesh.joints.is_empty());
        (skin.is_some() || weights.iter().any(|&weight| weight != 0.0)).then_some(Deformation {
            scene: self,
            model,
            node,
            skin,
            mesh,
            weights,
        })
    }

    pub(in crate::scene) fn mark_reshaped(&mut self, model: usize) {
        if !self.models.deformable[model].is_empty()
            && !std::mem::replace(&mut self.models.reshaped[model], true)
        {
            self.reshaped.push(ModelId(self.models.slots.key(model)));
        }
    }

    /// Comes once every bone has been placed.
    pub(in crate::scene) fn bound_reshaped(&mut self) {
        while let Some(id) = self.reshaped.pop() {
            let Some(model) = self.models.find(id) else { continue };
            self.models.reshaped[model] = false;
            for index in 0..self.models.deformable[model].len() {
                if let Some(node) = self.nodes.find(self.models.deformable[model][index]) {
                    self.place_draws(node);
                }
            }
        }
    }
}
