//! Reads WAV, MP3, Ogg Vorbis and FLAC files.

use std::io::{Cursor, ErrorKind};

use glam::Vec2;
use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Fft, FixedSync, Resampler};
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::errors::Error as Damage;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use super::{SAMPLE_RATE, Sound};
use crate::budget::Reservation;
use crate::diagnostic::{Error, Result, ensure, fault};

/// A writer that streams a WAV file declares at least this many frames, since it cannot know the length.
const UNKNOWN_LENGTH: u64 = 1 << 27;

fn unreadable() -> Error {
    fault!("it is damaged, or no WAV, MP3, Ogg Vorbis or FLAC file; save it again as one of those")
}

/// Mixes more channels down. The third is the centre, and later ones alternate between the sides.
fn to_stereo(channels: &[f32]) -> Vec2 {
    match *channels {
        [] => Vec2::ZERO,
        [mono] => Vec2::splat(mono),
        [left, right, ref others @ ..] => {
            let sides = |index| if index == 0 { Vec2::ONE } else { Vec2::AXES[index % 2] };
            let rest = others.iter().enumerate().map(|(index, sample)| sides(index) * *sample);
            Vec2::new(left, right) + rest.sum::<Vec2>() * 0.5_f32.sqrt()
        }
    }
}

pub(super) fn resample(samples: &[f32], channels: usize, [from, to]: [u32; 2]) -> Result<Vec<f32>> {
    if from == to {
        return Ok(samples.into());
    }
    let frames = samples.len() / channels;
    let input = InterleavedSlice::new(samples, channels, frames).ok();
    let resampler = Fft::new(from as usize, to as usize, 1024, channels, FixedSync::Both).ok();
    let output = input
        .zip(resampler)
        .and_then(|(input, mut one)| one.process_all(&input, frames, None).ok());
    Ok(output.ok_or_else(|| fault!("cannot resample it from {from} Hz"))?.take_data())
}

impl Sound {
    pub fn decode(name: &str, file: Vec<u8>) -> Result<Self> {
        let stream = MediaSourceStream::new(Box::new(Cursor::new(file)), Default::default());
        let mut format = symphonia::default::get_probe()
            .probe(&Default::default(), stream, Default::default(), Default::default())
            .map_err(|_| unreadable())?;
        let track = format.default_track(TrackType::Audio).ok_or_else(unreadable)?.clone();
        let codec =
            track.codec_params.as_ref().and_then(|all| all.audio()).ok_or_else(unreadable)?;
        let rate = codec
            .sample_rate
            .filter(|rate| (1000..=768_000).contains(rate))
            .ok_or_else(unreadable)?;
        let mut decoder = symphonia::default::get_codecs()
            .make_audio_decoder(codec, &Default::default())
            .map_err(|_| unreadable())?;

        let (mut frames, mut samples, mut reserved) = (Vec::new(), Vec::<f32>::new(), Vec::new());
        let damaged = |frames: &[Vec2]| {
            let seconds = frames.len() as f64 / f64::from(rate);
            fault!("it is damaged or cut short after {seconds:.2} s; save it again")
        };
        loop {
            let packet = match format.next_packet() {
                Ok(Some(packet)) if packet.track_id == track.id => packet,
                Ok(Some(_)) => continue,
                Ok(None) => break,
                Err(Damage::IoError(end)) if end.kind() == ErrorKind::UnexpectedEof => break,
                Err(_) => return Err(damaged(&frames)),
            };
            let decoded = decoder.decode(&packet).map_err(|_| damaged(&frames))?;
            reserved.push(Reservation::new(
                decoded.frames() * size_of::<Vec2>() * SAMPLE_RATE.max(rate) as usize
                    / rate as usize,
            )?);
            decoded.copy_to_vec_interleaved(&mut samples);
            frames.extend(samples.chunks(decoded.spec().channels().count().max(1)).map(to_stereo));
        }
        // An MP3's length may be an estimate.
        let declared =
            track.num_frames.filter(|&all| all < UNKNOWN_LENGTH && codec.codec != CODEC_ID_MP3);
        let is_short = declared.is_some_and(|all| frames.len() as u64 + u64::from(rate / 50) < all);
        if is_short || !frames.iter().all(|frame| frame.is_finite()) {
            return Err(damaged(&frames));
        }
        ensure!(!frames.is_empty(), "it holds no sound; choose another file");
        drop(reserved);
        let samples = resample(bytemuck::cast_slice(&frames), 2, [rate, SAMPLE_RATE])?;
        Ok(Self {
            name: name.into(),
            reservation: Reservation::new(size_of_val(&samples[..]))?,
            frames: bytemuck::cast_slice(&samples).into(),
            vowels: Default::default(),
        })
    }
}
