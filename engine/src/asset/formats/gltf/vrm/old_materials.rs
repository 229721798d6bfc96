//! VRM 0.x's Unity materials, rewritten as glTF materials with MToon 1.0.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use serde_json::{Value, json};

use super::mtoon;
use crate::asset::formats::gltf::fields::Fields;
use crate::color::Color;

pub fn upgrade(document: &Value) -> Vec<Value> {
    let properties = &document["extensions"]["VRM"]["materialProperties"];
    let plain = document["materials"].items();
    let olds: Vec<Option<Old>> = (0..plain.len()).map(|at| Old::new(&properties[at])).collect();
    let queues = |mode: Mode| {
        let group = olds.iter().flatten().filter(|old| old.mode() == mode);
        Vec::from_iter(group.map(Old::queue).collect::<BTreeSet<i64>>())
    };
    let (writers, others) = (queues(Mode::BlendWithDepth), queues(Mode::Blend));
    let upgrade = |(plain, old): (&Value, &Option<Old>)| {
        let Some(old) = old else { return plain.clone() };
        let rank = |queues: &[i64]| queues.partition_point(|&queue| queue < old.queue()) as i64;
        let offset = match old.mode() {
            Mode::BlendWithDepth => rank(&writers),
            Mode::Blend => rank(&others) + 1 - others.len() as i64,
            Mode::Opaque | Mode::Cutout => 0,
        };
        old.upgrade(plain, offset)
    };
    plain.iter().zip(&olds).map(upgrade).collect()
}

/// Unity's colours are sRGB, with alpha as it is.
pub fn linear(color: [f32; 4]) -> [f32; 4] {
    Color(color.map(|channel| channel.clamp(0.0, 1.0))).linear().into()
}

/// Unity's V runs up the image, and glTF's runs down.
pub fn placement(scale: [f32; 2], offset: [f32; 2]) -> Value {
    json!({ "scale": scale, "offset": [offset[0], 1.0 - scale[1] - offset[1]] })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Opaque,
    Cutout,
    Blend,
    BlendWithDepth,
}

struct Old<'a> {
    properties: &'a Value,
    /// The rest of an unlit shader's name. None for MToon.
    unlit: Option<&'a str>,
}

impl<'a> Old<'a> {
    /// Reads the properties, unless the glTF material is the one to use.
    fn new(properties: &'a Value) -> Option<Self> {
        let shader = properties["shader"].text()?;
        let unlit = shader.strip_prefix("VRM/Unlit");
        (unlit.is_some() || shader == "VRM/MToon").then_some(Self { properties, unlit })
    }

    fn number(&self, name: &str, default: f32) -> f32 {
        self.properties["floatProperties"][name].number_or(default)
    }

    fn vector(&self, name: &str, default: [f32; 4]) -> [f32; 4] {
        self.properties["vectorProperties"][name].numbers().unwrap_or(default)
    }

    fn texture(&self, name: &str) -> Option<Value> {
        let index = self.properties["textureProperties"][name].whole()?;
        let [x, y, width, height] = self.vector("_MainTex", [0.0, 0.0, 1.0, 1.0]);
        let moved = placement([width, height], [x, y]);
        Some(json!({ "index": index, "extensions": { "KHR_texture_transform": moved } }))
    }

    fn queue(&self) -> i64 {
        self.properties["renderQueue"].as_i64().unwrap_or(0)
    }

    fn mode(&self) -> Mode {
        let has = |keyword: &str| self.properties["keywordMap"][keyword].is_true();
        let writes_depth = self.number("_ZWrite", 0.0) == 1.0;
        match (self.unlit, self.number("_BlendMode", 0.0)) {
            (Some("Cutout"), _) => Mode::Cutout,
            (Some("Transparent"), _) => Mode::Blend,
            (Some("TransparentZWrite"), _) => Mode::BlendWithDepth,
            (Some(_), _) => Mode::Opaque,
            _ if has("_ALPHABLEND_ON") && writes_depth => Mode::BlendWithDepth,
            _ if has("_ALPHABLEND_ON") => Mode::Blend,
            _ if has("_ALPHATEST_ON") => Mode::Cutout,
            // Some exporters write no keywords.
            (_, 1.0) => Mode::Cutout,
            (_, 2.0) => Mode::Blend,
            (_, 3.0) => Mode::BlendWithDepth,
            _ => Mode::Opaque,
        }
    }

    fn upgrade(&self, plain: &Value, queue_offset: i64) -> Value {
        let color = linear(self.vector("_Color", [1.0; 4]));
        let mut toon = match self.unlit {
            Some(_) => {
                json!({ "shadeColorFactor": color, "shadeMultiplyTexture": self.texture("_MainTex") })
            }
            None => self.toon(),
        };
        toon["transparentWithZWrite"] = (self.mode() == Mode::BlendWithDepth).into();
        toon["renderQueueOffsetNumber"] = queue_offset.into();
        let mut normals = self.texture("_BumpMap").unwrap_or_default();
        normals["scale"] = self.number("_BumpScale", 1.0).into();
        json!({
            "name": plain["name"].text().or(self.properties["name"].text()),
            "pbrMetallicRoughness": {
                "baseColorFactor": color,
                "baseColorTexture": self.texture("_MainTex"),
                "metallicFactor": 0.0,
                "roughnessFactor": 0.9,
            },
            "normalTexture": normals,
            // Alone among the colours, Unity keeps this one linear.
            "emissiveFactor": self.vector("_EmissionColor", [0.0; 4]),
            "emissiveTexture": self.texture("_EmissionMap"),
            "alphaMode": match self.mode() {
                Mode::Opaque => "OPAQUE",
                Mode::Cutout => "MASK",
                Mode::Blend | Mode::BlendWithDepth => "BLEND",
            },
            "alphaCutoff": self.number("_Cutoff", 0.5),
            "doubleSided": self.properties["floatProperties"]["_CullMode"]
                .number()
                .map_or(plain["doubleSided"].is_true(), |culled| culled != 2.0),
            "extensions": { mtoon::EXTENSION: toon },
        })
    }

    fn toon(&self) -> Value {
        let shift = self.number("_ShadeShift", 0.0);
        let toony = 1.0 - (1.0 - self.number("_ShadeToony", 0.9)) * (1.0 - shift) / 2.0;
        // In centimetres, or in hundredths of half the picture's height.
        let (width_mode, width_unit) = match self.number("_OutlineWidthMode", 0.0) {
            1.0 => ("worldCoordinates", 0.01),
            2.0 => ("screenCoordinates", 0.005),
            _ => ("none", 0.0),
        };
        let is_outline_lit = self.number("_OutlineColorMode", 0.0) == 1.0;
        json!({
            "shadeColorFactor": linear(self.vector("_ShadeColor", [0.97, 0.81, 0.86, 1.0])),
            "shadeMultiplyTexture": self.texture("_ShadeTexture").or(self.texture("_MainTex")),
            "shadingShiftFactor": -shift - (1.0 - toony),
            "shadingToonyFactor": toony,
            "matcapTexture": { "index": self.properties["textureProperties"]["_SphereAdd"] },
            "parametricRimColorFactor": linear(self.vector("_RimColor", [0.0; 4])),
            "parametricRimFresnelPowerFactor": self.number("_RimFresnelPower", 1.0),
            "parametricRimLiftFactor": self.number("_RimLift", 0.0),
            "rimMultiplyTexture": self.texture("_RimTexture"),
            "outlineWidthMode": width_mode,
            "outlineWidthFactor": self.number("_OutlineWidth", 0.0) * width_unit,
            "outlineWidthMultiplyTexture": self.texture("_OutlineWidthTexture"),
            "outlineColorFactor": linear(self.vector("_OutlineColor", [0.0; 4])),
            "outlineLightingMixFactor":
                self.number("_OutlineLightingMix", 1.0) * f32::from(is_outline_lit),
            "uvAnimationMaskTexture": self.texture("_UvAnimMaskTexture"),
            "uvAnimationScrollXSpeedFactor": self.number("_UvAnimScrollX", 0.0),
            "uvAnimationScrollYSpeedFactor": -self.number("_UvAnimScrollY", 0.0),
            "uvAnimationRotationSpeedFactor": self.number("_UvAnimRotation", 0.0) * TAU,
        })
    }
}
