//! The layers of a picture. Each is drawn by the picture's own passes, with weights on the terms of its light.

use glam::{Mat4, Vec3, Vec4};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// The whole picture, without post-processing or users' effects.
    Unprocessed,
    Background,
    Albedo,
    LitColor,
    ShadeColor,
    Highlight,
    Emission,
    Lit,
    CastShadow,
    /// The two mattes in red and green, and coverage in blue.
    Mattes,
    /// The lines, with all else black or white. The difference between the two gives their alpha.
    Lines {
        on_white: bool,
    },
    Pop {
        on_white: bool,
    },
}

impl Layer {
    pub(super) fn has_lines(self) -> bool {
        matches!(self, Self::Unprocessed | Self::Lines { .. })
    }

    /// Whether it has the background and the ordinary shading.
    pub(super) fn is_plain(self) -> bool {
        matches!(self, Self::Unprocessed | Self::Background)
    }

    pub(super) fn has_pop(self) -> bool {
        self.is_plain() || matches!(self, Self::Pop { .. })
    }

    /// The colour that stands for the background and for every surface.
    pub(super) fn ground(self) -> Vec3 {
        Vec3::splat(
            matches!(self, Self::Lines { on_white: true } | Self::Pop { on_white: true }).into(),
        )
    }

    /// The columns that `include/layers.glsl` reads.
    pub(super) fn weights(self) -> Mat4 {
        let is = |layer| f32::from(self == layer);
        let (lit, cast_shadow, constant) = match self {
            Self::Mattes => (Vec3::X, Vec3::Y, Vec3::Z),
            _ => (Vec3::splat(is(Self::Lit)), Vec3::splat(is(Self::CastShadow)), self.ground()),
        };
        Mat4::from_cols(
            Vec4::from_array(
                [Self::LitColor, Self::ShadeColor, Self::Highlight, Self::Emission].map(is),
            ),
            lit.extend(is(Self::Albedo)),
            cast_shadow.extend(self.has_pop().into()),
            constant.extend(0.0),
        )
    }
}
