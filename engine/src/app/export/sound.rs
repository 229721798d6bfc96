//! A film's audio track. It is encoded before anything is drawn, so that a bad file fails early.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::ffmpeg::{Ffmpeg, OnDamage};
use crate::app::interrupt::Interrupt;
use crate::diagnostic::Result;

/// The file name of the encoded track, in the film's temporary folder.
pub const TRACK: &str = "sound";
const DECODED: &str = "decoded.nut";
/// The channel layouts that every encoder takes. ffmpeg converts any other to the nearest.
const LAYOUTS: &str = "mono|stereo|5.1|7.1";

/// A stretch of a sound file, in seconds.
#[derive(Clone, Copy)]
pub struct Sound<'a> {
    /// The path is absolute, so that ffmpeg cannot mistake it for a flag or a URL.
    pub file: &'a Path,
    pub start: f64,
    pub length: f64,
}

impl Sound<'_> {
    /// Writes [`TRACK`] in `folder`. `codec` holds ffmpeg's flags for the encoder and the container.
    pub fn prepare(self, folder: &Path, codec: &str, interrupt: &Interrupt) -> Result<()> {
        let Self { file, start, length } = self;
        let input: [OsString; 4] =
            ["-ss".into(), start.to_string().into(), "-i".into(), file.into()];
        // Decoding is a run of its own, since a change of format in mid-file restarts the filters.
        // One sample of padding keeps the result readable if the sound has ended before `start`.
        let decode = format!(
            "-map 0:a:0 -t {length} -af aformat=channel_layouts={LAYOUTS},apad=pad_len=1 \
             -c:a pcm_f32le {DECODED}"
        );
        // Silence replaces damaged frames, which keeps the rest in sync, and pads a sound that ends
        // early.
        let encode = format!(
            "-i {DECODED} -af aresample=async=1:min_hard_comp=0.01:first_pts=0,\
             apad=whole_dur={length},atrim=end={length} {codec} {TRACK}"
        );
        let run = |input_arguments, arguments, on_damage| {
            Ffmpeg::start(folder, input_arguments, arguments, on_damage)?.finish(interrupt)
        };
        let prepared =
            run(&input, &decode, OnDamage::Skip).and_then(|()| run(&[], &encode, OnDamage::Fail));
        fs::remove_file(folder.join(DECODED)).ok();
        prepared.map_err(|error| {
            error.within(format_args!("cannot use the sound of '{}'", file.display()))
        })
    }
}
