//! Reads VMD motions.

use glam::{Quat, Vec3, Vec4};

use super::motion::{Curves, Motion, STRAIGHT};
use super::reader::{METRES_PER_UNIT, Reader, skip_damaged_tail};
use crate::asset::model::mmd_material::USUAL_LIGHT;
use crate::diagnostic::{Result, ensure};

pub const MARK: &[u8] = b"Vocaloid Motion Data";
/// A day.
const LAST_FRAME: u32 = 30 * 86_400;

/// These take the place of two bytes that a bone key's curves repeat further on.
const PHYSICS_OFF: [u8; 2] = [0x63, 0x0f];

fn switch_key(frame: u32, is_on: bool) -> (u32, Vec4, Curves) {
    (frame, Vec4::splat(is_on.into()), STRAIGHT)
}

fn frame(reader: &mut Reader) -> Result<u32> {
    let frame = reader.u32()?;
    ensure!(
        frame <= LAST_FRAME,
        "it is at frame {frame}, which is more than a day in; remove that key"
    );
    Ok(frame)
}

/// `byte` gives one of the four numbers of one lane's curve.
fn curves(byte: impl Fn(usize, usize) -> u8) -> Curves {
    [0, 1, 2, 3].map(|part| {
        Vec4::from([0, 1, 2, 3].map(|lane| f32::from(byte(lane, part).min(127)) / 127.0))
    })
}

pub fn read(reader: &mut Reader, name: &str) -> Result<Motion> {
    let is_old = reader.0.starts_with(b"Vocaloid Motion Data file");
    reader.skip(30 + if is_old { 10 } else { 20 }).map_err(|error| error.within("header"))?;
    let mut motion = Motion::default();
    reader.last_list("bone key", [4, 111], |reader| {
        let (name, frame, place) =
            (reader.name(15)?, frame(reader)?, (reader.position()?, reader.rotation()?));
        let bytes: [u8; 64] = reader.array()?;
        let is_simulated = bytes[2..4] != PHYSICS_OFF;
        motion.physics.entry(name.clone()).or_default().push(switch_key(frame, is_simulated));
        motion.key_bone(name, frame, place, curves(|lane, part| bytes[16 * lane + 4 * part]));
        Ok(())
    })?;
    reader.last_list("morph key", [4, 23], |reader| {
        motion.key_morph(reader.name(15)?, frame(reader)?, reader.float()?);
        Ok(())
    })?;
    let is_camera_motion = motion.bones.is_empty() && motion.morphs.is_empty();
    match read_stage_keys(reader, &mut motion) {
        Err(error) if is_camera_motion && motion.camera[0].is_empty() => return Err(error),
        tail => skip_damaged_tail(name, tail),
    }
    Ok(motion)
}

fn read_stage_keys(reader: &mut Reader, motion: &mut Motion) -> Result<()> {
    reader.last_list("camera key", [4, 61], |reader| camera_key(reader, motion))?;
    reader.last_list("light key", [4, 28], |reader| {
        let (frame, color, direction): (_, Vec3, _) =
            (frame(reader)?, reader.floats()?, reader.direction()?);
        let turn = Quat::from_rotation_arc(Vec3::NEG_Z, direction.normalize_or(Vec3::NEG_Y));
        // About half of a model's brightness is its ambient colour, which no light changes.
        let color = (0.5 + 0.5 * color / USUAL_LIGHT).clamp(Vec3::ZERO, Vec3::ONE);
        motion.light[0].push((frame, turn.into(), STRAIGHT));
        motion.light[1].push((frame, color.extend(1.0), STRAIGHT));
        Ok(())
    })?;
    reader.last_list("shadow key", [4, 9], |reader| reader.skip(9))?;
    reader.last_list("switch key", [4, 9], |reader| {
        let frame = frame(reader)?;
        motion.visibility.push(switch_key(frame, reader.u8()? != 0));
        reader.list("switch", [4, 21], |reader| {
            let (name, is_on) = (reader.name(20)?, reader.u8()? != 0);
            motion.switches.entry(name).or_default().push(switch_key(frame, is_on));
            Ok(())
        })
    })?;
    Ok(())
}

fn camera_key(reader: &mut Reader, motion: &mut Motion) -> Result<()> {
    let (frame, distance, target) =
        (frame(reader)?, -reader.float()? * METRES_PER_UNIT, reader.position()?);
    let ([x, y, z], bytes): (_, [u8; 24]) = (reader.floats()?, reader.array()?);
    let (fov, is_flat) = (reader.u32()?.clamp(1, 179) as f32, reader.u8()? != 0);
    let keys = [
        (target.extend(0.0), [0, 1, 2, 2]),
        (Vec4::new(x, y, -z, 0.0), [3; 4]),
        (Vec4::Z * distance, [4; 4]),
        (Vec4::new(fov, is_flat.into(), distance, 0.0), [5, 5, 4, 4]),
    ];
    for (camera_track, (value, groups)) in motion.camera.iter_mut().zip(keys) {
        camera_track.push((
            frame,
            value,
            curves(|lane, part| bytes[4 * groups[lane] + [0, 2, 1, 3][part]]),
        ));
    }
    Ok(())
}
