//! Cameras, and where the active one looks from.

use glam::{Mat3, Quat, Vec2, Vec3, Vec4};

use crate::color::Color;
use crate::diagnostic::{Result, ensure};
use crate::handle::{Key, table};
use crate::input::CameraOffset;
use crate::scene::impact::Shake;
use crate::scene::queries::pick::Ray;
use crate::scene::schema::{Layers, Value};
use crate::scene::{BufferId, Extent, Object, Scene, Storage};

const MAX_OTHER_CAMERAS: usize = 64;
const DEFAULT_POSITION: Vec3 = Vec3::new(0.0, 1.5, 5.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// Vertical, in degrees.
    pub fov: f32,
    /// The picture's height in metres, for an orthographic camera.
    pub ortho: Option<f32>,
    pub near: f32,
    pub far: Option<f32>,
    /// The aperture's diameter in metres. 0 keeps everything sharp.
    pub aperture: f32,
    /// The sides of the aperture. With fewer than three it is round.
    pub blades: u32,
    /// The distance that is sharp. Without one, it is that of the camera's subject.
    pub focal_distance: Option<f32>,
    /// The fraction of a frame's time that motion is blurred over.
    pub shutter: f32,
}

const DEFAULT_LENS: Lens = Lens {
    fov: 45.0,
    ortho: None,
    near: 0.01,
    far: None,
    aperture: 0.0,
    blades: 0,
    focal_distance: None,
    shutter: 0.0,
};

table! {
    Cameras by CameraId {
        node: u32 = 0,
        /// The greatest is the active camera's.
        serial: u64 = 0,
        lens: Lens = DEFAULT_LENS,
        target: Option<Vec3> = None,
        /// An object that it faces in place of its target.
        track: Option<Object> = None,
        /// A distance or an object.
        focus: Value = Value::Nil,
        /// Whether the camera has been given a rotation. With neither that nor a target it faces the origin.
        turned: bool = false,
        orbit: bool = false,
        shake: Shake = Shake::default(),
        /// A camera with either of these is never the active one.
        output: Option<BufferId> = None,
        viewport: Option<Vec4> = None,
        layers: Layers = Layers::default(),
        background: Option<Color> = None,
        has_effects: bool = true,
    }
}

/// Where a camera other than the active one draws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameraOutput {
    Buffer(BufferId),
    /// The left, top, width and height, as fractions of the picture.
    Viewport(Vec4),
    /// The whole picture, with this opacity.
    Dissolve(f32),
}

/// A camera in the world. It looks down its own -Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub eye: Vec3,
    pub rotation: Quat,
    /// How far ahead its subject is.
    pub focus: f32,
    pub lens: Lens,
    pub orbit: bool,
    /// The camera that this is of. None for the one that stands in where a scene has none.
    pub camera: Option<Key>,
    /// A bit for each layer that it sees.
    pub layers: u32,
    /// Takes the place of the scene's background and sky.
    pub background: Option<Color>,
    /// Whether users' effects run on its picture.
    pub has_effects: bool,
}

impl Viewpoint {
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// The offset that takes the `scripted` viewpoint to this one.
    pub fn offset_from(&self, scripted: &Self) -> CameraOffset {
        let into_camera = scripted.rotation.inverse();
        let extent = |view: &Self| view.lens.ortho.unwrap_or(view.focus);
        CameraOffset {
            turn: (into_camera * self.rotation).normalize().into(),
            shift: (into_camera * (self.eye - scripted.eye)).into(),
            zoom: extent(self) / extent(scripted),
        }
    }

    /// Applies the offset, if the camera has `orbit`.
    pub fn offset_by(mut self, offset: &CameraOffset) -> Self {
        if self.orbit {
            self.eye += self.rotation * Vec3::from(offset.shift);
            self.rotation *= Quat::from_array(offset.turn);
            *self.lens.ortho.as_mut().unwrap_or(&mut self.focus) *= offset.zoom;
        }
        self
    }

    pub fn towards_eye(&self, point: Vec3) -> Vec3 {
        let offset = (self.eye - point).try_normalize().filter(|_| self.lens.ortho.is_none());
        offset.unwrap_or(-self.forward())
    }

    /// The height of the picture in metres, at a distance ahead.
    pub fn height_at(&self, distance: f32) -> f32 {
        self.lens.ortho.unwrap_or(2.0 * distance * (self.lens.fov.to_radians() / 2.0).tan())
    }

    /// Where a model's `flatten` moves a point to, as `geometry/mesh.vert` has it.
    pub fn flattened(&self, point: Vec3, pivot: Vec3, amount: f32) -> Vec3 {
        let [distance, depth] = [pivot, point].map(|one| self.forward().dot(one - self.eye));
        if self.lens.ortho.is_some() || distance <= self.lens.near {
            return point;
        }
        let right = self.rotation * Vec3::X;
        point + right * right.dot(point - self.eye) * amount * (depth / distance - 1.0)
    }

    /// The `place` of [`Self::ray_through`] at which a point is seen, unless it is behind the camera.
    pub fn place_of(&self, point: Vec3, aspect: f32) -> Option<Vec2> {
        let seen = self.rotation.inverse() * (point - self.eye);
        let height = self.height_at(-seen.z);
        (seen.z < 0.0).then(|| seen.truncate() / height / Vec2::new(aspect, -1.0) + 0.5)
    }

    /// `place` runs from 0 at the picture's top left to 1 at its bottom right.
    pub fn ray_through(&self, place: Vec2, aspect: f32) -> Ray {
        let across = self.rotation * ((place - 0.5) * Vec2::new(aspect, -1.0)).extend(0.0);
        let height_at_one_metre = 2.0 * (self.lens.fov.to_radians() / 2.0).tan();
        let (origin, direction) = match self.lens.ortho {
            Some(height) => (self.eye + across * height, self.forward()),
            None => (self.eye, self.forward() + across * height_at_one_metre),
        };
        let reach = self.lens.near..self.lens.far.unwrap_or(f32::INFINITY);
        Ray { origin: origin.into(), direction: direction.into(), reach, layers: self.layers }
    }
}

/// Faces along `forward` with +Y up, or with -Z up when that is straight up or down.
fn facing(forward: Vec3) -> Quat {
    let back = -forward.normalize_or(Vec3::NEG_Z);
    let right = Vec3::Y.cross(back).normalize_or(Vec3::X);
    Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back)).normalize()
}

impl Cameras {
    fn output_of(&self, camera: usize) -> Option<CameraOutput> {
        self.output[camera]
            .map(CameraOutput::Buffer)
            .or(self.viewport[camera].map(CameraOutput::Viewport))
    }

    /// The point that a camera faces, unless its rotation alone decides.
    pub fn aim(&self, camera: usize) -> Option<Vec3> {
        self.target[camera].or((!self.turned[camera]).then_some(Vec3::ZERO))
    }
}

impl Scene {
    pub(in crate::scene) fn add_camera(&mut self, node: usize) -> usize {
        let camera = self.cameras.insert().row();
        (self.cameras.node[camera], self.cameras.serial[camera]) = (node as u32, self.made);
        self.nodes.position[node] = DEFAULT_POSITION;
        camera
    }

    pub fn camera_objects(&self) -> impl Iterator<Item = Object> {
        self.shown_cameras().map(|camera| self.object_at(self.cameras.node[camera] as usize))
    }

    pub fn has_motion_blur(&self) -> bool {
        self.cameras.lens.iter().any(|lens| lens.shutter > 0.0)
    }

    fn shown_cameras(&self) -> impl Iterator<Item = usize> {
        self.cameras
            .slots
            .rows()
            .filter(|&camera| self.nodes.shown[self.cameras.node[camera] as usize])
    }

    /// That of the present shot's camera, or else of the newest visible camera that has no output or
    /// viewport. Transforms must be up to date.
    pub fn viewpoint(&self) -> Viewpoint {
        let of_shot = self.shot_index().and_then(|index| self.shot_camera(index));
        let candidates =
            self.shown_cameras().filter(|&camera| self.cameras.output_of(camera).is_none());
        if let Some(camera) =
            of_shot.or_else(|| candidates.max_by_key(|&camera| self.cameras.serial[camera]))
        {
            return self.shaken_viewpoint(camera);
        }
        // With only viewports, the picture is a blank page for them.
        let is_blank = self.shown_cameras().any(|camera| self.cameras.viewport[camera].is_some());
        Viewpoint {
            eye: DEFAULT_POSITION,
            rotation: facing(-DEFAULT_POSITION),
            focus: DEFAULT_POSITION.length(),
            lens: DEFAULT_LENS,
            orbit: true,
            camera: None,
            layers: if is_blank { 0 } else { u32::MAX },
            background: is_blank.then_some(self.settings.background),
            has_effects: !is_blank,
        }
    }

    /// Any camera that a dissolve fades out, and then the visible ones that draw into a buffer or a
    /// viewport, in the order made.
    pub fn other_cameras(&self) -> Vec<(Viewpoint, CameraOutput)> {
        let mut cameras = Vec::from_iter(
            self.shown_cameras()
                .filter_map(|camera| Some((camera, self.cameras.output_of(camera)?))),
        );
        cameras.retain(|one| {
            self.cameras.output[one.0].is_none_or(|buffer| self.buffers.find(buffer).is_some())
        });
        cameras.sort_by_key(|one| self.cameras.serial[one.0]);
        let fading =
            self.fading_camera().map(|(camera, opacity)| (camera, CameraOutput::Dissolve(opacity)));
        fading
            .into_iter()
            .chain(cameras)
            .map(|(camera, output)| (self.shaken_viewpoint(camera), output))
            .collect()
    }

    /// The width over the height of what a camera draws.
    pub fn aspect_of(&self, camera: usize) -> f32 {
        self.aspect_within(camera, self.aspect)
    }

    /// The same in a picture whose own is `aspect`.
    fn aspect_within(&self, camera: usize, aspect: f32) -> f32 {
        let storage = self.cameras.output[camera].and_then(|buffer| self.buffers.find(buffer));
        match (storage.map(|row| &self.buffers.storage[row]), self.cameras.viewport[camera]) {
            (Some(Storage::Image { extent: Extent::Fixed(size), .. }), _) => {
                size.x as f32 / size.y as f32
            }
            (_, Some(viewport)) => aspect * viewport.z / viewport.w,
            _ => aspect,
        }
    }

    /// A point's place in the picture, or in the camera's buffer, and its depth. None if it is
    /// behind the camera, which is the active one unless another is given.
    pub fn project(
        &self,
        point: Vec3,
        camera: Option<Object>,
        aspect: f32,
        orbit: &CameraOffset,
    ) -> Option<Vec3> {
        let active = self.viewpoint();
        let other = camera.filter(|camera| Some(camera.key) != active.camera);
        let (view, aspect, viewport) = match other.map(|camera| self.part(camera)) {
            Some(row) => (
                self.shaken_viewpoint(row),
                self.aspect_within(row, aspect),
                self.cameras.viewport[row],
            ),
            None => (active.offset_by(orbit), aspect, None),
        };
        let [left, top, width, height] = viewport.map_or([0.0, 0.0, 1.0, 1.0], Vec4::into);
        let place = Vec2::new(left, top) + view.place_of(point, aspect)? * Vec2::new(width, height);
        // A point in the plane of the lens may land beyond what a field takes.
        let place = place.clamp(Vec2::splat(-1e6), Vec2::splat(1e6));
        Some(place.extend(view.forward().dot(point - view.eye))).filter(|seen| seen.is_finite())
    }

    /// Checks the fields of a camera that depend on each other.
    pub(in crate::scene) fn check_camera(&self, camera: usize) -> Result<()> {
        let (lens, viewport, output) =
            (self.cameras.lens[camera], self.cameras.viewport[camera], self.cameras.output[camera]);
        ensure!(
            lens.far.is_none_or(|far| far > lens.near),
            "camera's 'far' must be beyond its 'near', which is {}",
            lens.near
        );
        ensure!(
            viewport.is_none() || output.is_none(),
            "a camera has an 'output' or a 'viewport'; leave one out"
        );
        let is_inside = |rect: Vec4| {
            rect.min_element() >= 0.0
                && rect.z.min(rect.w) > 0.0
                && (rect.x + rect.z).max(rect.y + rect.w) < 1.001
        };
        ensure!(
            viewport.is_none_or(is_inside),
            "camera's 'viewport' must lie inside the picture; give {{left, top, width, height}} as fractions, such as {{0.5, 0, 0.5, 1}}"
        );
        ensure!(
            output.and_then(|buffer| self.buffers.find(buffer)).is_none_or(|row| self
                .buffers
                .storage[row]
                .record()
                .is_none()),
            "camera's 'output' must be an image, and this buffer is an array; give it a 'size' in place of its 'count'"
        );
        let others =
            self.cameras.slots.rows().filter(|&other| self.cameras.output_of(other).is_some());
        ensure!(
            others.count() <= MAX_OTHER_CAMERAS,
            "{MAX_OTHER_CAMERAS} cameras may have an 'output' or a 'viewport'; reuse some"
        );
        Ok(())
    }

    fn shaken_viewpoint(&self, camera: usize) -> Viewpoint {
        let still = self.viewpoint_of(camera);
        let shake = still.rotation * self.cameras.shake[camera].offset(self.clock.real);
        Viewpoint { eye: still.eye + shake, ..still }
    }

    /// The camera at rest, without its shake.
    pub fn viewpoint_of(&self, camera: usize) -> Viewpoint {
        let node = self.cameras.node[camera] as usize;
        let (world, parent) = (self.nodes.world[node], self.nodes.parent_world(node));
        let eye = Vec3::from(world.translation);
        let place_of = |object: Object| {
            self.exists(object).then(|| Vec3::from(self.nodes.world[object.key.row()].translation))
        };
        let tracked = self.cameras.track[camera].and_then(place_of);
        let target = match (tracked, self.cameras.target[camera]) {
            (Some(tracked), offset) => Some(tracked + offset.unwrap_or_default()),
            _ => self.cameras.aim(camera).map(|target| parent.transform_point3(target)),
        };
        let (rotation, focus) = match target {
            Some(target) => {
                let ahead = target - eye;
                (
                    facing(ahead) * Quat::from_rotation_z(self.nodes.angles[node].z.to_radians()),
                    ahead.length(),
                )
            }
            None => {
                let inherited =
                    Some(parent.to_scale_rotation_translation().1).filter(|turn| turn.is_finite());
                (
                    (inherited.unwrap_or_default() * self.nodes.rotation[node]).normalize(),
                    eye.length(),
                )
            }
        };
        let focal_distance = match self.cameras.focus[camera] {
            Value::Number(distance) => Some(distance as f32),
            Value::Object(object) => {
                place_of(object).map(|point| (rotation * Vec3::NEG_Z).dot(point - eye))
            }
            _ => None,
        };
        let lens = Lens { focal_distance, ..self.cameras.lens[camera] };
        Viewpoint {
            eye,
            rotation,
            focus: focus.max(lens.near),
            lens,
            orbit: self.cameras.orbit[camera],
            camera: Some(self.nodes.slots.key(node)),
            layers: self.cameras.layers[camera].bits(),
            background: self.cameras.background[camera],
            has_effects: self.cameras.has_effects[camera],
        }
    }

    /// Moves a camera so that `subject` fills its view, keeping the way that it faces.
    pub fn frame(&mut self, camera: Object, subject: Object) {
        const MARGIN: f32 = 1.1;
        let bounds = self.bounds(subject.key.row());
        let (node, center) = (camera.key.row(), Vec3::from(bounds.center()));
        let row = self.nodes.part[node] as usize;
        let view = self.viewpoint_of(row);
        let slope = (view.lens.fov.to_radians() / 2.0).tan();
        let (mut half_height, mut distance) = (1e-3_f32, 2.0 * view.lens.near);
        for corner in bounds.corners().map(|corner| view.rotation.inverse() * (corner - center)) {
            let reach = MARGIN * corner.y.abs().max(corner.x.abs() / self.aspect_of(row));
            half_height = half_height.max(reach);
            distance = distance.max(corner.z + (reach / slope).max(2.0 * view.lens.near));
        }
        let into_parent =
            Some(self.nodes.parent_world(node).inverse()).filter(|inverse| inverse.is_finite());
        let into_parent = into_parent.unwrap_or_default();
        self.nodes.position[node] =
            into_parent.transform_point3(center - view.forward() * distance);
        self.cameras.target[row] = Some(into_parent.transform_point3(center));
        self.cameras.lens[row].ortho = view.lens.ortho.map(|_| 2.0 * half_height);
        self.touch(camera);
    }
}
