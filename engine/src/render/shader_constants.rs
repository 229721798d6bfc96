//! The constants and flags that Rust and the shaders share. Their GLSL is generated from these declarations.

use bitflags::Flags;
use heck::ToShoutySnakeCase;

use crate::asset::{self, Map, StrokeKind};
use crate::curve;
use crate::scene::SpriteShape;

/// Declares each constant in Rust, and makes `declared` return them all in GLSL.
macro_rules! shared_constants {
    ($($(#[$doc:meta])* $visibility:vis const $name:ident: $type:ident = $value:expr;)*) => {
        $($(#[$doc])* $visibility const $name: $type = $value;)*

        fn declared() -> String {
            [$($name.declare(stringify!($name))),*].concat()
        }
    };
}

trait GlslConstant {
    fn declare(self, name: &str) -> String;
}

impl GlslConstant for u32 {
    fn declare(self, name: &str) -> String {
        format!("const uint {name} = {self}u;\n")
    }
}

impl GlslConstant for f32 {
    fn declare(self, name: &str) -> String {
        format!("const float {name} = {self:?};\n")
    }
}

shared_constants! {
    /// The descriptor set of what changes between a pass's draws or dispatches.
    pub const DRAW_SET: u32 = 1;
    /// The descriptor set of one batch's copies, and of their posed vertices.
    pub const INSTANCE_SET: u32 = 3;
    /// The size of a `VkDrawIndirectCommand`.
    pub const DRAW_COMMAND_WORDS: u32 = 4;
    /// What each copy of an instanced draw adds to its id. It is above every node's row, which is the remainder.
    pub const COPY_ID_STEP: u32 = 4_000_037;
    /// The ids repeat after this many copies, before they would overflow. It is prime, so a grid's neighbours differ.
    pub const COPY_IDS: u32 = 1021;
    const ATLAS_WIDTH: u32 = curve::ATLAS_WIDTH as u32;
    const REFERENCE_HEIGHT: f32 = asset::REFERENCE_HEIGHT;
    const MAX_MITRE: u32 = asset::MAX_MITRE as u32;
    const MAP_COUNT: u32 = Map::ALL.len() as u32;
    /// Each posed mesh takes a multiple of so many vertices, which meets any device's alignment for a buffer.
    pub const SKIN_WORKGROUP_SIZE: u32 = 64;
    /// The words of a tile's light mask that one word of its summary stands for.
    pub const WORDS_PER_GROUP: u32 = 32;
    /// The relief, in metres, that is too shallow to shadow its own surface.
    pub const SHALLOW_RELIEF: f32 = 0.004;
    /// The furthest that a shadow lookup is offset from its surface, in texels.
    pub const MAX_LIFT: f32 = 16.0;
    /// The side of the tiles by which the ink skips what has no edge.
    pub const EDGE_TILE_SIZE: u32 = 16;
    /// The side of the tiles that are classified, and of the block of one that an invocation reads.
    pub const CLASS_TILE_SIZE: u32 = 16;
    pub const CLASS_BLOCK_SIZE: u32 = 8;
    /// The rows of tiles that one quad may span.
    pub const CLASS_BAND_ROWS: u32 = 4;
    /// The pixels that one invocation lists the cracks of. A word has a bit for each.
    pub const CRACK_BLOCK_WIDTH: u32 = 8;
    pub const CRACK_BLOCK_HEIGHT: u32 = 4;
    /// How many cracks the edge fit follows in each direction to find the end of a straight run.
    pub const MAX_EDGE_WALK: u32 = 16;
    /// How many pixels from its surface's edge a thin hull is drawn again.
    pub const HULL_LINE_REACH: u32 = 3;
    /// The cells that one invocation of a prefix sum adds up.
    pub const SCAN_GROUP: u32 = 64;
    /// How many times as far a pointer reaches after each round of pointer jumping.
    pub const JUMP_RADIX: u32 = 8;
    /// The units of arc length in a pixel. Sums of integers do not depend on their order.
    const ARC_UNITS: f32 = 256.0;
    /// How many periods to each side decide the phase of a brush's dashes or texture.
    pub const PHASE_REACH: f32 = 2.0;
    /// The presence of a point that is far from any end of a dash, in pixels.
    const FULL_PRESENCE: f32 = 1000.0;
    pub const POINT_KIND_SHIFT: u32 = 8;
    const POINT_BRUSH_SHIFT: u32 = 16;
    /// How far each side of a cut-out's edge is measured, in widths of its line.
    pub const CUTOUT_SPAN: f32 = 5.0;
    /// The directions in which glass keeps a colour for what lies outside the picture.
    pub const SURROUNDINGS_WIDTH: u32 = 32;
    /// The paths of indirect light that one step of a traced picture follows from each point.
    pub const PATHS_PER_STEP: u32 = 4;
    /// Marks a triangle that caps a hole in a mesh, and that only shadow rays hit.
    pub const ONLY_FOR_SHADOWS: u32 = 0x8000_0000;
    /// The masks of ray queries: for all that is seen, for all of that but glass, and for shadow casters.
    pub const MASK_SEEN: u32 = 1;
    pub const MASK_PAST_GLASS: u32 = 2;
    pub const MASK_CASTERS: u32 = 4;
}

bitflags::bitflags! {
    /// The first eight bits go into the G-buffer.
    #[derive(Clone, Copy, Default)]
    pub struct SurfaceFlags: u32 {
        const TOON = 1 << 0;
        const PBR = 1 << 1;
        const UNLIT = 1 << 2;
        const INKED = 1 << 3;
        const RAMP = 1 << 4;
        const HAS_HULL = 1 << 5;
        const IS_HULL = 1 << 6;
        const UNSHADOWED = 1 << 7;
        const OWN_SHADE = 1 << 8;
        const MASKED = 1 << 9;
        const BLENDED = 1 << 10;
        /// Even its opaque texels stay out of the G-buffer.
        const SEE_THROUGH = 1 << 11;
        const AUTO_SHADE = 1 << 12;
        const VEIL = 1 << 16;
        const HOLDOUT = 1 << 17;
        const SHADOW_CATCHER = 1 << 18;
    }

    /// What rays need to know about an instance.
    #[derive(Clone, Copy, Default)]
    pub struct RayFlags: u32 {
        const CASTS = 1 << 0;
        /// Only the faces by which a ray enters it cast a shadow.
        const CAPPED = 1 << 1;
        /// The mesh is closed, and so has an inside.
        const SOLID = 1 << 2;
        const TWO_SIDED = 1 << 3;
        const HOLED = 1 << 4;
        const BLENDED = 1 << 5;
        /// The mesh's vertex colours tint it.
        const TINTED = 1 << 6;
        const GLASS = 1 << 7;
        const MIRROR = 1 << 8;
        const METAL = 1 << 9;
    }

    #[derive(Clone, Copy, Default)]
    pub struct PointFlags: u32 {
        const STARTS = 1 << 0;
        const ENDS = 1 << 1;
        /// The brush's texture is mirrored across the stroke.
        const FLIPPED = 1 << 2;
        const END_OF_LIST = 1 << 3;
    }

    #[derive(Clone, Copy, Default)]
    pub struct LightFlags: u32 {
        const SUN = 1 << 0;
        const KEY = 1 << 1;
        const POP = 1 << 2;
    }
}

fn uint(name: &str, value: u32) -> String {
    value.declare(&name.to_shouty_snake_case())
}

fn flags<F: Flags<Bits = u32>>(prefix: &str) -> String {
    F::FLAGS
        .iter()
        .map(|flag| uint(&format!("{prefix}_{}", flag.name()), flag.value().bits()))
        .collect()
}

pub fn glsl() -> String {
    use SpriteShape::{Disc, Glow, Ring, Square, Star};
    [
        declared(),
        Map::ALL.map(|map| uint(&format!("Map{map:?}"), map as u32)).concat(),
        [Square, Disc, Glow, Ring, Star]
            .map(|shape| uint(&format!("Shape{shape:?}"), shape as u32))
            .concat(),
        flags::<SurfaceFlags>("SURFACE"),
        flags::<LightFlags>("LIGHT"),
        flags::<RayFlags>("RAY"),
        flags::<PointFlags>("POINT"),
        StrokeKind::ALL.map(|kind| uint(&format!("Stroke{kind:?}"), kind as u32)).concat(),
    ]
    .concat()
}
