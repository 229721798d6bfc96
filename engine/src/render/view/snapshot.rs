//! Where everything was in a frame, for the motion vectors of the next.

use foldhash::HashMap;
use glam::{Affine3A, Mat4, Vec4};

use crate::handle::Key;
use crate::scene::{Deformation, Scene, Viewpoint};

/// One draw's place.
#[derive(Clone, Copy)]
pub struct Placement {
    pub transform: Affine3A,
    /// The transform of the node that its copies are placed in.
    pub root: Affine3A,
}

impl Placement {
    pub fn of(scene: &Scene, draw: usize) -> Self {
        let root =
            scene.copies(draw).map_or(Affine3A::IDENTITY, |copies| scene.nodes.world[copies.root]);
        Self { transform: scene.draw_transform(draw), root }
    }
}

#[derive(Default)]
pub struct Snapshot {
    /// None if no frame was recorded.
    pub time: Option<f64>,
    cameras: Vec<Viewpoint>,
    placements: HashMap<Key, Placement>,
    /// The pose of each deformed draw, with its mesh's id.
    poses: HashMap<(Key, u64), Vec<Vec4>>,
    /// Under motion blur a stepped pose is a drawing that is held, so only its model's transform is kept.
    stepped_roots: HashMap<Key, Affine3A>,
}

/// Appends a pose as `geometry/skin.comp` reads it: three rows for each joint, and then the morphs' weights.
pub fn pack_pose(deformation: &Deformation, packed: &mut Vec<Vec4>) {
    for joint in deformation.joints() {
        packed.extend([0, 1, 2].map(|row| Mat4::from(joint).row(row)));
    }
    let mut weights = deformation.all_weights().peekable();
    while weights.peek().is_some() {
        packed.push(Vec4::from_array(std::array::from_fn(|_| weights.next().unwrap_or(0.0))));
    }
}

fn packed_pose(deformation: &Deformation) -> Vec<Vec4> {
    let mut packed = Vec::new();
    pack_pose(deformation, &mut packed);
    packed
}

impl Snapshot {
    /// `picture` is the active camera, as it was orbited.
    pub fn new(scene: &Scene, picture: &Viewpoint) -> Self {
        let cameras =
            scene.other_cameras().into_iter().map(|camera| camera.0).chain([*picture]).collect();
        let mut snapshot = Self { time: Some(scene.time), cameras, ..Self::default() };
        for draw in scene.draws_where(|_| true) {
            let key = scene.draws.slots.key(draw);
            if let Some(root) = scene.stepped_root(draw).filter(|_| picture.lens.shutter > 0.0) {
                snapshot.stepped_roots.insert(key, root);
                continue;
            }
            snapshot.placements.insert(key, Placement::of(scene, draw));
            if let Some(deformation) = scene.deformation(draw) {
                snapshot.poses.insert((key, deformation.mesh.id), packed_pose(&deformation));
            }
        }
        snapshot
    }

    /// After a cut, or for a new camera, this is the camera as it is now.
    pub fn viewpoint(&self, now: &Viewpoint) -> Viewpoint {
        *self.cameras.iter().find(|camera| camera.camera == now.camera).unwrap_or(now)
    }

    /// A draw that has just appeared was where it is now.
    pub fn placement(&self, scene: &Scene, draw: usize) -> Placement {
        let key = scene.draws.slots.key(draw);
        self.placements.get(&key).copied().unwrap_or_else(|| {
            let now = Placement::of(scene, draw);
            let roots = self.stepped_roots.get(&key).zip(scene.stepped_root(draw));
            let back =
                roots.map(|(&then, now)| then * now.inverse()).filter(|back| back.is_finite());
            Placement { transform: back.unwrap_or_default() * now.transform, ..now }
        })
    }

    pub fn pose(&self, scene: &Scene, draw: usize, deformation: &Deformation) -> Option<&[Vec4]> {
        let pose = self.poses.get(&(scene.draws.slots.key(draw), deformation.mesh.id))?;
        (pose.len() == packed_pose(deformation).len()).then_some(pose)
    }
}
