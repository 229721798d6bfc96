//! The settings that hold for the whole picture. `declare.rs` explains the declarations.

mod declare;
mod outline;
mod post;
mod sky;

use std::sync::Arc;

use glam::Vec3;

use self::declare::*;
pub use self::outline::Outline;
pub use self::post::*;
pub use self::sky::{Daylight, Sky};
use super::schema::{Choice, Value};
use super::{CurvesId, Kind, Object, Scene};
use crate::asset::Grade;
use crate::color::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lighting {
    Sum,
    Strongest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToneMapping {
    Neutral,
    Filmic,
}

scene_settings! {
    /// Settings for the whole picture. Each call changes only the fields that it names.
    fields {
        /// The colour behind everything.
        background: Color = Color::hex(0xa9bdd6), Type::Color;
        /// The colour of light that reaches every surface. On a toon surface it shows the shade tone.
        ambient: Color = Color::BLACK, Type::Color;
        /// The colour of soft light that reaches pbr surfaces from above.
        sky_light: Color = Color::BLACK, Type::Color;
        /// The colour of soft light that reaches pbr surfaces from below.
        ground_light: Color = Color::BLACK, Type::Color;
        /// The strength of ambient occlusion: how much corners and nearby objects keep ambient, sky
        /// and ground light from pbr surfaces. 1 looks natural.
        occlusion: f32 = 0.0, Type::Number(0.0, 10.0);
        /// How far ambient occlusion reaches, in metres. On screen it is limited to 8% of the
        /// picture's height.
        occlusion_radius: f32 = 0.5, Type::Number(0.0001, 1e6);
        /// The colour that distant things fade to. Its alpha is the fog's greatest opacity.
        fog: Option<Color> = None, Type::Optional(&Type::Color);
        /// The distance at which fog begins, in metres along the camera's axis.
        fog_start: f32 = 5.0, Type::Number(-HUGE, HUGE);
        /// The distance at which fog is thickest, in metres along the camera's axis.
        fog_end: f32 = 50.0, Type::Number(-HUGE, HUGE);
        /// A colour that multiplies the shade tone of every toon surface.
        shade_tint: Color = Color::WHITE, Type::Color;
        /// How much of the light above 1, such as `emission_strength` gives, spreads as a glow.
        bloom: f32 = 0.0, Type::Number(0.0, 100.0);
        /// How lights combine. With "strongest" every light is a key light, so surfaces show only
        /// their authored tones.
        lighting: Lighting = Lighting::Sum, Type::Choice(Lighting::NAMES);
        /// The curve set that supplies the curves which a material leaves out.
        curves: Option<CurvesId> = None, CURVE_SET, then Scene::touch_curves;
        /// Under `--raytrace`, the number of times that a ray may be refracted or reflected.
        ray_depth: u32 = 8, Type::Integer(1, 64);
        /// Under `--raytrace`, multiplies the indirect light that bounces off other surfaces.
        indirect: f32 = 1.0, Type::Number(0.0, 100.0);
        /// The number of bands that indirect light has on toon surfaces. 0 leaves it smooth.
        indirect_bands: u32 = 4, Type::Integer(0, 64);
        /// How many frames back the kept buffers must reach in `render`. Without it, a frame depends on
        /// every frame before it. It is read once, when the script has loaded.
        history: Option<u32> = None, Type::Optional(&Type::Integer(1, 1_000_000));
        /// Brightens the picture by this many stops, before tone mapping.
        exposure: f32 = 0.0, Type::Number(-16.0, 16.0);
        /// Compresses light above 1 in place of clipping it. "neutral" keeps the colours below 0.8 as they
        /// are, and "filmic" adds contrast too.
        tone_mapping: Option<ToneMapping> = None, Type::Optional(&Type::Choice(ToneMapping::NAMES));
        /// Adds noise of up to one level to an 8-bit picture, which hides the steps in smooth gradients.
        dither: bool = false, Type::Bool;
        /// A colour grade: a lookup table from sRGB to sRGB.
        grade: Option<Arc<Grade>> = None, Type::Optional(&Type::Grade);
        /// How strongly `grade` applies.
        grade_amount: f32 = 1.0, UNIT;
        /// How far the picture's corners fade to `vignette_color`.
        vignette: f32 = 0.0, UNIT;
        /// The colour that the vignette fades the corners to.
        vignette_color: Color = Color::BLACK, Type::Color;
        /// The acceleration of dynamic bodies, in metres a second squared.
        gravity: Vec3 = Vec3::new(0.0, -9.81, 0.0), Type::Vector;
    }
    tables {
        outline: Outline,
        sky: Sky,
        canny: Canny,
        palette: Palette,
        paper: Paper,
        light_shafts: LightShafts,
        diffusion: Diffusion,
        speed_lines: SpeedLines,
        impact_frame: ImpactFrame,
    }
}
