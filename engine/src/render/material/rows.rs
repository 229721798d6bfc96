//! Computes the fields of a material's GPU row that combine several of the material's own.

use glam::{Vec2, Vec3, Vec4};

use super::layout::{HighlightShape, MaterialRow, Optics, Toon};
use crate::asset::{
    AlphaMode, ColorChannel, HullUnit, Map, Material, REFERENCE_HEIGHT, RimMode, Shading,
};
use crate::color::Color;
use crate::curve::ROWS_PER_SET;
use crate::render::shader_constants::SurfaceFlags;
use crate::scene::Outline;

pub fn has_hull(material: &Material) -> bool {
    // Behind glass a hull would fill the body. Its ink comes from the screen.
    material.has_lines() && material.hull > 0.0 && !material.is_glass()
}

/// Whether all of the surface is blended. Glass is not, since it goes into the G-buffer: its opacity
/// only makes it clearer.
pub fn is_see_through(material: &Material) -> bool {
    let blends =
        material.opacity < 1.0 || material.alpha_mode == AlphaMode::Blend && !material.depth_write;
    blends && !material.is_glass()
}

/// Whether the screen-space ink draws the surface's edges.
pub fn is_inked(material: &Material) -> bool {
    material.has_lines()
        && material.shading == Shading::Toon
        && (material.depth_write || !is_see_through(material))
}

pub fn surface_row(material: &Material, curve_set: usize, has_ramp: bool) -> MaterialRow {
    let auto_shade = material
        .auto_shade
        .filter(|_| material.shade.is_none() && material.map(Map::Shade).is_none());
    let shade = material.shade.or(auto_shade).unwrap_or(Color::WHITE);
    let (mut flags, shade) = match material.shading {
        Shading::Toon => (SurfaceFlags::TOON, shade.linear_rgb()),
        Shading::Pbr => (SurfaceFlags::PBR, Vec3::splat(material.metallic)),
        Shading::Unlit => (SurfaceFlags::UNLIT, Vec3::ZERO),
    };
    flags.set(SurfaceFlags::INKED, is_inked(material));
    flags.set(SurfaceFlags::UNSHADOWED, !material.receive_shadows);
    flags.set(SurfaceFlags::VEIL, material.veil);
    flags.set(SurfaceFlags::HOLDOUT, material.holdout);
    flags.set(SurfaceFlags::SHADOW_CATCHER, material.shadow_catcher);
    flags.set(SurfaceFlags::HAS_HULL, has_hull(material));
    flags.set(SurfaceFlags::SEE_THROUGH, is_see_through(material));
    flags.set(SurfaceFlags::RAMP, has_ramp);
    flags.set(SurfaceFlags::OWN_SHADE, material.shade.is_some());
    flags.set(SurfaceFlags::AUTO_SHADE, auto_shade.is_some());
    flags.set(SurfaceFlags::MASKED, material.alpha_mode == AlphaMode::Mask);
    flags.set(SurfaceFlags::BLENDED, material.alpha_mode == AlphaMode::Blend);
    MaterialRow {
        color_and_pop: material.color.linear_rgb().extend(material.pop),
        shade_and_roughness: shade.extend(material.roughness),
        toon: toon(material, curve_set),
        highlight_shape: highlight_shape(material),
        optics: optics(material),
        emission: material.emission.linear_rgb() * material.emission_strength,
        flags: flags.bits(),
        shift_channel: channel_mask(material.shift_vertex_color),
        pattern_turn: Vec2::from_angle(material.pattern_angle.to_radians()) * REFERENCE_HEIGHT
            / material.pattern_scale,
        rim_tint: f32::from(material.rim_mode == RimMode::Tint),
        file_rank: material.file_order.map_or(0, |order| order.rank.into()),
        ..MaterialRow::declared(material)
    }
}

fn channel_mask(channel: Option<ColorChannel>) -> Vec4 {
    channel.map_or(Vec4::ZERO, |channel| Vec4::AXES[channel as usize])
}

fn toon(material: &Material, curve_set: usize) -> Toon {
    let has_shift_map = material.map(Map::Shift).is_some() || material.shift_vertex_color.is_some();
    Toon {
        highlight: material.highlight().linear_rgb(),
        shininess: material.shininess(),
        shift: material.shift,
        curves: (curve_set * ROWS_PER_SET) as i32,
        shift_strength: if has_shift_map { material.shift_strength } else { 0.0 },
        fog: material.fog,
        layer: 1 << (material.light_layer - 1),
        tint_limit: material.tint_limit,
        pad: Vec2::ZERO,
    }
}

fn highlight_shape(material: &Material) -> HighlightShape {
    let spacing = material.highlight_streaks;
    HighlightShape {
        offset: material.highlight_offset,
        turn: Vec2::from_angle(material.highlight_angle.to_radians()),
        inv_stretch: material.highlight_stretch.abs().max(Vec2::splat(1e-3)).recip(),
        split: material.highlight_split,
        square: material.highlight_square,
        streaks_per_metre: if spacing > 0.0 { spacing.max(1e-6).recip() } else { 0.0 },
        pad: Vec2::ZERO,
    }
}

fn optics(material: &Material) -> Optics {
    let transmitted = material.absorption.linear_rgb().max(Vec3::splat(1e-6));
    let if_lit = |amount: f32| if material.is_lit() { amount } else { 0.0 };
    Optics {
        fresnel: material.fresnel.linear(),
        absorption: transmitted.map(f32::log2) / material.absorption_distance,
        glass: if_lit(material.glass),
        inv_ior: material.ior.recip(),
        thickness: material.thickness.unwrap_or(-1.0),
        fresnel_bands: material.fresnel_bands as f32,
        reflection: if_lit(if material.mirror > 0.0 {
            material.mirror
        } else {
            material.reflection
        }),
    }
}

/// A hull is its surface times the hull's colour, as far as light affects it. The rest is emitted.
pub fn hull_row(material: &Material, surface: MaterialRow, ink: &Outline) -> MaterialRow {
    let surface_flags = SurfaceFlags::from_bits_retain(surface.flags);
    let color = material.hull_color.unwrap_or(ink.color).linear_rgb();
    let (lit, is_lit) = (
        color * material.hull_lighting,
        material.hull_lighting > 0.0 && material.shading == Shading::Toon,
    );
    let kept = SurfaceFlags::VEIL
        | SurfaceFlags::UNSHADOWED
        | SurfaceFlags::OWN_SHADE
        | SurfaceFlags::MASKED
        | SurfaceFlags::BLENDED
        | SurfaceFlags::RAMP;
    let shading = if is_lit { SurfaceFlags::TOON } else { SurfaceFlags::UNLIT };
    let in_unit = |unit| if material.hull_unit == unit { material.hull } else { 0.0 };
    MaterialRow {
        color_and_pop: surface.color_and_pop * lit.extend(0.0),
        shade_and_roughness: surface.shade_and_roughness * lit.extend(1.0),
        toon: Toon { highlight: Vec3::ZERO, ..surface.toon },
        emission: color - lit,
        flags: (surface_flags & kept | shading | SurfaceFlags::IS_HULL).bits(),
        hull_channel: channel_mask(material.hull_vertex_color),
        hull_metres: in_unit(HullUnit::Metres),
        hull_share: in_unit(HullUnit::Pixels) / REFERENCE_HEIGHT,
        ..surface
    }
}
