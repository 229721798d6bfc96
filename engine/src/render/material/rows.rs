//! A material's numbers, as shaders read them.

use glam::{Vec2, Vec3, Vec4};

use crate::asset::{AlphaMode, HullUnit, Map, Material, REFERENCE_HEIGHT, Shading};
use crate::color::Color;
use crate::curve::ROWS_PER_SET;
use crate::render::shader_types::{self, SurfaceFlags, Toon};
use crate::scene::Outline;

pub fn has_hull(look: &Material) -> bool {
    // Behind glass a hull would fill the body. Its ink comes from the screen.
    look.outline && look.hull.width > 0.0 && !look.is_glass()
}

/// Glass is not, since it goes into the G-buffer: its opacity only makes it clearer.
pub fn is_see_through(look: &Material) -> bool {
    let blends = look.opacity < 1.0 || look.alpha_mode == AlphaMode::Blend && !look.depth_write;
    blends && !look.is_glass()
}

/// Whether the screen-space ink draws its edges.
pub fn is_inked(look: &Material) -> bool {
    look.outline && look.shading == Shading::Toon && (look.depth_write || !is_see_through(look))
}

pub fn row(look: &Material, curve_set: usize, has_ramp: bool) -> shader_types::Material {
    let (mut flags, shade) = match look.shading {
        Shading::Toon => (SurfaceFlags::TOON, look.shade.unwrap_or(Color::WHITE).linear_rgb()),
        Shading::Pbr => (SurfaceFlags::PBR, Vec3::splat(look.metallic)),
        Shading::Unlit => (SurfaceFlags::UNLIT, Vec3::ZERO),
    };
    flags.set(SurfaceFlags::INKED, is_inked(look));
    flags.set(SurfaceFlags::UNSHADOWED, !look.receives_shadows);
    let (character, is_painted) =
        (look.character, look.map(Map::Shift).is_some() || look.shift_channel.is_some());
    flags.set(SurfaceFlags::VEIL, character.is_veil);
    flags.set(SurfaceFlags::HAS_HULL, has_hull(look));
    flags.set(SurfaceFlags::SEE_THROUGH, is_see_through(look));
    flags.set(SurfaceFlags::RAMP, has_ramp);
    flags.set(SurfaceFlags::OWN_SHADE, look.shade.is_some());
    flags.set(SurfaceFlags::MASKED, look.alpha_mode == AlphaMode::Mask);
    flags.set(SurfaceFlags::BLENDED, look.alpha_mode == AlphaMode::Blend);
    shader_types::Material {
        color_and_pop: look.color.linear_rgb().extend(look.pop),
        shade_and_roughness: shade.extend(look.roughness),
        toon: Toon {
            highlight: look.highlight().linear_rgb(),
            shininess: look.shininess(),
            shift: look.shift,
            fog: look.fog,
            shift_strength: if is_painted { look.shift_strength } else { 0.0 },
            layer: 1 << (character.light_layer - 1),
            tint_limit: character.tint_limit,
            pad: Vec2::ZERO,
            curves: (curve_set * ROWS_PER_SET) as i32,
        },
        emission: look.emission.linear_rgb() * look.emission_strength,
        flags: flags.bits(),
        opacity: look.opacity,
        file_rank: look.file_order.map_or(0, |order| order.rank.into()),
        alpha_cutoff: look.alpha_cutoff,
        normal_strength: look.normal_strength,
        rim: look.rim.linear_rgb(),
        rim_power: look.rim_power.max(1e-5),
        rim_lift: look.rim_lift,
        shift_channel: look.shift_channel.map_or(Vec4::ZERO, |channel| Vec4::AXES[channel]),
        hair_band: character.hair_band.linear_rgb(),
        hair_band_height: character.hair_band_height,
        hair_band_width: character.hair_band_width,
        round_center: character.round_center,
        round_normals: character.round_normals,
        show_through: character.show_through,
        show_through_depth: character.show_through_depth,
        rim_lighting: look.rim_lighting,
        matcap: look.matcap_color.linear_rgb(),
        illustration: illustration(look),
        highlight_shape: highlight_shape(look),
        optics: optics(look),
        hue_shift: (look.illustration.hue_shift / 360.0).rem_euclid(1.0),
        ..Default::default()
    }
}

fn illustration(Material { illustration: own, .. }: &Material) -> shader_types::Illustration {
    let masked = |tone: Option<Color>| {
        tone.map_or(Vec4::ZERO, |tone| tone.linear() * Vec3::ONE.extend(own.tone_mask))
    };
    shader_types::Illustration {
        bright_tone: masked(own.bright_tone),
        peak_tone: masked(own.peak_tone),
        tone_thresholds: Vec2::new(own.bright_threshold, own.peak_threshold),
        pattern_turn: Vec2::from_angle(own.pattern_angle.to_radians()) * REFERENCE_HEIGHT
            / own.pattern_scale,
        pattern_density: own.pattern_density,
        rim_softness: own.rim_softness,
        rim_lit_side: own.rim_lit_side,
        rim_width: own.rim_width / REFERENCE_HEIGHT,
    }
}

fn highlight_shape(
    Material { highlight_shape: own, .. }: &Material,
) -> shader_types::HighlightShape {
    shader_types::HighlightShape {
        offset: own.offset,
        turn: Vec2::from_angle(own.angle.to_radians()),
        inv_stretch: own.stretch.abs().max(Vec2::splat(1e-3)).recip(),
        split: own.split,
        square: own.square,
        streaks_per_metre: if own.streaks > 0.0 { own.streaks.max(1e-6).recip() } else { 0.0 },
        pad: Vec2::ZERO,
    }
}

fn optics(look: &Material) -> shader_types::Optics {
    let own = look.shown_optics();
    let left = own.absorption.linear_rgb().max(Vec3::splat(1e-6));
    shader_types::Optics {
        fresnel: own.fresnel.linear(),
        absorption: left.map(f32::log2) / own.absorption_distance,
        glass: own.glass,
        inv_ior: own.ior.recip(),
        thickness: own.thickness.unwrap_or(-1.0),
        fresnel_bands: own.fresnel_bands as f32,
        reflection: if own.mirror > 0.0 { own.mirror } else { own.reflection },
    }
}

/// A hull is its surface times the hull's colour, as far as light affects it. The rest is emitted.
pub fn hull_row(
    look: &Material,
    surface: shader_types::Material,
    ink: &Outline,
) -> shader_types::Material {
    let (hull, own) = (look.hull, SurfaceFlags::from_bits_retain(surface.flags));
    let color = hull.color.unwrap_or(ink.color).linear_rgb();
    let (lit, is_lit) =
        (color * hull.lighting, hull.lighting > 0.0 && look.shading == Shading::Toon);
    let kept = SurfaceFlags::VEIL
        | SurfaceFlags::UNSHADOWED
        | SurfaceFlags::OWN_SHADE
        | SurfaceFlags::MASKED
        | SurfaceFlags::BLENDED
        | SurfaceFlags::RAMP;
    let shading = if is_lit { SurfaceFlags::TOON } else { SurfaceFlags::UNLIT };
    let in_unit = |unit| if hull.unit == unit { hull.width } else { 0.0 };
    shader_types::Material {
        color_and_pop: surface.color_and_pop * lit.extend(0.0),
        shade_and_roughness: surface.shade_and_roughness * lit.extend(1.0),
        toon: Toon { highlight: Vec3::ZERO, ..surface.toon },
        emission: color - lit,
        flags: (own & kept | shading | SurfaceFlags::IS_HULL).bits(),
        hull_channel: hull.vertex_channel.map_or(Vec4::ZERO, |channel| Vec4::AXES[channel]),
        hull_metres: in_unit(HullUnit::Metres),
        hull_share: in_unit(HullUnit::Pixels) / REFERENCE_HEIGHT,
        ..surface
    }
}
