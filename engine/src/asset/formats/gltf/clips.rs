//! glTF animations as clips.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec4;
use gltf::json::animation::{self, Interpolation, Property};
use gltf::json::validation::Checked::{Invalid, Valid};
use gltf::json::{Accessor, Animation, Index};
use serde_json::Value;

use super::fields::Fields;
use super::materials::Draft;
use super::nodes::Placed;
use super::pointers;
use super::source::Source;
use crate::asset::{AnimatedProperty, Channel, Clip, KeyInterpolation, Track};
use crate::budget::Reservation;
use crate::diagnostic::{Result, ensure, fault};

pub fn read(source: &Source, placed: &[Placed], materials: &[Draft]) -> Result<Vec<Clip>> {
    let clips = source.root.animations.iter().enumerate().map(|(index, animation)| {
        let reader = Reader {
            source,
            materials,
            times: HashMap::new(),
            bytes: 0,
            reservation: Reservation::default(),
        };
        reader
            .clip(animation, &source.document["animations"][index], placed)
            .map_err(|error| error.within(format_args!("animation {index}")))
    });
    clips.collect()
}

struct Reader<'a> {
    source: &'a Source,
    materials: &'a [Draft],
    /// The key times by accessor, since most tracks of a clip share theirs.
    times: HashMap<usize, Arc<[f32]>>,
    bytes: usize,
    reservation: Reservation,
}

impl Reader<'_> {
    fn clip(mut self, animation: &Animation, described: &Value, placed: &[Placed]) -> Result<Clip> {
        let mut tracks = Vec::new();
        for (index, channel) in animation.channels.iter().enumerate() {
            let sampler = &animation.samplers[channel.sampler.value()];
            let read = match described["channels"][index]["target"]["pointer"].text() {
                Some(pointer) => self.pointer_tracks(pointer, sampler, placed),
                None => self.node_tracks(&channel.target, sampler, placed),
            };
            tracks.extend(read.map_err(|error| error.within(format_args!("channel {index}")))?);
        }
        let ends = tracks.iter().filter_map(|track| track.times.last().copied());
        Ok(Clip {
            name: animation.name.clone().unwrap_or_default(),
            seconds: ends.fold(0.0, f32::max),
            tracks,
            root_path: None,
            reservation: self.reservation,
        })
    }

    fn pointer_tracks(
        &mut self,
        pointer: &str,
        sampler: &animation::Sampler,
        placed: &[Placed],
    ) -> Result<Vec<Track>> {
        let Some((mut properties, width)) = pointers::resolve(self.source, pointer, placed) else {
            self.source.warn(format_args!(
                "inkpop does not animate '{:.200}'",
                pointer.escape_debug().to_string()
            ));
            return Ok(Vec::new());
        };
        if let [AnimatedProperty::Material(original, property)] = properties[..] {
            let copies =
                self.materials.iter().enumerate().filter(|one| one.1.copy_of == Some(original));
            properties.extend(copies.map(|(copy, _)| AnimatedProperty::Material(copy, property)));
        }
        let numbers = match width {
            1 => self.numbers::<1>(sampler.output),
            2 => self.numbers::<2>(sampler.output),
            3 => self.numbers::<3>(sampler.output),
            _ => self.numbers::<4>(sampler.output),
        }?;
        let mut tracks = Vec::new();
        for property in properties {
            tracks.extend(self.tracks(&[Channel::Property(property)], sampler, &numbers, width)?);
        }
        Ok(tracks)
    }

    fn node_tracks(
        &mut self,
        target: &animation::Target,
        sampler: &animation::Sampler,
        placed: &[Placed],
    ) -> Result<Vec<Track>> {
        let Placed { node, morphs } = placed.get(target.node.value()).ok_or_else(|| {
            fault!("it moves node {}, which does not exist; export it again", target.node)
        })?;
        let (channels, numbers, width) = match target.path {
            Valid(Property::Translation) => {
                (vec![Channel::Position(*node)], self.numbers::<3>(sampler.output)?, 3)
            }
            Valid(Property::Rotation) => {
                (vec![Channel::Rotation(*node)], self.numbers::<4>(sampler.output)?, 4)
            }
            Valid(Property::Scale) => {
                (vec![Channel::Scale(*node)], self.numbers::<3>(sampler.output)?, 3)
            }
            Valid(Property::MorphTargetWeights) => (
                morphs.clone().map(Channel::Morph).collect(),
                self.numbers::<1>(sampler.output)?,
                1,
            ),
            Invalid => return Ok(Vec::new()),
        };
        self.tracks(&channels, sampler, &numbers, width)
    }

    /// Each key has `width` of the `numbers` for each channel.
    fn tracks(
        &mut self,
        channels: &[Channel],
        sampler: &animation::Sampler,
        numbers: &[f32],
        width: usize,
    ) -> Result<Vec<Track>> {
        let (interpolation, values_per_key) = match sampler.interpolation {
            Valid(Interpolation::Step) => (KeyInterpolation::Step, 1),
            Valid(Interpolation::CubicSpline) => (KeyInterpolation::Cubic, 3),
            _ => (KeyInterpolation::Linear, 1),
        };
        let times = self.times(sampler.input)?;
        let count = times.len() * values_per_key;
        if count == 0 || channels.is_empty() {
            return Ok(Vec::new());
        }
        let (found, needed) = (numbers.len() / width, count * channels.len());
        ensure!(
            found >= needed,
            "its keys need {needed} values, but it has {found}; export it again"
        );
        self.pay(needed * size_of::<Vec4>() + channels.len() * size_of::<Track>())?;

        let records = numbers.chunks_exact(width * channels.len()).take(count);
        let tracks = channels.iter().enumerate().map(|(column, &channel)| {
            let values = records.clone().map(|record| {
                let mut value = [0.0; 4];
                value[..width].copy_from_slice(&record[column * width..][..width]);
                Vec4::from(value)
            });
            Track { channel, interpolation, times: times.clone(), values: values.collect() }
        });
        Ok(tracks.collect())
    }

    fn times(&mut self, accessor: Index<Accessor>) -> Result<Arc<[f32]>> {
        if let Some(times) = self.times.get(&accessor.value()) {
            return Ok(times.clone());
        }
        let mut times = self.numbers::<1>(accessor)?;
        self.pay(size_of_val(&times[..]))?;
        // Rounding in an exporter can put a key just before the one that it follows.
        for key in 1..times.len() {
            times[key] = times[key].max(times[key - 1]);
        }
        Ok(self.times.entry(accessor.value()).or_insert(times.into()).clone())
    }

    fn numbers<const N: usize>(&self, accessor: Index<Accessor>) -> Result<Vec<f32>> {
        Ok(self.source.finite_floats::<N>(accessor)?.into_flattened())
    }

    fn pay(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        self.reservation = Reservation::default();
        self.reservation = Reservation::new(self.bytes)?;
        Ok(())
    }
}
