//! Plays the window's sounds on the default device, in step with its clock.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use glam::Vec2;

use super::mixer::Mixer;
use crate::diagnostic::warn_once;
use crate::handle::Key;
use crate::scene::Voice;

/// When the device and the window are further apart than this many seconds, the sound jumps to the picture.
const MAX_DRIFT: f64 = 0.08;
/// A cue reaches the device up to a frame late. Within this many seconds it is delayed, so that its attack is heard.
const MAX_CUE_DELAY: f64 = 0.25;

/// What the window last said.
#[derive(Clone, Default)]
struct Transport {
    voices: Vec<Voice>,
    /// The film time at an instant, unless it is paused.
    running: Option<(f64, Instant)>,
}

/// The state of the device's thread.
#[derive(Default)]
struct Player {
    mixer: Mixer,
    /// The next frame of the film, at the device's rate.
    cursor: i64,
    delays: HashMap<Option<Key>, f64>,
}

#[derive(Default)]
pub struct Speaker {
    transport: Arc<Mutex<Transport>>,
    /// The device is opened for the first sound, and only tried once.
    stream: Option<Option<cpal::Stream>>,
}

fn lock(transport: &Mutex<Transport>) -> MutexGuard<'_, Transport> {
    transport.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Player {
    /// `time` is the window's, or none while it is paused.
    fn next_block(
        &mut self,
        mut voices: Vec<Voice>,
        time: Option<f64>,
        rate: u32,
        count: usize,
    ) -> Vec<Vec2> {
        let block_seconds = count as f64 / f64::from(rate);
        match time {
            None => voices.clear(),
            Some(time)
                if (self.cursor as f64 / f64::from(rate) - time).abs()
                    > MAX_DRIFT + 2.0 * block_seconds =>
            {
                *self = Self { cursor: (time * f64::from(rate)) as i64, ..Self::default() };
            }
            Some(_) => {}
        }
        let (now, earlier) =
            (self.cursor as f64 / f64::from(rate), std::mem::take(&mut self.delays));
        for voice in &mut voices {
            // A sound that the script starts with is a soundtrack, which must stay in step.
            let late = Some(now - voice.start)
                .filter(|late| voice.made_at > 0.0 && (0.0..MAX_CUE_DELAY).contains(late));
            let delay = earlier.get(&voice.key).copied().or(late).unwrap_or(0.0);
            self.delays.insert(voice.key, delay);
            voice.start += delay;
        }
        let block = self.mixer.mix(voices, (self.cursor, rate), count);
        self.cursor += if time.is_some() { count as i64 } else { 0 };
        block
    }
}

impl Speaker {
    /// Call it once a frame, with the film time unless that stands still.
    pub fn play(&mut self, voices: Vec<Voice>, time: Option<f64>) {
        let is_needed = self.stream.is_none() && !voices.is_empty();
        *lock(&self.transport) =
            Transport { voices, running: time.map(|time| (time, Instant::now())) };
        if is_needed {
            self.stream = Some(self.open());
            if let Some(None) = self.stream {
                warn_once(
                    "no sound device could be opened, so the window is silent; films still have their sound",
                );
            }
        }
    }

    fn open(&self) -> Option<cpal::Stream> {
        // ALSA would print several lines of its own for a missing device.
        #[cfg(target_os = "linux")]
        let _messages = alsa::Output::local_error_handler();
        let device = cpal::default_host().default_output_device()?;
        let config = device.default_output_config().ok()?.config();
        let (rate, channels) = (config.sample_rate, usize::from(config.channels));
        let (transport, mut player) = (self.transport.clone(), Player::default());
        let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
            let Transport { voices, running } = lock(&transport).clone();
            let time = running.map(|(time, since)| time + since.elapsed().as_secs_f64());
            let block = player.next_block(voices, time, rate, samples.len() / channels);
            samples.fill(0.0);
            for (frame, mixed) in samples.chunks_mut(channels).zip(block) {
                match frame {
                    [left, right, ..] => [*left, *right] = mixed.into(),
                    _ => frame.fill(mixed.element_sum() / 2.0),
                }
            }
        };
        let stream = device.build_output_stream(config, fill, |_| {}, None).ok()?;
        stream.play().ok().map(|()| stream)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asset::{SAMPLE_RATE, Sound};

    /// Each sample of its sound holds its own time, in tens of seconds.
    fn ramp(start: f64) -> Vec<Voice> {
        let mut sound = Sound::default();
        sound.frames.extend(
            (0..5 * SAMPLE_RATE).map(|at| Vec2::splat(at as f32 / SAMPLE_RATE as f32 / 10.0)),
        );
        vec![Voice {
            key: None,
            sound: sound.into(),
            start,
            made_at: start,
            gains: Vec2::ONE,
            loops: false,
        }]
    }

    #[test]
    fn a_song_follows_the_window_through_a_pause_and_a_scrub() {
        let (mut player, song) = (Player::default(), ramp(0.0));
        let mut heard =
            |time| (10_000.0 * player.next_block(song.clone(), time, 44_100, 441)[0].x).round();
        assert_eq!([Some(1.0), Some(1.02), Some(1.01)].map(&mut heard), [1000.0, 1010.0, 1020.0]);
        assert_eq!([None, None, Some(1.03)].map(&mut heard), [1030.0, 0.0, 1030.0]);
        assert_eq!([Some(3.0), Some(0.5)].map(&mut heard), [3000.0, 500.0]);
    }

    #[test]
    fn a_cue_that_arrives_late_keeps_its_attack() {
        let (mut player, cue) = (Player::default(), ramp(0.97));
        let mut heard =
            |time| (10_000.0 * player.next_block(cue.clone(), time, SAMPLE_RATE, 480)[0].x).round();
        assert_eq!([Some(1.0), Some(1.01)].map(&mut heard), [0.0, 10.0]);
    }
}
