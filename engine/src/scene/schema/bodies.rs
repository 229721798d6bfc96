//! The fields by which groups, models and shapes collide.

use super::types::UNIT;
use super::{Choice, Field, Property, Type};
use crate::scene::BodyKind;

const LENGTH: Type = Type::Optional(&Type::Number(0.01, 1000.0));

macro_rules! body_field {
    ($name:literal, $($field:ident).+, $ty:expr, $help:literal) => {
        Property {
            name: $name,
            ty: $ty,
            help: $help,
            refresh: None,
            get: |scene, at| Ok(scene.bodies.state(at.node).$($field).+.to_value()),
            set: Some(|scene, at, value| {
                scene.edit_body(at.node, |state| state.$($field).+ = Field::from_value(value))
            }),
        }
    };
}

#[rustfmt::skip]
pub const BODY: &[Property] = &[
    body_field!("body", fields.kind, Type::Optional(&Type::Choice(BodyKind::NAMES)),
        "Makes the object collide. Only the script moves a \"static\" body, a \"dynamic\" one falls and tumbles, and a \"character\" is a capsule for `:move`."),
    body_field!("mass", fields.mass, Type::Optional(&Type::Number(0.001, 1e6)),
        "The body's mass in kilograms. Without it, a dynamic body has 10 and a character 70."),
    body_field!("friction", fields.friction, Type::Number(0.0, 10.0),
        "How strongly the body resists sliding. Two that touch use the mean of theirs."),
    body_field!("bounce", fields.bounce, UNIT,
        "The fraction of its speed that the body keeps in a bounce. Two that touch use the greater of theirs."),
    body_field!("velocity", velocity, Type::Vector,
        "A dynamic body's velocity in the world, in metres a second."),
    body_field!("angular_velocity", angular_velocity, Type::Vector,
        "A dynamic body's spin about the world's axes, in degrees a second."),
    body_field!("body_radius", fields.radius, LENGTH,
        "The radius of a character's capsule, in metres. Without it, the capsule is fitted to the object."),
    body_field!("body_height", fields.height, LENGTH,
        "The height of a character's capsule, in the same way as `body_radius`."),
    body_field!("step_height", step_height, Type::Number(0.0, 1000.0),
        "The highest step that a character walks up or down, in metres."),
    body_field!("max_slope", max_slope, Type::Number(0.0, 89.0),
        "The steepest slope that a character walks up and stands on, in degrees."),
];
