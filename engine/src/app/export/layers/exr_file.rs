//! A multi-layer EXR in one part, as compositors expect it.

use exr::prelude::{
    AnyChannel, AnyChannels, AttributeValue, Encoding, FlatSamples, Image, Text, f16,
};
use glam::{UVec2, Vec4};

use super::mattes::{Coverage, MatteKind, key_of};
use super::stack::{Pixel, Stack};
use crate::app::export::fingerprint::Fingerprint;
use crate::app::export::image_files::exr_file;
use crate::diagnostic::{Result, fault};
use crate::script::World;

/// Cryptomatte's usual number of objects for each pixel, two to a layer.
const RANKS: usize = 6;

/// What the file holds beside the stack.
pub struct Data {
    pub picture: Vec<Vec4>,
    pub motion: Vec<Vec4>,
    pub depth: Vec<Vec4>,
    pub coverage: Coverage,
}

#[derive(Default)]
struct Channels(Vec<AnyChannel<FlatSamples>>);

impl Channels {
    /// Adds a channel for each letter, named `prefix` and then the letter.
    fn halves(&mut self, prefix: &str, letters: &str, values: impl Iterator<Item = Vec4> + Clone) {
        for (lane, letter) in letters.chars().enumerate() {
            let samples =
                values.clone().map(|value| f16::from_f32(value[lane].min(f16::MAX.into())));
            self.0.push(AnyChannel::new(
                &*format!("{prefix}{letter}"),
                FlatSamples::F16(samples.collect()),
            ));
        }
    }

    fn floats(&mut self, name: &str, values: impl Iterator<Item = f32>) {
        self.0.push(AnyChannel::new(name, FlatSamples::F32(values.collect())));
    }
}

pub fn encode(
    size: UVec2,
    Stack(stack): &Stack,
    data: &Data,
    world: &World,
    fingerprint: Fingerprint,
) -> Result<Vec<u8>> {
    let mut channels = Channels::default();
    channels.halves("", "RGBA", data.picture.iter().copied());
    let mut add = |prefix, letters, value: fn(&Pixel) -> Vec4| {
        channels.halves(prefix, letters, stack.iter().map(value))
    };
    add("background.", "RGBA", |pixel| pixel.background);
    add("shade.", "RGBA", |pixel| pixel.shade_color.extend(pixel.coverage));
    add("lit_color.", "RGBA", |pixel| pixel.lit_color.extend(pixel.coverage));
    add("lit.", "Y", |pixel| Vec4::splat(pixel.lit));
    add("cast_shadow.", "Y", |pixel| Vec4::splat(pixel.cast_shadow));
    add("highlight.", "RGB", |pixel| pixel.highlight.extend(0.0));
    add("emission.", "RGB", |pixel| pixel.emission.extend(0.0));
    add("pop.", "RGBA", |pixel| pixel.pop);
    add("lines.", "RGBA", |pixel| pixel.lines);
    channels.halves(
        "effects.",
        "RGBA",
        stack.iter().zip(&data.picture).map(|(pixel, picture)| picture - pixel.stages()[6]),
    );
    channels.floats("motion.X", data.motion.iter().map(|motion| motion.x * size.x as f32));
    channels.floats("motion.Y", data.motion.iter().map(|motion| motion.y * size.y as f32));
    channels.floats("Z", data.depth.iter().map(|depth| depth.x));

    let mut attributes = Vec::new();
    for (name, kind) in
        [("CryptoObject", MatteKind::Object), ("CryptoMaterial", MatteKind::Material)]
    {
        let matte = data.coverage.cryptomatte(world, kind);
        for rank in 0..RANKS {
            let entries =
                || matte.pixels.iter().map(|ranked| ranked.get(rank).copied().unwrap_or_default());
            let [id, share] = [["R", "G"], ["B", "A"]][rank % 2]
                .map(|letter| format!("{name}{:02}.{letter}", rank / 2));
            channels.floats(&id, entries().map(|entry| f32::from_bits(entry.0)));
            channels.floats(&share, entries().map(|entry| entry.1));
        }
        let manifest =
            matte.manifest.into_iter().map(|(name, hash)| (name, format!("{hash:08x}").into()));
        let manifest = serde_json::Value::Object(manifest.collect()).to_string();
        for (field, value) in [
            ("name", name),
            ("hash", "MurmurHash3_32"),
            ("conversion", "uint32_to_float32"),
            ("manifest", &manifest),
        ] {
            let key = Text::from(&*format!("cryptomatte/{}/{field}", key_of(name)));
            attributes
                .push((key, AttributeValue::Text(Text::from_slice_unchecked(value.as_bytes()))));
        }
    }
    let channels = AnyChannels::sort(channels.0.into());
    let mut image = Image::from_encoded_channels(
        (size.x as usize, size.y as usize),
        Encoding::SMALL_LOSSLESS,
        channels,
    );
    image.layer_data.attributes.other.extend(attributes);
    exr_file(&mut image, Some(fingerprint.text()))
        .map_err(|error| fault!("cannot encode the layers: {error}"))
}
