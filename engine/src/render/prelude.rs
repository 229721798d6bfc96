//! The generated declarations that every one of the renderer's shaders starts with.

use super::material::brushes::BrushRow;
use super::material::layout::{HighlightShape, LineStyle, MaterialRow, Optics, Toon};
use super::passes::strokes::layouts::{CrackSample, StrokePoint, StrokeVertex};
use super::shader_constants;
use super::shader_types::{
    AtlasRegion, FaceUniforms, HitRecord, InstanceExtras, Instancing, Light, LightVolume, Lighting,
    MapPlacement, MorphOffset, Path, PosedCopies, ShadeEdit, ShaderGlobals, ShadowMap,
    SkinningMode, Sky, VertexGeometry, ViewUniforms,
};
use crate::diagnostic::Result;
use crate::shader::{Compiler, Prelude, Shared};
use crate::watch::Watch;

/// A compiler for the renderer's shaders. Files in `folder` take the place of the embedded ones.
pub fn compiler(folder: Option<&std::path::Path>, watch: Watch) -> Result<Compiler> {
    Compiler::new(prelude(), folder, watch)
}

fn prelude() -> Prelude {
    let structs = vec![
        ViewUniforms::LAYOUT,
        ShaderGlobals::LAYOUT,
        InstanceExtras::LAYOUT,
        Instancing::LAYOUT,
        PosedCopies::LAYOUT,
        Toon::LAYOUT,
        LineStyle::LAYOUT,
        HighlightShape::LAYOUT,
        Optics::LAYOUT,
        FaceUniforms::LAYOUT,
        ShadeEdit::LAYOUT,
        MaterialRow::LAYOUT,
        VertexGeometry::LAYOUT,
        MorphOffset::LAYOUT,
        SkinningMode::LAYOUT,
        MapPlacement::LAYOUT,
        AtlasRegion::LAYOUT,
        Light::LAYOUT,
        LightVolume::LAYOUT,
        Lighting::LAYOUT,
        Sky::LAYOUT,
        ShadowMap::LAYOUT,
        Path::LAYOUT,
        HitRecord::LAYOUT,
        BrushRow::LAYOUT,
        CrackSample::LAYOUT,
        StrokeVertex::LAYOUT,
        StrokePoint::LAYOUT,
    ];
    Prelude { structs, constants: shader_constants::glsl() }
}
