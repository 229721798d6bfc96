//! Putting a highlight on a given point, by moving its light or by its material's offset.

use glam::{Affine3A, Vec2, Vec3};

use crate::diagnostic::Result;
use crate::scene::schema::Field;
use crate::scene::{Kind, Object, Scene, Viewpoint};

impl Scene {
    /// Turns a sun, or carries a lamp round the point, until the active camera sees it mirrored there.
    pub fn aim_highlight(&mut self, light: Object, point: Vec3, normal: Vec3) -> Result<()> {
        self.update_transforms();
        let view = self.viewpoint();
        let towards_light = (-view.towards_eye(point)).reflect(normal.normalize());
        let change = |(name, value): (_, Vec3)| Ok((light.kind.property(name)?, value.to_value()));
        let changes = self.aimed_fields(light, &view, point, towards_light).into_iter().map(change);
        self.assign(light, &changes.collect::<Result<Vec<_>>>()?)
    }

    /// The fields that make a light reach a point from a direction. A lamp keeps its distance.
    pub fn aimed_fields(
        &self,
        light: Object,
        view: &Viewpoint,
        point: Vec3,
        towards_light: Vec3,
    ) -> Vec<(&'static str, Vec3)> {
        let (row, mut fields) = (self.part(light), Vec::new());
        let undo =
            |world: Affine3A| Some(world.inverse()).filter(Affine3A::is_finite).unwrap_or_default();
        let world = self.light_to_world(row, view);
        if light.kind != Kind::Sun {
            let place = point + towards_light * point.distance(world.translation.into());
            fields.push(("position", undo(self.light_frame(row, view)).transform_point3(place)));
        }
        if light.kind != Kind::PointLight {
            fields.push(("direction", undo(world).transform_vector3(-towards_light).normalize()));
        }
        fields
    }

    /// The first key light, or else the first ordinary one.
    pub fn first_key(&self) -> Option<Object> {
        let main_sun = self.main_sun();
        let keys = self.shown_lights().filter(|&light| !self.lights.pop[light]);
        let light =
            keys.min_by_key(|&light| (!self.is_key(light, main_sun), self.lights.serial[light]))?;
        Some(self.object_at(self.lights.node[light] as usize))
    }

    /// The `highlight_offset` that centres the first key light's highlight on a point, if there is such a light.
    pub fn highlight_offset(&self, view: &Viewpoint, point: Vec3, normal: Vec3) -> Option<Vec2> {
        let light = self.part(self.first_key()?);
        let towards_light = match self.is_sun(light) {
            true => -self.light_direction(light, view),
            false => (self.light_position(light, view) - point).try_normalize()?,
        };
        let halfway = (towards_light + view.towards_eye(point)).try_normalize()?;
        // As `material/highlight.glsl` has it.
        let right = (view.rotation * Vec3::Y).cross(normal).try_normalize()?;
        Some(-Vec2::new(halfway.dot(right), halfway.dot(normal.cross(right))))
    }
}
