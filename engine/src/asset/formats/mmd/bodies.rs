//! The parts of rigid bodies' and joints' records that PMD and PMX share.

use glam::Vec3;

use super::reader::{METRES_PER_UNIT, Reader};
use crate::asset::model::mmd_rig::{Body, ColliderShape, Drive, Joint};
use crate::diagnostic::{Result, fault};

/// Reads a rigid body's record, from its collision group on.
pub fn body(reader: &mut Reader, node: Option<usize>) -> Result<Body> {
    let (group, meets, shape) = (reader.u8()?, reader.u16()?, reader.u8()?);
    let size = reader.point()?.abs().max(Vec3::splat(1e-4));
    let solid = match shape {
        0 => ColliderShape::Ball(size.x),
        1 => ColliderShape::Box(size),
        2 => ColliderShape::Capsule { radius: size.x, length: size.y },
        _ => return Err(fault!("its shape is {shape}, and only 0 to 2 exist; export it again")),
    };
    let place = (reader.position()?, reader.angles()?);
    let [mass, drag, spin_drag, bounce, friction] = reader.floats()?;
    let drive = match reader.u8()? {
        1 if mass > 0.0 => Drive::Free,
        2 if mass > 0.0 => Drive::Swings,
        _ => Drive::Follows,
    };
    let group = 1 << (group & 15);
    Ok(Body {
        node,
        group,
        meets,
        solid,
        place,
        mass,
        drags: [drag, spin_drag],
        bounce,
        friction,
        drive,
    })
}

/// Reads a joint's record, from its position on.
pub fn joint(reader: &mut Reader, bodies: [Option<usize>; 2]) -> Result<Joint> {
    Ok(Joint {
        bodies,
        place: (reader.position()?, reader.angles()?),
        limits: [reader.point_limits()?, reader.angle_limits()?],
        // A torque is a force times a length, and a force has a length in it already.
        springs: [reader.floats()?, reader.floats::<3, Vec3>()? * METRES_PER_UNIT.powi(2)],
    })
}
