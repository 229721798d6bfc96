//! The frames to render, where the scene's shots or a finished sequence decide them.

use super::join;
use super::output::{frame_count, holds_frames};
use super::rehearsal::load_quietly;
use crate::app::cli::{Frames, Render};
use crate::diagnostic::{Error, ErrorKind, Result, suggest};
use crate::scene::FilmShot;

fn find_shot<'a>(shots: &'a [FilmShot], wanted: &str) -> Result<&'a FilmShot> {
    let numbered = || shots.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
    shots.iter().find(|shot| &*shot.name == wanted).or_else(numbered).ok_or_else(|| {
        let advice = match shots {
            [] => "list them with ink.shots, or leave --shot out".into(),
            _ => suggest(wanted, shots.iter().map(|shot| &*shot.name)).to_string(),
        };
        Error::new(
            ErrorKind::Usage,
            format_args!("--shot {wanted}: the scene has no such shot; {advice}"),
        )
    })
}

impl Render {
    /// Sets `range` or `time`, unless the command line has.
    pub fn resolve_length(&mut self) -> Result<()> {
        let is_given = self.time.is_some() || self.range.is_some() || self.seconds.is_some();
        if is_given || self.shot.is_none() && !holds_frames(&self.output) {
            return Ok(());
        }
        let shots = load_quietly(self, None)?.script.world().scene.shots.clone();
        let (start, end) = match (&self.shot, shots.last(), &self.from) {
            (Some(wanted), ..) => find_shot(&shots, wanted).map(|shot| (shot.start, shot.end))?,
            (None, Some(last), _) => (0.0, last.end),
            (None, None, Some(pattern)) => {
                return join::frames_on_disk(pattern).map(|all| self.range = Some(all));
            }
            (None, None, None) => return Ok(()),
        };
        let [first, end] = [start, end].map(|time| frame_count(time, self.fps));
        match holds_frames(&self.output) {
            true => self.range = Some(Frames { first, last: end.max(first + 1) - 1, step: 1 }),
            false => self.time = Some(start),
        }
        Ok(())
    }
}
