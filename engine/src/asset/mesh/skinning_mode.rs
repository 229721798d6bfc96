//! The ways of skinning that keep a bent limb's thickness.

use glam::{Affine3A, Quat, Vec3, Vec4};

/// How a vertex follows several joints.
#[derive(Clone, Copy, Default)]
pub enum SkinningMode {
    #[default]
    Linear,
    /// MMD's SDEF: it turns about a centre, which two joints carry by these ends.
    Spherical {
        center: Vec3,
        ends: [Vec3; 2],
    },
    DualQuaternion,
}

impl SkinningMode {
    /// What `geometry/skin.comp` makes of joints and their weights, heaviest first. None for a linear one.
    pub(in crate::asset) fn blend(
        &self,
        pulls: impl Iterator<Item = (Affine3A, f32)>,
    ) -> Option<Affine3A> {
        if matches!(self, Self::Linear) {
            return None;
        }
        let pulls: Vec<_> =
            pulls.map(|(by, weight)| (by, by.to_scale_rotation_translation(), weight)).collect();
        let (first, scale) = (pulls[0].1.1, pulls.iter().map(|pull| pull.2 * pull.1.0.abs()).sum());
        if let Self::Spherical { center, ends } = *self {
            let turn = first.slerp(pulls[1].1.1, pulls[1].2);
            let carried: Vec3 = pulls
                .iter()
                .zip(ends)
                .map(|(pull, end)| pull.2 * pull.0.transform_point3(end))
                .sum();
            return Some(Affine3A::from_scale_rotation_translation(
                scale,
                turn,
                carried - turn * (scale * center),
            ));
        }
        let (mut real, mut dual) = (Vec4::ZERO, Vec4::ZERO);
        for (_, (_, turn, travel), weight) in pulls {
            let weight = weight.copysign(first.dot(turn));
            real += weight * Vec4::from(turn);
            dual += weight * Vec4::from(Quat::from_vec4(travel.extend(0.0)) * turn);
        }
        let [turn, dual] = [real, dual].map(|part| Quat::from_vec4(part / real.length()));
        Some(Affine3A::from_scale_rotation_translation(
            scale,
            turn,
            (dual * turn.conjugate()).xyz(),
        ))
    }
}
