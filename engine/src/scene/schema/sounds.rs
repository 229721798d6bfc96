//! The fields of sounds.

use super::types::HUGE;
use super::{Field, Property, Type, property};
use crate::asset::{MediaKind, Sound};

const ANY_NUMBER: Type = Type::Number(-HUGE, HUGE);

/// A field that can only be read.
macro_rules! measured {
    ($name:literal, $ty:expr, $help:literal, |$scene:ident, $row:ident| $value:expr) => {
        Property {
            name: $name,
            ty: $ty,
            help: $help,
            refresh: None,
            get: |$scene, super::At { row: $row, .. }| Ok($value.to_value()),
            set: None,
        }
    };
}

#[rustfmt::skip]
pub const SOUND: &[Property] = &[
    property!("file", Type::Media(MediaKind::Sound), "The WAV, MP3, Ogg Vorbis or FLAC file, if it is not given as the first item.",
        |scene, at| scene.sounds.asset[at.row]),
    property!("volume", Type::Number(0.0, 100.0), "Multiplies the amplitude.",
        |scene, at| scene.sounds.volume[at.row]),
    property!("pan", Type::Number(-1.0, 1.0), "The balance, from -1 for the left channel alone to 1 for the right.",
        |scene, at| scene.sounds.pan[at.row]),
    property!("loop", Type::Bool, "True repeats the sound until it is destroyed.",
        |scene, at| scene.sounds.loops[at.row]),
    property!("delay", Type::Number(-1e6, 1e6), "The seconds from when the sound was made to its start. Below 0, it starts part of the way through.",
        |scene, at| scene.sounds.delay[at.row]),
    measured!("seconds", ANY_NUMBER, "The file's length.",
        |scene, row| scene.sounds.asset[row].seconds()),
    measured!("playing", Type::Bool, "Whether the sound has started and has not ended.",
        |scene, row| scene.sound_position(row, scene.film_time()).is_some()),
    measured!("loudness", ANY_NUMBER, "The root mean square of the file's samples around the present moment, whatever the `volume`. A full-scale tone gives 0.71.",
        |scene, row| scene.measure_sound(row, Sound::loudness)),
    measured!("bands", Type::List(&ANY_NUMBER), "The `loudness` of eight octaves, centred on 62.5, 125, 250, 500, 1000, 2000, 4000 and 8000 Hz.",
        |scene, row| scene.measure_sound(row, Sound::bands).to_vec()),
];
