//! Errors and warnings as users read them: the place, the cause and the remedy.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::sync::Mutex;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The category of an error. The values are the process's exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    Content = 1,
    Usage = 2,
    Platform = 3,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
    /// The line of the user's file that the message is about.
    pub excerpt: Option<String>,
}

impl Error {
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string(), excerpt: None }
    }

    /// Prefixes the message with the place where the error happened.
    pub fn within(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// Attaches a line of `text`, counted from 1, as the excerpt.
    pub fn quoting(self, text: &str, line: usize) -> Self {
        let code = text.lines().nth(line.wrapping_sub(1)).unwrap_or_default().trim();
        let code: String = code
            .chars()
            .take(160)
            .map(|letter| if letter.is_control() { ' ' } else { letter })
            .collect();
        Self { excerpt: (!code.is_empty()).then(|| format!("{line:>5} | {code}")), ..self }
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let message = printable(&self.message);
        let (first, rest) = message.split_at(message.find('\n').unwrap_or(message.len()));
        match &self.excerpt {
            Some(excerpt) => write!(formatter, "{first}\n{excerpt}{rest}"),
            None => formatter.write_str(&message),
        }
    }
}

impl std::error::Error for Error {}

/// An error in a scene, an asset or a shader.
macro_rules! fault {
    ($($format:tt)+) => {
        $crate::diagnostic::Error::new($crate::diagnostic::ErrorKind::Content, format_args!($($format)+))
    };
}

/// Returns a [`fault!`] unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($format:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::diagnostic::fault!($($format)+));
        }
    };
}

pub(crate) use {ensure, fault};

/// Escapes control characters, so that a name from a file cannot send escape codes to the terminal.
pub fn printable(text: &str) -> String {
    let spell = |letter: char| match letter.is_control() && !matches!(letter, '\n' | '\t') {
        true => letter.escape_unicode().to_string(),
        false => letter.into(),
    };
    text.chars().map(spell).collect()
}

/// Prints a warning, unless this very one has been printed already.
pub fn warn_once(message: impl Display) {
    static PRINTED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if PRINTED.lock().is_ok_and(|mut printed| printed.insert(message.to_string())) {
        eprintln!("warning: {}", printable(&message.to_string()));
    }
}

/// Explains a non-ASCII character that a compiler rejected on a line of `text`, counted from 1.
/// Such characters come from web pages and input methods.
pub fn stray_character(text: &str, line: usize) -> String {
    let letters = text.lines().nth(line.wrapping_sub(1)).unwrap_or_default().chars();
    let strays = letters.filter(|letter| !matches!(letter, ' '..='~' | '\t'));
    // Letters are more likely to be in a string, where they do no harm.
    let stray = strays.min_by_key(|letter| letter.is_alphanumeric());
    let named = match stray {
        Some(space) if space.is_whitespace() => {
            format!("a special space (U+{:04X})", u32::from(space))
        }
        Some(other) => format!("'{other}' (U+{:04X})", u32::from(other)),
        None => "a character".into(),
    };
    format!("{named} cannot be part of code; type this line again with plain ASCII")
}

/// The remedy for an unknown name: the nearest known one, or else a list of them.
pub fn suggest<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(unknown, &known) {
        Some(name) => format!("did you mean '{}'?", name.escape_debug()),
        None if known.is_empty() => "there are none".into(),
        None => format!("choose from {}", listed(&known)),
    }
}

/// The known name that `unknown` is most likely a misspelling of, if it is plausibly one at all.
pub fn nearest<'a>(unknown: &str, known: &[&'a str]) -> Option<&'a str> {
    let plain = |name: &str| -> String {
        name.to_lowercase().chars().filter(|letter| !"_- ".contains(*letter)).take(100).collect()
    };
    let typed = plain(unknown);
    let plausible = known.iter().filter_map(|&name| Some((typos(&typed, &plain(name))?, name)));
    plausible.min_by_key(|found| found.0).map(|found| found.1)
}

/// How many slips turn `name` into `typed`. None if it takes so many that `typed` is another word.
fn typos(typed: &str, name: &str) -> Option<usize> {
    let count = strsim::osa_distance(typed, name);
    // Files that share an extension are no more alike for it.
    let (typed, name) = match typed.rsplit_once('.').zip(name.rsplit_once('.')) {
        Some((one, other)) if one.0 == other.0 => return Some(count),
        Some((one, other)) if one.1 == other.1 => (one.0, other.0),
        _ => (typed, name),
    };
    let lengths = [typed, name].map(|word| word.chars().count());
    let changed = Vec::from_iter(typed.chars().zip(name.chars()).filter(|pair| pair.0 != pair.1));
    let is_plausible = match (lengths[0].max(lengths[1]), &changed[..]) {
        // One other letter makes another short word, unless a finger missed its key.
        (..5, &[(one, other)]) if lengths[0] == lengths[1] => are_neighbours(one, other),
        (..7, _) => count <= 1,
        (..12, _) => count <= 2,
        _ => count <= 3,
    };
    is_plausible.then_some(count)
}

/// Whether two keys touch on a US keyboard.
fn are_neighbours(one: char, other: char) -> bool {
    let place = |letter| {
        let rows = ["1234567890", "qwertyuiop", "asdfghjkl", "zxcvbnm"].into_iter().enumerate();
        // Each row starts half a key further right, so columns count half keys.
        rows.filter_map(|(row, keys)| Some((row, 2 * keys.find(letter)? + row))).next()
    };
    let places = place(one).zip(place(other));
    places.is_some_and(|(one, other)| one.0.abs_diff(other.0) <= 1 && one.1.abs_diff(other.1) <= 2)
}

/// Joins names for a message. They may come from a file, so control characters are escaped.
pub fn listed(names: &[&str]) -> String {
    const MAX: usize = 100;
    // Bare punctuation would be lost among the commas.
    let show = |name: &&str| match name.chars().any(char::is_alphanumeric) {
        true => name.escape_debug().to_string(),
        false => format!("{name:?}"),
    };
    let shown: Vec<String> = names.iter().take(MAX).map(show).collect();
    match names.len().saturating_sub(MAX) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::{nearest, suggest};

    #[test]
    fn a_typo_gets_its_name_and_another_word_gets_none() {
        let known = "sun quat color box point_light position fov hero.glb sky.png center toon";
        let known = Vec::from_iter(known.split(' '));
        for (typed, meant) in [
            ("colour", "color"),
            ("colours", "color"),
            ("centre", "center"),
            ("qaut", "quat"),
            ("bpx", "box"),
            ("FOV", "fov"),
            ("ton", "toon"),
            ("PointLight", "point_light"),
            ("postoin", "position"),
            ("hero.vrm", "hero.glb"),
            ("skyy.png", "sky.png"),
        ] {
            assert_eq!(nearest(typed, &known), Some(meant), "{typed}");
        }
        for word in ["sound", "quit", "run", "fog.png", "sea.png", "spot_light", "rotation", ""] {
            assert_eq!(nearest(word, &known), None, "{word}");
        }
    }

    #[test]
    fn a_near_name_is_offered_and_a_far_one_gets_the_list() {
        assert_eq!(suggest("colour", ["range", "color"]), "did you mean 'color'?");
        assert_eq!(suggest("brightness", ["range", "color"]), "choose from range, color");
        assert_eq!(suggest("brightness", ["a\x1b[2J"]), "choose from a\\u{1b}[2J");
    }
}
