//! Quaternions, which compose and mix where angles do not.

use glam::{EulerRot, Quat, Vec3};
use mlua::{IntoLua, MetaMethod, UserData, UserDataMethods};

use super::Vector;
use crate::diagnostic::fault;
use crate::script::convert::from_lua;
use crate::script::errors::raise;

#[derive(Clone, Copy)]
pub struct Rotation(pub Quat);

impl Rotation {
    /// The angles are applied in the order of the `rotation` field.
    pub fn from_angles(degrees: Vec3) -> Self {
        let Vec3 { x, y, z } = degrees.map(f32::to_radians);
        Self(Quat::from_euler(EulerRot::YXZ, y, x, z))
    }

    pub fn of(value: &mlua::Value) -> Option<Self> {
        value.as_userdata()?.borrow::<Self>().ok().map(|rotation| *rotation)
    }

    fn angles(self) -> Vec3 {
        let (y, x, z) = self.0.to_euler(EulerRot::YXZ);
        Vec3::new(x, y, z).map(f32::to_degrees)
    }
}

impl UserData for Rotation {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("angles", |_, this, ()| Ok(Vector(this.angles())));
        methods.add_method("inverse", |_, this, ()| Ok(Self(this.0.inverse())));
        methods.add_meta_function(
            MetaMethod::Mul,
            |lua, (left, right): (mlua::Value, mlua::Value)| {
                let vector = from_lua(&right).ok().and_then(|right| right.as_vector());
                match (Self::of(&left), Self::of(&right), vector) {
                    (Some(left), Some(right), _) => {
                        Self((left.0 * right.0).normalize()).into_lua(lua)
                    }
                    (Some(left), _, Some(vector)) => Vector(left.0 * vector).into_lua(lua),
                    _ => Err(raise(
                        lua,
                        fault!("a rotation multiplies a rotation or a vector on its right"),
                    )),
                }
            },
        );
        methods.add_meta_method(MetaMethod::Eq, |_, this, other: mlua::Value| {
            Ok(Self::of(&other).is_some_and(|other| this.0 == other.0 || this.0 == -other.0))
        });
        methods.add_meta_method(MetaMethod::ToString, |_, this, ()| {
            let Vec3 { x, y, z } = this.angles();
            Ok(format!("ink.quat {{{x}, {y}, {z}}}"))
        });
    }
}
