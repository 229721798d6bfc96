//! SubRip (SRT) files.

use crate::diagnostic::{Result, ensure, fault};

const ARROW: &str = "-->";
/// SubRip's formatting, which is left out.
const TAGS: [&str; 4] = ["i", "b", "u", "font"];
/// The tolerance, in seconds, for a frame's time that rounding has left just short of a subtitle's.
const ROUNDING: f64 = 1e-6;

pub struct Subtitles {
    pub name: String,
    pub all: Vec<Subtitle>,
}

pub struct Subtitle {
    /// The line of the file that has its times.
    pub line: usize,
    pub seconds: std::ops::Range<f64>,
    pub text: String,
}

/// Reads `00:01:02,500`.
fn timestamp(text: &str) -> Option<f64> {
    let text = text.split_whitespace().next()?.replace(',', ".");
    let parts: Vec<f64> = text.split(':').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let is_valid =
        (2..=3).contains(&parts.len()) && parts.iter().all(|part| (0.0..1e6).contains(part));
    is_valid.then(|| parts.iter().fold(0.0, |sum, part| 60.0 * sum + part))
}

/// Removes tags such as `<i>` and `{\an8}`. Any other brackets are text.
fn without_tags(mut line: &str) -> String {
    let mut plain = String::new();
    while let Some(start) = line.find(['<', '{']) {
        let (before, rest) = line.split_at(start);
        let name = rest[1..].trim_start_matches('/').split([' ', '>']).next().unwrap_or_default();
        let end = match rest.starts_with('<') {
            true => {
                rest.find('>').filter(|_| TAGS.iter().any(|tag| name.eq_ignore_ascii_case(tag)))
            }
            false => rest.find('}').filter(|_| name.starts_with('\\')),
        };
        plain.extend([before, if end.is_some() { "" } else { &rest[..1] }]);
        line = &rest[end.unwrap_or(0) + 1..];
    }
    plain + line
}

impl Subtitles {
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let text = text.replace("\r\n", "\n");
        let lines = Vec::from_iter(text.split(['\n', '\r']).map(str::trim).zip(1..));
        let mut all = Vec::<Subtitle>::new();
        for (index, &(text, line)) in lines.iter().enumerate().filter(|line| !line.1.0.is_empty()) {
            let next = lines.get(index + 1).map_or("", |next| next.0);
            let starts_block = index == 0 || lines[index - 1].0.is_empty();
            let is_counter = text.parse::<u32>().is_ok() && (starts_block || next.contains(ARROW));
            let bad_times = |line| {
                fault!(
                    "{name}:{line}: expected a subtitle's times; write them like 00:00:01,500 --> 00:00:03,000"
                )
            };
            let times = text
                .split_once(ARROW)
                .and_then(|(start, end)| Some(timestamp(start)?..timestamp(end)?));
            match (times, all.last_mut()) {
                (Some(seconds), _) => {
                    ensure!(
                        seconds.start <= seconds.end,
                        "{name}:{line}: this subtitle ends before it starts; correct its times"
                    );
                    all.push(Subtitle { line, seconds, text: String::new() });
                }
                _ if is_counter
                    && next.split_once(ARROW).is_some_and(|(start, end)| {
                        timestamp(start).and(timestamp(end)).is_some()
                    }) => {}
                _ if is_counter => return Err(bad_times(line + 1)),
                (None, Some(last)) => {
                    last.text += if last.text.is_empty() { "" } else { "\n" };
                    last.text += &without_tags(text);
                }
                (None, None) => return Err(bad_times(line)),
            }
        }
        ensure!(!all.is_empty(), "it holds no subtitles; choose another file");
        Ok(Self { name: name.into(), all })
    }

    pub fn bytes(&self) -> usize {
        self.all.iter().map(|one| size_of::<Subtitle>() + one.text.len()).sum()
    }

    /// The text that shows at a moment. Subtitles that overlap get a line each.
    pub fn at(&self, seconds: f64) -> String {
        let shown = self.all.iter().filter(|one| one.seconds.contains(&(seconds + ROUNDING)));
        Vec::from_iter(shown.map(|one| &*one.text)).join("\n")
    }
}
