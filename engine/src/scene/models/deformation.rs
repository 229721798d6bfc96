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
    /// The weight of each of the mesh's morphs.
    pub weights: &'a [f32],
    /// How far its normals are smoothed.
    pub smoothing: f32,
}

impl Deformation<'_> {
    /// The skinning matrix into world space for each of the mesh's joints, if it has a skin.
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

    /// The node of the joint that has the most weight on a vertex.
    pub fn main_joint(&self, vertex: u32) -> Option<usize> {
        let (geometry, models) = (&self.mesh.geometry, &self.scene.models);
        let count = geometry.influences.len() / geometry.positions.len();
        let main = geometry.influences.get(count * vertex as usize)?;
        let (joint, _) = self.mesh.joints.get(main.joint as usize)?;
        let node = models.asset[self.model].skins[self.skin?].joints[*joint];
        self.scene.nodes.find(models.nodes[self.model][node])
    }

    /// The skinning matrices into the draw's own space.
    pub fn joints(&self) -> impl Iterator<Item = Affine3A> {
        let into_draw = self.scene.nodes.world[self.node].inverse();
        self.world_joints().map(move |joint| into_draw * joint)
    }

    /// How much the skin enlarges the mesh, which may have been bound in other units.
    pub fn skin_scale(&self) -> f32 {
        self.joints().next().map_or(1.0, |joint| scale_of(&joint))
    }

    /// The weights of the morphs, and then that of the smoothing, which the GPU applies as one more.
    pub fn all_weights(&self) -> impl Iterator<Item = f32> {
        let smoothing = (!self.mesh.smoothing.is_empty()).then_some(self.smoothing);
        self.weights.iter().copied().chain(smoothing)
    }

    pub fn is_skinned(&self) -> bool {
        self.skin.is_some()
    }

    /// The world bounds. A vertex lies between where its joints put it, so their boxes hold it.
    pub fn bounds(&self) -> Aabb {
        let reaches = self.mesh.morph_reach.iter().zip(self.weights);
        let reach = Vec3A::from(reaches.map(|(reach, weight)| reach * weight.abs()).sum::<Vec3>());
        let placed = |local: Aabb, by: Affine3A| {
            Aabb { min: local.min - reach, max: local.max + reach }.transformed(&by)
        };
        match self.skin {
            None => placed(self.mesh.bounds, self.scene.nodes.world[self.node]),
            Some(_) => {
                let joints = self.mesh.joints.iter().zip(self.world_joints());
                joints.map(|(local, by)| placed(local.1, by)).fold(Aabb::EMPTY, Aabb::union)
            }
        }
    }

    /// The positions and the normals, in the draw's own space.
    pub fn vertices(&self) -> (Vec<Vec3>, Vec<Vec3>) {
        self.mesh.posed(&self.joints().collect::<Vec<_>>(), self.weights, self.smoothing)
    }
}

impl Scene {
    /// How a draw is deformed, or none if its mesh is as it was made.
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
        // A character's rigid meshes count too, so that `simplify` can change at any time.
        let can_smooth = !mesh.smoothing.is_empty();
        let smoothing = self.materials.material[self.draw_material(draw)].simplify();
        (skin.is_some() || can_smooth || weights.iter().any(|&weight| weight != 0.0))
            .then_some(Deformation { scene: self, model, node, skin, mesh, weights, smoothing })
    }

    pub(in crate::scene) fn mark_deformed(&mut self, model: usize) {
        if !self.models.deformable[model].is_empty()
            && !std::mem::replace(&mut self.models.deformed[model], true)
        {
            self.deformed.push(ModelId(self.models.slots.key(model)));
        }
    }

    /// Comes once every bone has been placed.
    pub(in crate::scene) fn bound_deformed(&mut self) {
        while let Some(id) = self.deformed.pop() {
            let Some(model) = self.models.find(id) else { continue };
            self.models.deformed[model] = false;
            for index in 0..self.models.deformable[model].len() {
                if let Some(node) = self.nodes.find(self.models.deformable[model][index]) {
                    self.place_draws(node);
                }
            }
        }
    }
}
