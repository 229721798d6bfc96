//! A film's audio track. It is encoded before anything is drawn, so that a bad file fails early.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::Path;

use super::ffmpeg::{Ffmpeg, OnDamage};
use crate::app::interrupt::Interrupt;
use crate::asset::SAMPLE_RATE;
use crate::diagnostic::{Result, fault};

/// The file name of the encoded track, in the film's temporary folder.
pub const TRACK: &str = "sound";
const MIXDOWN: &str = "mixdown.raw";
const DECODED: &str = "decoded.nut";
/// The channel layouts that every encoder takes. ffmpeg converts any other to the nearest.
const LAYOUTS: &str = "mono|stereo|5.1|7.1";

/// A stretch of a film's sound, in seconds.
#[derive(Clone, Copy)]
pub struct Sound<'a> {
    /// The file of `--audio`. Its path is absolute, so that ffmpeg cannot mistake it for a flag or a URL.
    pub song: Option<&'a Path>,
    /// The scene's sounds over that stretch, as raw stereo floats.
    pub mixdown: Option<&'a File>,
    pub start: f64,
    pub length: f64,
}

impl Sound<'_> {
    /// Writes [`TRACK`] in `folder`. `codec` holds ffmpeg's flags for the encoder and the container.
    pub fn prepare(self, folder: &Path, codec: &str, interrupt: &Interrupt) -> Result<()> {
        let Self { song, mixdown, start, length } = self;
        let run = |input_arguments: &[OsString], arguments: &str, on_damage| {
            Ffmpeg::start(folder, input_arguments, arguments, on_damage)?.finish(interrupt)
        };
        // Decoding is a run of its own, since a change of format in mid-file restarts the filters.
        // One sample of padding keeps the result readable if the sound has ended before `start`.
        let decode = |file: &Path| {
            let input = ["-ss".into(), start.to_string().into(), "-i".into(), file.into()];
            let arguments = format!(
                "-map 0:a:0 -t {length} -af aformat=channel_layouts={LAYOUTS},apad=pad_len=1 -c:a pcm_f32le {DECODED}"
            );
            run(&input, &arguments, OnDamage::Skip)
        };
        let store = |mut raw: &File| {
            let copied = raw
                .rewind()
                .and_then(|()| io::copy(&mut raw, &mut File::create(folder.join(MIXDOWN))?));
            copied.map(drop).map_err(|error| fault!("{error}"))
        };
        let raw_input = mixdown
            .map(|_| format!("-f f32le -ar {SAMPLE_RATE} -ac 2 -i {MIXDOWN}"))
            .unwrap_or_default();
        // Silence replaces damaged frames, which keeps the rest in sync, and pads a sound that ends early.
        let fit = format!(
            "aresample=async=1:min_hard_comp=0.01:first_pts=0,apad=whole_dur={length},atrim=end={length}"
        );
        let filters = match (song, mixdown) {
            (Some(_), Some(_)) => format!(
                "-i {DECODED} -filter_complex [0:a]{fit}[scene];[1:a]{fit}[song];[scene][song]amix=normalize=0"
            ),
            (Some(_), None) => format!("-i {DECODED} -af {fit}"),
            (None, _) => format!("-af {fit}"),
        };
        let encode = || run(&[], &format!("{raw_input} {filters} {codec} {TRACK}"), OnDamage::Fail);
        let prepared = song
            .map_or(Ok(()), decode)
            .and_then(|()| mixdown.map_or(Ok(()), store))
            .and_then(|()| encode());
        fs::remove_file(folder.join(DECODED)).ok();
        prepared.map_err(|error| match song {
            Some(file) => {
                error.within(format_args!("cannot use the sound of '{}'", file.display()))
            }
            None => error.within("cannot encode the scene's sound"),
        })
    }
}
