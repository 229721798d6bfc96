//! A humanoid's triangles at rest, with the evidence of what each one is.

use std::f32::consts::FRAC_PI_2;
use std::ops::Range;

use glam::{Affine3A, Mat3A, Quat, Vec2, Vec3, Vec4};

use super::{Corrections, names};
use crate::asset::model::mmd_rig::{Drive, MorphEffect};
use crate::asset::model::rig::Bones;
use crate::asset::{
    AlphaMode, Face, Map, Material, Mesh, Model, Part, Vertex, rest_pose, shown_nodes,
};
use crate::bounds::Aabb;
use crate::color::Color;

/// A larger file is a whole scene, whose analysis would take seconds and gigabytes.
const MAX_TRIANGLES: usize = 2_000_000;

/// How much of a vertex each group of bones carries.
#[derive(Clone, Copy, Default)]
pub struct Weights {
    /// The head, and every bone below it.
    pub head: f32,
    pub eyes: f32,
    /// The bones below the head that physics swings, or that are named for hair.
    pub hair: f32,
    /// The neck and the hands, which are usually bare.
    pub bare: f32,
}

impl Weights {
    pub fn add(&mut self, other: Self, share: f32) {
        self.head += share * other.head;
        self.eyes += share * other.eyes;
        self.hair += share * other.hair;
        self.bare += share * other.bare;
    }
}

#[derive(Clone, Copy, Default)]
pub struct Point {
    pub position: Vec3,
    pub normal: Vec3,
    /// Where the base texture is read, and the sRGB colour that multiplies it.
    pub uv: Vec2,
    pub tint: Vec4,
    pub weights: Weights,
    /// How far blinking moves it.
    pub blink: f32,
    pub speaks: bool,
    /// How far opening the mouth lowers it, in no particular unit.
    pub jaw_drop: f32,
    pub is_morphed: bool,
}

pub struct Triangle {
    pub points: [u32; 3],
    pub material: usize,
    pub area: f32,
    pub center: Vec3,
    /// Its sRGB colour and its alpha near each corner.
    pub colors: [Vec4; 3],
}

impl Triangle {
    pub fn color(&self) -> Vec4 {
        (self.colors[0] + self.colors[1] + self.colors[2]) / 3.0
    }
}

/// Where one primitive's points and triangles are in the surface.
pub struct Span {
    pub node: usize,
    pub primitive: usize,
    pub first_point: usize,
    pub triangles: Range<usize>,
    /// For each point, the rotation from the mesh's own axes to the surface's.
    pub frames: Vec<Mat3A>,
}

/// Positions start from the head bone, with the body facing +Z.
pub struct Surface<'a> {
    pub model: &'a Model,
    pub points: Vec<Point>,
    pub triangles: Vec<Triangle>,
    pub spans: Vec<Span>,
    /// The part that each material's name suggests, and the one that the script says it is.
    pub votes: Vec<Option<Part>>,
    pub corrections: Vec<Option<Part>>,
    pub head: usize,
    pub eye_bone: Option<Vec3>,
    /// The rotation from the model's axes to the surface's.
    pub facing: Quat,
}

impl<'a> Surface<'a> {
    /// None unless the model has a human skeleton that carries something.
    pub fn of(model: &'a Model, corrections: &Corrections) -> Option<Self> {
        let meshes = model
            .nodes
            .iter()
            .flat_map(|node| node.primitives.iter())
            .map(|one| &one.mesh.geometry);
        let size: usize = meshes.map(|mesh| mesh.triangles.len().max(mesh.positions.len())).sum();
        if !(1..=MAX_TRIANGLES).contains(&size) {
            return None;
        }
        let (bones, pose) = (model.bones()?, rest_pose(&model.nodes));
        let place = |bone: &str| Some(Vec3::from(pose[*bones.get(bone)?].translation));
        let across = place("leftUpperArm").zip(place("rightUpperArm"));
        let across = across.map_or(Vec3::X, |(left, right)| left - right);
        let facing =
            Quat::from_rotation_y((across.z.atan2(across.x) / FRAC_PI_2).round() * FRAC_PI_2);
        let to_surface = Affine3A::from_quat(facing) * Affine3A::from_translation(-place("head")?);
        let corrected = |material: usize| {
            corrections.materials.iter().find(|one| one.0 == material).map(|one| one.1)
        };
        let vote = |(index, name)| corrected(index).or_else(|| names::part_of_material(name));
        let mut surface = Self {
            model,
            points: Vec::new(),
            triangles: Vec::new(),
            spans: Vec::new(),
            votes: model.material_names().enumerate().map(vote).collect(),
            corrections: (0..model.materials.len()).map(corrected).collect(),
            head: bones["head"],
            eye_bone: place("leftEye").map(|eye| to_surface.transform_point3(eye)),
            facing,
        };
        let pose = Vec::from_iter(pose.iter().map(|&node| to_surface * node));
        surface.gather(&bones, &pose);
        let is_finite = surface.points.iter().all(|point| point.position.is_finite());
        (is_finite && !surface.triangles.is_empty()).then_some(surface)
    }

    /// Adds every primitive that the skeleton carries.
    fn gather(&mut self, bones: &Bones, pose: &[Affine3A]) {
        let model = self.model;
        let (weights, morphs) = (bone_weights(model, bones), MorphRoles::of(model));
        for index in shown_nodes(model) {
            let node = &model.nodes[index];
            for (primitive, one) in node.primitives.iter().enumerate() {
                let skin = node.skin.filter(|_| !one.mesh.joints.is_empty());
                let joints = match skin.map(|skin| &model.skins[skin]) {
                    None => vec![(pose[index], weights[index])],
                    Some(skin) => Vec::from_iter(one.mesh.joints.iter().map(|&(joint, _)| {
                        let bone = skin.joints[joint];
                        (pose[bone] * skin.inverse_binds[joint], weights[bone])
                    })),
                };
                if joints.iter().all(|joint| joint.1.is_none()) {
                    continue;
                }
                let (first_point, first_triangle) = (self.points.len(), self.triangles.len());
                let frames = self.add_points(&one.mesh, one.material, &joints, skin.is_some());
                morphs.mark(&mut self.points[first_point..], &frames, &one.mesh, node.first_morph);
                self.add_triangles(&one.mesh, one.material, first_point as u32);
                let triangles = first_triangle..self.triangles.len();
                self.spans.push(Span { node: index, primitive, first_point, triangles, frames });
            }
        }
    }

    fn add_points(
        &mut self,
        mesh: &Mesh,
        material: usize,
        joints: &[(Affine3A, Option<Weights>)],
        is_skinned: bool,
    ) -> Vec<Mat3A> {
        let (geometry, material) = (&mesh.geometry, &self.model.materials[material]);
        let (base, color) = (material.map(Map::Base), Vec4::from(material.color.0));
        let add = |(index, vertex): (usize, &Vertex)| {
            let influences = if is_skinned { geometry.influences_of(index) } else { &[] };
            // At rest all of a vertex's joints agree, so the heaviest stands for them.
            let (transform, rigid) = joints[influences.first().map_or(0, |one| one.joint as usize)];
            let mut weights = rigid.filter(|_| !is_skinned).unwrap_or_default();
            for one in influences {
                weights.add(joints[one.joint as usize].1.unwrap_or_default(), one.weight);
            }
            let painted = match material.vertex_colors && mesh.has_colors {
                true => Vec4::from(Color::from_linear(vertex.color.into()).0),
                false => Vec4::ONE,
            };
            self.points.push(Point {
                position: transform.transform_point3(geometry.positions[index]),
                normal: transform.transform_vector3(vertex.normal).normalize_or_zero(),
                uv: base.map_or(Vec2::ZERO, |base| {
                    base.transform.transform_point2(vertex.uvs[base.uv_set as usize].into())
                }),
                tint: color * painted,
                weights,
                ..Point::default()
            });
            transform.matrix3
        };
        geometry.vertices.iter().enumerate().map(add).collect()
    }

    fn add_triangles(&mut self, mesh: &Mesh, material: usize, first_point: u32) {
        for &[a, b, c] in &mesh.geometry.triangles {
            let points = [a + first_point, b + first_point, c + first_point];
            let [a, b, c] = self.positions(points);
            let near = |corner: Vec3| self.color_at(points, material, corner * 0.55 + 0.15);
            self.triangles.push(Triangle {
                points,
                material,
                area: 0.5 * (b - a).cross(c - a).length(),
                center: (a + b + c) / 3.0,
                colors: [near(Vec3::X), near(Vec3::Y), near(Vec3::Z)],
            });
        }
    }

    pub fn corners(&self, [a, b, c]: [u32; 3]) -> [&Point; 3] {
        [&self.points[a as usize], &self.points[b as usize], &self.points[c as usize]]
    }

    pub fn positions(&self, points: [u32; 3]) -> [Vec3; 3] {
        let [a, b, c] = self.corners(points);
        [a.position, b.position, c.position]
    }

    pub fn bounds(&self, triangles: impl IntoIterator<Item = u32>) -> Aabb {
        let corners = |index: u32| self.positions(self.triangles[index as usize].points);
        Aabb::around(triangles.into_iter().flat_map(corners))
    }

    pub fn is_on_head(&self, triangle: &Triangle) -> bool {
        let [a, b, c] = self.corners(triangle.points);
        a.weights.head + b.weights.head + c.weights.head > 1.5
    }

    /// The sRGB colour and the coverage at barycentric coordinates in a triangle.
    pub fn color_at(&self, points: [u32; 3], material: usize, at: Vec3) -> Vec4 {
        let ([a, b, c], material) = (self.corners(points), &self.model.materials[material]);
        let uv = a.uv * at.x + b.uv * at.y + c.uv * at.z;
        let color = (a.tint * at.x + b.tint * at.y + c.tint * at.z) * base_texel(material, uv);
        let alpha = if material.alpha_mode == AlphaMode::Opaque { 1.0 } else { color.w };
        color.with_w(alpha * material.opacity)
    }

    pub fn move_to_face_space(&mut self, face: &Face) {
        let to_face = (Affine3A::from_quat(self.facing) * face.to_head).inverse();
        let scale = to_face.matrix3.x_axis.length();
        for point in &mut self.points {
            point.position = to_face.transform_point3(point.position);
        }
        for triangle in &mut self.triangles {
            triangle.center = to_face.transform_point3(triangle.center);
            triangle.area *= scale * scale;
        }
    }
}

fn base_texel(material: &Material, uv: Vec2) -> Vec4 {
    let Some(base) = material.map(Map::Base) else { return Vec4::ONE };
    let (size, wrapped) = (base.image.size, uv - uv.floor());
    let texel = (wrapped * size.as_vec2()).as_uvec2().min(size - 1);
    glam::U8Vec4::from(base.image.row(texel.y)[texel.x as usize]).as_vec4() / 255.0
}

/// What each node counts as. None for one outside the skeleton.
fn bone_weights(model: &Model, bones: &Bones) -> Vec<Option<Weights>> {
    let mut swings = vec![false; model.nodes.len()];
    let bodies = model.rig.mmd.bodies.iter().filter(|body| body.drive != Drive::Follows);
    let springs = model.rig.springs.iter().map(|spring| spring.node);
    bodies.filter_map(|body| body.node).chain(springs).for_each(|node| swings[node] = true);
    let hips = bones.get("hips").copied().unwrap_or(bones["head"]);
    let root = model.lineage(bones["head"]).find(|&node| model.is_at_or_below(hips, node));
    let is = |node: usize, names: &[&str]| names.iter().any(|&name| bones.get(name) == Some(&node));
    let mut all: Vec<Option<Weights>> = Vec::with_capacity(model.nodes.len());
    for (index, node) in model.nodes.iter().enumerate() {
        let inherited = node.parent.and_then(|parent| all[parent]);
        let is_root = root == Some(index) || is(index, &["head", "hips"]);
        let weights = inherited.or(is_root.then(Weights::default)).map(|above| match () {
            _ if is(index, &["head"]) => Weights { head: 1.0, ..Weights::default() },
            _ if is(index, &["leftEye", "rightEye"]) => Weights { eyes: 1.0, ..above },
            _ if is(index, &["neck", "leftHand", "rightHand"]) => Weights { bare: 1.0, ..above },
            _ if above.head > 0.0 && (swings[index] || names::is_hair_bone(&node.name)) => {
                Weights { hair: 1.0, ..above }
            }
            _ => above,
        });
        all.push(weights);
    }
    all
}

/// For each of a model's morphs, whether it closes the eyes and whether it opens the mouth.
struct MorphRoles {
    blinks: Vec<bool>,
    vowels: Vec<bool>,
}

impl MorphRoles {
    fn of(model: &Model) -> Self {
        let role = |expression: &str, is_named: fn(&str) -> bool| {
            let mut plays = Vec::from_iter(model.morph_names().map(is_named));
            let preset = model.expression_named(expression).map(|one| &model.rig.expressions[one]);
            preset.iter().flat_map(|one| &one.morphs).for_each(|morph| plays[morph.0] = true);
            for (group, effect) in &model.rig.mmd.effects {
                if let MorphEffect::Morph(member, _) = *effect {
                    plays[member] |= plays[*group];
                }
            }
            plays
        };
        Self { blinks: role("blink", names::is_blink), vowels: role("aa", names::is_vowel) }
    }

    fn mark(&self, points: &mut [Point], frames: &[Mat3A], mesh: &Mesh, first_morph: usize) {
        // Exporters leave rounding errors on the vertices that a morph does not move.
        let least = 1e-4 * mesh.bounds.half_size().length();
        for (morph, offsets) in (first_morph..).zip(&mesh.geometry.morphs) {
            for offset in offsets {
                let (point, distance) =
                    (&mut points[offset.vertex as usize], offset.position.length());
                if distance > least {
                    point.is_morphed = true;
                    if self.vowels[morph] {
                        let drop = -(frames[offset.vertex as usize] * offset.position).y;
                        (point.speaks, point.jaw_drop) = (true, point.jaw_drop.max(drop));
                    }
                    point.blink = point.blink.max(if self.blinks[morph] { distance } else { 0.0 });
                }
            }
        }
    }
}
