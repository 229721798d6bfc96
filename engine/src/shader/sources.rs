//! The texts that shaders are compiled from. Each is read once, so one compiler sees one version.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use include_dir::{Dir, File, include_dir};

use super::ShaderFile;
use super::macros::check_expansion;
use super::scan::without_comments;
use crate::diagnostic::{Result, ensure, fault, suggest};
use crate::files::{FileAccess, NOT_UTF8};
use crate::watch::Watch;

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/shaders");

const STAMP: &str = "// Copied from inkpop ";
/// Sets a user's files apart from the engine's, whatever they are called.
pub const USER_PREFIX: &str = "./";
/// What users call `shaders/library/` in an `#include`.
const LIBRARY: &str = "inkpop/";
const MAX_INCLUDES: usize = 200;

/// By the name that the compiler knows each file by.
pub type Texts = BTreeMap<String, Arc<str>>;

fn embedded() -> impl Iterator<Item = (String, &'static str)> {
    fn files_under(folder: &'static Dir) -> Vec<&'static File<'static>> {
        folder.files().chain(folder.dirs().flat_map(files_under)).collect()
    }
    files_under(&EMBEDDED)
        .into_iter()
        .filter_map(|file| Some((file.path().to_str()?.replace('\\', "/"), file.contents_utf8()?)))
}

/// One of the library's files, by the name that an `#include` gives it.
fn library_text(name: &str) -> Option<&'static str> {
    EMBEDDED.get_file(Path::new("library").join(name.strip_prefix(LIBRARY)?))?.contents_utf8()
}

/// The remedy for a missing file, if its name is meant for the library.
fn library_hint(name: &str) -> Option<String> {
    let files = EMBEDDED.get_dir("library")?.files();
    let known = files.filter_map(|file| file.path().file_name()?.to_str());
    Some(format!("the library has no such file; {}", suggest(name.rsplit_once(LIBRARY)?.1, known)))
}

pub fn engine_shader_names() -> Vec<String> {
    embedded().map(|file| file.0).filter(|name| !name.starts_with("library/")).collect()
}

/// The engine's shaders fit only each other, so the version names them all.
fn version() -> String {
    let all: BTreeMap<_, _> = embedded().collect();
    format!(
        "{}+{:.8}",
        env!("CARGO_PKG_VERSION"),
        blake3::hash(format!("{all:?}").as_bytes()).to_hex()
    )
}

/// One of the engine's shaders to edit. The stamp comes last, so that lines keep their numbers.
pub fn stamped_copy(name: &str) -> Result<String> {
    let text = embedded()
        .find(|file| file.0 == name)
        .map(|file| format!("{}\n{STAMP}{}\n", file.1, version()));
    text.ok_or_else(|| {
        fault!(
            "the engine has no shader '{name}'; {}",
            suggest(name, engine_shader_names().iter().map(String::as_str))
        )
    })
}

pub struct Sources {
    engine: Texts,
    user: Mutex<HashMap<PathBuf, Result<Arc<str>>>>,
    watch: Watch,
}

impl Sources {
    /// Files in `folder` take the place of the embedded ones.
    pub fn new(folder: Option<&Path>, watch: Watch) -> Result<Self> {
        let mut engine: Texts = embedded().map(|(name, text)| (name, text.into())).collect();
        if let Some(folder) = folder {
            ensure!(folder.is_dir(), "there is no folder of shaders '{}'", folder.display());
            let watch = unconfined(&watch);
            let mut pending = engine_shader_names();
            // The overlay shows errors, those in this folder too, so it is never replaced.
            pending.retain(|name| !name.starts_with("post/overlay."));
            let (mut seen, mut edited) = (pending.clone(), Texts::new());
            while let Some(name) = pending.pop() {
                let path = folder.join(&name);
                if watch.find(&path)?.is_some() {
                    let text =
                        read_copy(&path, &watch).map_err(|error| error.within(path.display()))?;
                    check_encoding(&path.to_string_lossy(), &text)?;
                    let new: Vec<String> = includes(&text)
                        .into_iter()
                        .map(|include| include.1)
                        .filter(|name| !seen.contains(name))
                        .collect();
                    pending.extend(new.iter().cloned());
                    seen.extend(new);
                    if engine.get(&name).is_none_or(|own| **own != text) {
                        edited.insert(name, text.into());
                    }
                }
            }
            check_expansion(&edited)?;
            engine.extend(edited);
        }
        Ok(Self { engine, user: Mutex::default(), watch })
    }

    /// The engine's files that `roots` may include, directly or not, and those themselves.
    pub fn engine_texts(&self, roots: &[&str]) -> Texts {
        let (mut texts, mut pending) =
            (Texts::new(), Vec::from_iter(roots.iter().map(|&root| root.to_owned())));
        while let Some(name) = pending.pop() {
            if let Some(text) = self.engine.get(&name)
                && texts.insert(name, text.clone()).is_none()
            {
                pending.extend(includes(text).into_iter().map(|include| include.1));
            }
        }
        texts
    }

    /// Names the texts of all the engine's shaders.
    pub fn engine_hash(&self) -> blake3::Hash {
        blake3::hash(format!("{:?}", self.engine).as_bytes())
    }

    /// A user's file and all that it includes.
    pub fn user_texts(&self, file: &ShaderFile) -> Result<Texts> {
        // A Rust program's own pass is no part of the scene.
        let watch = if file.text.is_some() { &unconfined(&self.watch) } else { &self.watch };
        file.texts(|path| {
            let mut read = self.user.lock().unwrap_or_else(PoisonError::into_inner);
            let entry = read.entry(watch.resolve(path)?);
            entry.or_insert_with(|| watch.read_text_lossy(path).map(Arc::from)).clone()
        })
    }
}

/// The same list, for files that the user chose and the scene did not.
fn unconfined(watch: &Watch) -> Watch {
    watch.with_access(FileAccess { guard: watch.access().guard.clone(), ..FileAccess::default() })
}

impl ShaderFile {
    /// Reads the file and its includes through `watch`.
    pub fn read(&self, watch: &Watch) -> Result<Texts> {
        self.texts(|path| watch.read_text_lossy(path).map(Arc::from))
    }

    fn texts(&self, read: impl Fn(&Path) -> Result<Arc<str>>) -> Result<Texts> {
        let root = format!("{USER_PREFIX}{}", self.name);
        let (mut texts, mut pending) = (Texts::new(), vec![(root, self.path.clone(), None)]);
        while let Some((name, path, included_at)) = pending.pop() {
            if texts.contains_key(&name) {
                continue;
            }
            ensure!(
                texts.len() < MAX_INCLUDES,
                "{}: it includes more than {MAX_INCLUDES} files",
                self.name
            );
            let given = self.text.clone().filter(|_| included_at.is_none());
            let text =
                given.or(library_text(shown(&name)).map(Arc::from)).map_or_else(|| read(&path), Ok);
            let text =
                text.map_err(|error| library_hint(&name).map_or(error, |hint| fault!("{hint}")));
            let opening = format!("cannot open shader '{}'", shown(&name));
            let text = text.map_err(|error| {
                error.within(
                    included_at
                        .map_or(opening.clone(), |place: String| format!("{place}: {opening}")),
                )
            })?;
            check_encoding(shown(&name), &text)?;
            // GLSL ends a line at a lone return too.
            let text: Arc<str> = text.replace("\r\n", "\n").replace('\r', "\n").into();
            for (line, included) in includes(&text) {
                let place = format!("{}:{line}", shown(&name));
                pending.push((
                    resolve(&name, &included),
                    path.with_file_name("").join(&included),
                    Some(place),
                ));
            }
            texts.insert(name, text);
        }
        Ok(texts)
    }
}

/// Bytes in another encoding do no harm in a comment, with one exception: some Shift-JIS characters
/// end in the byte of a backslash, which would join the next line to the comment.
fn check_encoding(name: &str, text: &str) -> Result<()> {
    let code = without_comments(text);
    let code: Vec<&str> = code.lines().collect();
    for ((number, line), own) in (1..).zip(text.lines()).zip(&code) {
        let hides_code = line.ends_with("\u{fffd}\\")
            && line.contains("//")
            && code.get(number).is_some_and(|next| !next.trim().is_empty());
        ensure!(!own.contains('\u{fffd}') && !hides_code, "{name}:{number}: {NOT_UTF8}");
    }
    Ok(())
}

fn read_copy(path: &Path, watch: &Watch) -> Result<String> {
    let text = watch.read_text_lossy(path)?;
    if let Some(theirs) = text.lines().find_map(|line| line.strip_prefix(STAMP)).map(str::trim) {
        ensure!(
            theirs == version(),
            "it was copied from inkpop {theirs}, and this is {}; the engine's shaders change between versions, \
             so take a new copy with `inkpop copy-shader` and move your edits to it",
            version()
        );
    }
    Ok(text)
}

/// Each with its line.
fn includes(text: &str) -> Vec<(usize, String)> {
    let included = |(line, code): (usize, &str)| {
        let rest = code.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
        Some((line, rest.split(['"', '<', '>']).nth(1)?.replace('\\', "/")))
    };
    (1..).zip(without_comments(text).lines()).filter_map(included).collect()
}

/// A user's includes are relative to the file that has them, and the engine's to `shaders/`.
pub fn resolve(includer: &str, included: &str) -> String {
    let Some(own) = includer.strip_prefix(USER_PREFIX) else { return included.into() };
    if library_text(included).is_some() {
        return format!("{USER_PREFIX}{included}");
    }
    let mut parts: Vec<&str> = own.split('/').collect();
    parts.pop();
    for part in included.split(['/', '\\']).filter(|part| *part != ".") {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    format!("{USER_PREFIX}{}", parts.join("/"))
}

pub fn shown(name: &str) -> &str {
    name.strip_prefix(USER_PREFIX).unwrap_or(name)
}
