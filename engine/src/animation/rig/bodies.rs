//! Hair and cloth as rigid bodies and joints. They live in a space of their own, in which the model
//! always has a scale of 1 and never jumps.

use glam::{Affine3A, Quat, Vec3};
use rapier3d::prelude as rapier;
use rapier3d::prelude::{JointAxesMask, JointAxis};

use super::springs::TICKS_PER_SECOND;
use crate::animation::Pose;
use crate::asset::model::mmd_rig::{Body, ColliderShape, Drive, Joint};
use crate::asset::{AnimatedProperty, Model, Transform};

/// MMD's, in metres.
const GRAVITY: f32 = 7.84;
/// The size of things that the solver's tolerances are made for.
const LENGTH_UNIT: f32 = 0.2;
/// A model eases from rest into its first pose for this many ticks, so that no leg starts outside its skirt.
const EASING_TICKS: u32 = 30;
/// A body that others hang from has been put there if it goes this many metres or radians in a tick.
const LONGEST_STRIDE: f32 = 0.25;
const WIDEST_TURN: f32 = 0.8;
/// A spring's damping over its stiffness, in seconds.
const SPRING_LAG: f32 = 0.03;
const MAX_DRAG: f32 = 20.0;
/// The first collision group after MMD's sixteen.
const FLOOR_GROUP: rapier::Group = rapier::Group::GROUP_17;

pub struct Bodies {
    world: rapier::PhysicsWorld,
    /// The plane through the model's origin, on which long hair and skirts come to rest.
    floor: rapier::RigidBodyHandle,
    /// `handles`, `offsets` and `posed` have an item for each body. An offset is from the body's node.
    handles: Vec<rapier::RigidBodyHandle>,
    offsets: Vec<Affine3A>,
    /// Where the pose alone put each body at the last tick.
    posed: Vec<Affine3A>,
    /// The bodies that follow their nodes and hold others.
    anchors: Vec<usize>,
    /// For each node, the body that moves it.
    drivers: Vec<Option<usize>>,
    /// The transform from the model's space into the simulation's.
    root: Affine3A,
    /// Each driven node, and its own transform now and a tick ago.
    pub driven: Vec<(usize, [Transform; 2])>,
    /// A tick's node transforms and its next `posed`, kept for their capacity.
    scratch: [Vec<Affine3A>; 2],
}

fn rigid((position, rotation): (Vec3, Quat)) -> Affine3A {
    Affine3A::from_rotation_translation(rotation, position)
}

fn parts(transform: Affine3A) -> (Vec3, Quat) {
    let (_, rotation, position) = transform.to_scale_rotation_translation();
    (position, Quat::from_vec4(glam::Vec4::from(rotation).normalize_or(glam::Vec4::W)))
}

/// Rapier has another version of glam.
fn to_rapier(transform: Affine3A) -> rapier::Pose {
    let (position, rotation) = parts(transform);
    rapier::Pose::from_parts(
        position.to_array().into(),
        rapier::Rotation::from_array(rotation.into()),
    )
}

fn from_rapier(pose: &rapier::Pose) -> Affine3A {
    rigid((pose.translation.to_array().into(), Quat::from_array(pose.rotation.to_array())))
}

fn build_body(body: &Body) -> (rapier::RigidBodyBuilder, rapier::ColliderBuilder) {
    let [drag, spin_drag] =
        body.drags.map(|share| (-(1.0 - share.clamp(0.0, 1.0)).ln()).min(MAX_DRAG));
    let builder = match body.drive {
        Drive::Follows => rapier::RigidBodyBuilder::kinematic_position_based(),
        _ => rapier::RigidBodyBuilder::dynamic().linear_damping(drag).angular_damping(spin_drag),
    };
    let collider = match body.solid {
        ColliderShape::Ball(radius) => rapier::ColliderBuilder::ball(radius),
        ColliderShape::Box(half) => rapier::ColliderBuilder::cuboid(half.x, half.y, half.z),
        ColliderShape::Capsule { radius, length } => {
            rapier::ColliderBuilder::capsule_y(length / 2.0, radius)
        }
    };
    let [memberships, filter] =
        [body.group, body.meets].map(|bits| rapier::Group::from_bits_truncate(bits.into()));
    // A body that was built below the floor is meant to hang there.
    let filter = if body.place.0.y > 0.0 { filter | FLOOR_GROUP } else { filter };
    let collider = collider
        .mass(body.mass.max(1e-6))
        .friction(body.friction.clamp(0.0, 10.0))
        .friction_combine_rule(rapier::CoefficientCombineRule::Multiply)
        .restitution(body.bounce.clamp(0.0, 1.0))
        .restitution_combine_rule(rapier::CoefficientCombineRule::Multiply)
        .collision_groups(rapier::InteractionGroups::new(
            memberships,
            filter,
            rapier::InteractionTestMode::And,
        ));
    (builder.pose(to_rapier(rigid(body.place))).can_sleep(false), collider)
}

fn build_floor() -> rapier::ColliderBuilder {
    let groups = rapier::InteractionGroups::all().with_memberships(FLOOR_GROUP);
    rapier::ColliderBuilder::new(rapier::SharedShape::halfspace(rapier::Vector::Y))
        .collision_groups(groups)
}

fn build_joint(joint: &Joint, ends: [&Body; 2]) -> rapier::GenericJoint {
    use JointAxis::*;
    let [first, second] =
        ends.map(|body| to_rapier(rigid(body.place).inverse() * rigid(joint.place)));
    let mut built = rapier::GenericJoint::new(JointAxesMask::empty());
    built.set_local_frame1(first).set_local_frame2(second).set_contacts_enabled(false);
    for (index, axis) in [LinX, LinY, LinZ, AngX, AngY, AngZ].into_iter().enumerate() {
        let [min, max] = joint.limits[index / 3].map(|limit| limit[index % 3]);
        let stiffness = joint.springs[index / 3][index % 3];
        if min == max {
            built.lock_axes(axis.into());
            continue;
        }
        if min < max {
            built.set_limits(axis, [min, max]);
        }
        if stiffness > 0.0 {
            built.set_motor_model(axis, rapier::MotorModel::ForceBased);
            built.set_motor_position(axis, 0.0, stiffness, SPRING_LAG * stiffness);
        }
    }
    built
}

impl Bodies {
    /// `down` is in the model's space.
    pub fn new(model: &Model, pose: &Pose, down: Vec3) -> Self {
        let (all, mut world) = (&model.rig.mmd, rapier::PhysicsWorld::new());
        let solver = &mut world.integration_parameters;
        (solver.dt, solver.length_unit) = (1.0 / TICKS_PER_SECOND as f32, LENGTH_UNIT);
        solver.max_ccd_substeps = 0;
        let insert = |(body, collider)| world.insert(body, collider).0;
        let handles: Vec<_> = all.bodies.iter().map(build_body).map(insert).collect();
        let floor = world.insert(rapier::RigidBodyBuilder::fixed(), build_floor()).0;
        let mut anchors = Vec::new();
        for joint in &all.joints {
            let [Some(first), Some(second)] = joint.bodies else { continue };
            let held =
                [first, second].into_iter().filter(|&end| all.bodies[end].drive == Drive::Follows);
            if first != second && held.clone().count() < 2 {
                anchors.extend(held);
                let built = build_joint(joint, [first, second].map(|end| &all.bodies[end]));
                world.insert_impulse_joint(handles[first], handles[second], built);
            }
        }
        let (rest, mut drivers) = (Pose::rest(model), vec![None; model.nodes.len()]);
        for (index, body) in
            all.bodies.iter().enumerate().filter(|one| one.1.drive != Drive::Follows)
        {
            body.node.into_iter().for_each(|node| drivers[node] = Some(index));
        }
        let offset = |body: &Body| {
            body.node.map_or(Affine3A::IDENTITY, |node| rest.placed(model, node).inverse())
                * rigid(body.place)
        };
        let mut bodies = Self {
            world,
            floor,
            handles,
            offsets: all.bodies.iter().map(offset).collect(),
            posed: all.bodies.iter().map(|body| rigid(body.place)).collect(),
            anchors,
            drivers,
            root: Affine3A::IDENTITY,
            driven: Vec::new(),
            scratch: Default::default(),
        };
        let mut eased = pose.clone();
        for tick in 0..EASING_TICKS {
            for (transform, whole) in eased.nodes.iter_mut().zip(&pose.nodes) {
                transform.rotation =
                    Quat::IDENTITY.slerp(whole.rotation, tick as f32 / EASING_TICKS as f32);
            }
            bodies.tick(model, &eased, Affine3A::IDENTITY, down);
        }
        bodies
    }

    /// `stride` is how the model has moved since the last tick, in the space that it had then.
    pub fn tick(&mut self, model: &Model, pose: &Pose, stride: Affine3A, down: Vec3) {
        let all = &model.rig.mmd.bodies;
        self.root =
            rigid(parts(self.root * if stride.is_finite() { stride } else { Affine3A::IDENTITY }));
        self.world.gravity = (self.root.transform_vector3(down) * GRAVITY).to_array().into();
        if *self.world.bodies[self.floor].position() != to_rapier(self.root) {
            self.world.bodies[self.floor].set_position(to_rapier(self.root), false);
        }
        let [mut worlds, mut posed] = std::mem::take(&mut self.scratch);
        worlds.clear();
        posed.clear();
        for (node, local) in model.nodes.iter().zip(&pose.nodes) {
            worlds.push(
                node.parent.map_or(self.root, |parent| worlds[parent])
                    * rigid((local.position, local.rotation)),
            );
        }
        let place = |(body, offset): (&Body, &Affine3A)| {
            body.node.map_or(self.root, |node| worlds[node]) * *offset
        };
        posed.extend(all.iter().zip(&self.offsets).map(place));
        if !posed.iter().all(|place| place.is_finite() && place.translation.length() < 1e6) {
            return;
        }
        let has_jumped = self.anchors.iter().any(|&body| {
            let (travel, turn) = parts(self.posed[body].inverse() * posed[body]);
            travel.length() > LONGEST_STRIDE || turn.angle_between(Quat::IDENTITY) > WIDEST_TURN
        });
        for (index, body) in all.iter().enumerate() {
            let rigid_body = &mut self.world.bodies[self.handles[index]];
            if has_jumped {
                // Each keeps its place against the pose, so a seek leaves hair hanging as it was.
                let carried =
                    posed[index] * self.posed[index].inverse() * from_rapier(rigid_body.position());
                rigid_body.set_position(to_rapier(carried), true);
                rigid_body.set_linvel(rapier::Vector::ZERO, true);
                rigid_body.set_angvel(rapier::Vector::ZERO, true);
            }
            let is_simulated = body.drive != Drive::Follows
                && body.node.is_none_or(|node| pose.is_on(AnimatedProperty::Physics(node)));
            if is_simulated != rigid_body.is_dynamic() {
                use rapier::RigidBodyType::{Dynamic, KinematicPositionBased};
                rigid_body.set_body_type(
                    if is_simulated { Dynamic } else { KinematicPositionBased },
                    true,
                );
                // It goes straight to its keys, without throwing the bodies that hang from it.
                rigid_body.set_position(to_rapier(posed[index]), true);
            }
            if !is_simulated {
                rigid_body.set_next_kinematic_position(to_rapier(posed[index]));
            }
        }
        std::mem::swap(&mut self.posed, &mut posed);
        self.world.step();
        self.read_back(model, pose, &mut worlds);
        self.scratch = [worlds, posed];
    }

    fn read_back(&mut self, model: &Model, pose: &Pose, worlds: &mut [Affine3A]) {
        let mut count = 0;
        for (node, mut local) in pose.nodes.iter().copied().enumerate() {
            let parent = model.nodes[node].parent.map_or(self.root, |parent| worlds[parent]);
            if let Some(body) = self.drivers[node] {
                let simulated = from_rapier(self.world.bodies[self.handles[body]].position());
                let (position, rotation) =
                    parts(parent.inverse() * simulated * self.offsets[body].inverse());
                local.rotation = rotation;
                if model.rig.mmd.bodies[body].drive == Drive::Free && position.is_finite() {
                    local.position = position;
                }
                match self.driven.get_mut(count) {
                    Some((_, history)) => *history = [local, history[0]],
                    None => self.driven.push((node, [local; 2])),
                }
                count += 1;
            }
            worlds[node] = parent * rigid((local.position, local.rotation));
        }
    }
}
