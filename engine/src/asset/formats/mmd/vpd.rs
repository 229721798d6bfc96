//! Reads VPD poses, which are text.

use encoding_rs::SHIFT_JIS;

use super::motion::{Motion, STRAIGHT};
use super::reader::{point, rotation};
use crate::diagnostic::{Result, fault};

const MARK: &str = "Vocaloid Pose Data file";

/// Reads a VPD pose, or returns none if the bytes are not one.
pub fn read(bytes: &[u8]) -> Option<Result<Motion>> {
    let text = SHIFT_JIS.decode(bytes).0;
    text.starts_with(MARK).then(|| parse(&text))
}

fn parse(text: &str) -> Result<Motion> {
    let bare = text.lines().map(|line| line.split("//").next().unwrap_or_default().trim());
    let (mut lines, mut motion) =
        (bare.zip(1..).filter(|line| !line.0.is_empty()), Motion::default());
    while let Some((line, number)) = lines.next() {
        let Some((label, name)) = line.split_once('{') else { continue };
        let mut next = || lines.next().unwrap_or(("", number));
        let name = name.trim().to_owned();
        if label.starts_with("Bone") {
            let place = (point(numbers(next())?.into()), rotation(numbers(next())?.into()));
            motion.key_bone(name, 0, place, STRAIGHT);
        } else if label.starts_with("Morph") {
            motion.key_morph(name, 0, numbers::<1>(next())?[0]);
        }
    }
    Ok(motion)
}

fn numbers<const N: usize>((line, number): (&str, usize)) -> Result<[f32; N]> {
    let read = |word: &str| word.trim().parse().ok().filter(|one: &f32| one.abs() <= 1e6);
    let all: Option<Vec<f32>> = line.trim_end_matches(';').split(',').map(read).collect();
    all.and_then(|all| all.try_into().ok()).ok_or_else(|| {
        fault!(
            "line {number}: there should be {N} numbers with commas between; save the pose again"
        )
    })
}
