//! Where a scene's files come from.

mod named_shaders;
mod place;

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::named_shaders::NamedShader;
pub use self::place::Place;
use super::ScriptOptions;
use crate::asset::{
    Grade, Image, Library, Media, MediaKind, Model, names_model, palette_of, parse_palette,
};
use crate::color::Color;
use crate::diagnostic::{Result, ensure, fault, nearest, suggest};
use crate::files::ends_in;
use crate::scene::schema::Assets;
use crate::shader::ShaderFile;
use crate::watch::Watch;
use crate::{embedded, files};

const VIEWER: &str = "viewer.lua";
const MAX_TEXT_MIB: usize = 64;
/// Starts the names of the built-in looks' files, which no scene's folder holds.
const LOOKS: &str = "<inkpop>/scripts/looks/";

#[derive(Clone, Debug)]
pub enum Source {
    File(PathBuf),
    /// A path under `scripts/`, as embedded in the binary.
    BuiltIn(&'static str),
    /// A model, shown by the built-in viewer.
    Model(PathBuf),
}

impl Source {
    pub fn of_path(path: PathBuf) -> Self {
        if names_model(&path) { Self::Model(path) } else { Self::File(path) }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::Model(path) => Some(path),
            Self::BuiltIn(_) => None,
        }
    }
}

pub struct Sources {
    /// Whether the latest sound, font or subtitles could not be opened.
    pub has_bad_media: std::cell::Cell<bool>,
    folder: PathBuf,
    pub main: String,
    /// The name of the model that the viewer is to show.
    pub viewed: Option<String>,
    library: Arc<Library>,
    watch: Watch,
    /// The text of each script that has been read.
    pub texts: HashMap<String, String>,
    replaced_texts: HashMap<String, String>,
    /// The shaders that have been named, by name.
    shaders: RefCell<HashMap<String, NamedShader>>,
}

impl Sources {
    pub fn new(options: &ScriptOptions) -> Self {
        let name =
            |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (folder, main, viewed) = match &options.source {
            Source::BuiltIn(script) => {
                let path = embedded::script_path(script);
                (path.with_file_name(""), name(&path), None)
            }
            Source::File(path) => (path.with_file_name(""), name(path), None),
            Source::Model(path) => (path.with_file_name(""), VIEWER.into(), Some(name(path))),
        };
        let (texts, shaders) = Default::default();
        let (library, watch) = (options.library.clone(), options.watch.clone());
        let replaced_texts = options.replaced_texts.clone();
        Self {
            folder,
            main,
            viewed,
            library,
            watch,
            texts,
            replaced_texts,
            shaders,
            has_bad_media: false.into(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        if name.starts_with(LOOKS) { name.into() } else { self.folder.join(name) }
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        self.watch.access().scope.list(&self.path(folder))
    }

    fn script_path(&self, name: &str) -> PathBuf {
        match name {
            VIEWER if self.viewed.is_some() => embedded::script_path(name),
            _ => self.path(name),
        }
    }

    pub fn path_on_disk(&self, name: &str) -> Option<PathBuf> {
        Some(self.script_path(name)).filter(|path| embedded::get(path).is_none())
    }

    pub fn saved_look(&self) -> Option<String> {
        let stem = Path::new(self.viewed.as_ref()?).file_stem()?;
        Some(format!("{}.look.lua", stem.to_string_lossy()))
    }

    fn find(&self, typed: &str, asker: Option<&Place>) -> Result<String> {
        self.find_with(&self.watch, typed, asker)
    }

    /// Looks beside the script that asks, then in the scene's folder. Gives a name from the latter.
    fn find_with(&self, watch: &Watch, typed: &str, asker: Option<&Place>) -> Result<String> {
        let typed = typed.replace('\\', "/");
        let own_folder = asker
            .and_then(|place| place.file.rsplit_once('/'))
            .filter(|_| Path::new(&typed).is_relative());
        let beside = own_folder.map(|(folder, _)| format!("{folder}/{typed}"));
        let (mut refusal, mut missing) = (None, Vec::new());
        for name in beside.into_iter().chain([typed.clone()]) {
            match watch.find(&self.path(&name)) {
                Ok(Some(_)) => return Ok(name),
                Ok(None) if self.replaced_texts.contains_key(&name) => return Ok(name),
                Ok(None) => missing.push(name),
                Err(error) => refusal = refusal.or(Some(error)),
            }
        }
        let place = if Path::new(&typed).is_absolute() { "" } else { " in the scene's folder" };
        let (folder, file) = typed.split_at(typed.rfind('/').map_or(0, |slash| slash + 1));
        Err(match missing.iter().find_map(|name| self.similar(name, file)) {
            Some(name) => fault!("no such file{place}; did you mean '{folder}{name}'?"),
            None => refusal.unwrap_or_else(|| fault!("no such file{place}")),
        })
    }

    /// A neighbour of `missing` named nearly `file`. Often it differs in case alone, as Windows allows.
    fn similar(&self, missing: &str, file: &str) -> Option<String> {
        let names = self.list(missing.strip_suffix(file)?);
        let name = nearest(file, &names.iter().map(String::as_str).collect::<Vec<_>>())?;
        Some(name.escape_debug().to_string())
    }

    /// The name of the file that `require` means.
    pub fn find_module(&self, module: &str, asker: Option<&Place>) -> Result<String> {
        let module = module.trim_start_matches("./");
        let with_extension =
            module.rsplit_once('.').filter(|name| name.1.eq_ignore_ascii_case("lua"));
        // The dots in a file's whole name do not stand for folders.
        if let Some(Ok(file)) = with_extension.map(|_| self.find(module, asker)) {
            return Ok(file);
        }
        let (stem, extension) = with_extension.unwrap_or((module, "lua"));
        let stem = if stem.contains('/') { stem.into() } else { stem.replace('.', "/") };
        if let Some(look) = stem.strip_prefix("inkpop/looks/") {
            return built_in_look(look);
        }
        let file = format!("{stem}.{extension}");
        self.find(&file, asker)
            .or_else(|error| self.find(&format!("{stem}/init.lua"), asker).map_err(|_| error))
            .map_err(|error| error.within(format_args!("cannot open module '{file}'")))
    }

    pub fn read_script(&mut self, name: &str) -> Result<String> {
        let path = self.script_path(name);
        let read = || {
            let bytes = self.watch.read_or_empty(&path).map_err(|error| {
                error.within(format_args!("cannot open script '{}'", path.display()))
            })?;
            files::decode_text(name, &bytes)
        };
        let text = self.replaced_texts.get(name).cloned().map_or_else(read, Ok)?;
        self.texts.insert(name.into(), text.clone());
        Ok(text)
    }

    /// The text of a file that the script reads as data.
    pub fn text(&self, typed: &str, asker: Option<&Place>) -> Result<String> {
        let read = self.find(typed, asker).and_then(|name| {
            let bytes = self.watch.read_or_empty(&self.path(&name))?;
            ensure!(
                bytes.len() <= MAX_TEXT_MIB << 20,
                "it is larger than {MAX_TEXT_MIB} MiB; split it"
            );
            ensure!(
                !bytes.starts_with(b"PK\x03\x04"),
                "it is a workbook or an archive, not text; export it as CSV"
            );
            Ok(bytes)
        });
        let bytes = read.map_err(|error| error.within(format_args!("cannot read '{typed}'")))?;
        let text = files::decode_text(typed, &bytes)?;
        // UTF-16 with no byte-order mark passes for UTF-8 with a NUL after each letter.
        if let Some(line) = text.lines().position(|line| line.contains('\0')) {
            return Err(fault!(
                "{typed}:{}: {}, with no NUL characters",
                line + 1,
                files::NOT_UTF8
            ));
        }
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }

    pub fn model(&self, typed: &str, asker: Option<&Place>) -> Result<Arc<Model>> {
        let loaded = self
            .find(typed, asker)
            .and_then(|name| self.library.model(&self.path(&name), typed, &self.watch));
        loaded.map_err(|error| error.within(format_args!("cannot open model '{typed}'")))
    }

    /// The compiler watches it, so that editing it does not run the script again.
    pub fn shader(&self, typed: &str, asker: Option<&Place>) -> Result<Arc<ShaderFile>> {
        let unwatched = self.watch.fresh();
        let name = self.find_with(&unwatched, typed, asker).map_err(|error| {
            self.watch.include(&unwatched);
            error.within(format_args!("cannot open shader '{typed}'"))
        })?;
        let open = |name: &String| {
            let file = ShaderFile { path: self.path(name), name: name.clone(), text: None };
            NamedShader::new(file, unwatched)
        };
        Ok(self.shaders.borrow_mut().entry(name).or_insert_with_key(open).file.clone())
    }

    /// Whether a shader that the script has named uses a field's name without declaring it.
    pub fn shader_takes_name(&self, file: &ShaderFile, field: &str) -> bool {
        self.shaders.borrow().get(&file.name).is_some_and(|shader| shader.takes_name(field))
    }

    pub fn has_changed_parameters(&self) -> bool {
        self.shaders.borrow().values().any(NamedShader::has_changed_parameters)
    }

    /// Makes an edit to any named shader count as one to the script. A script that has failed may be
    /// mended in its shader, by making a field's name a parameter.
    pub fn watch_shaders(&self) {
        self.shaders.borrow().values().for_each(|shader| self.watch.include(&shader.watch));
    }

    pub fn image(&self, typed: &str, asker: Option<&Place>) -> Result<Arc<Image>> {
        let from_file = || {
            let name = self.find(typed, asker).map_err(|error| {
                match nearest(typed, &Image::built_in_names()) {
                    Some(name) => fault!("no such file; did you mean the built-in '{name}'?"),
                    None => error,
                }
            })?;
            self.library.image(&self.path(&name), typed, &self.watch)
        };
        let loaded = Image::built_in(typed).map_or_else(from_file, Ok);
        loaded.map_err(|error| error.within(format_args!("cannot open image '{typed}'")))
    }

    pub fn grade(&self, typed: &str, asker: Option<&Place>) -> Result<Arc<Grade>> {
        let loaded = self
            .find(typed, asker)
            .and_then(|name| self.library.grade(&self.path(&name), typed, &self.watch));
        loaded.map_err(|error| error.within(format_args!("cannot open grade '{typed}'")))
    }

    /// A font with no extension is an installed family.
    pub fn media(&self, kind: MediaKind, typed: &str, asker: Option<&Place>) -> Result<Media> {
        let is_family = kind == MediaKind::Font
            && !ends_in(typed.as_ref(), &["ttf", "otf", "ttc", "otc", "woff", "woff2"]);
        let loaded = match is_family {
            true => self.library.installed_font(typed).map(Media::Font),
            false => self
                .find(typed, asker)
                .and_then(|name| self.library.media(kind, &self.path(&name), typed, &self.watch)),
        };
        self.has_bad_media.set(loaded.is_err());
        loaded.map_err(|error| error.within(format_args!("cannot open {} '{typed}'", kind.name())))
    }

    pub fn palette(&self, typed: &str, asker: Option<&Place>) -> Result<Vec<Color>> {
        let loaded = self.find(typed, asker).and_then(|name| {
            let path = self.path(&name);
            match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
                Some(end @ ("gpl" | "hex")) => {
                    parse_palette(&self.watch.read_text_lossy(&path)?, end == "gpl")
                }
                _ => palette_of(&*self.library.image(&path, typed, &self.watch)?),
            }
        });
        loaded.map_err(|error| error.within(format_args!("cannot open palette '{typed}'")))
    }
}

/// Finds files from the scene's folder.
impl Assets for Sources {
    fn image(&self, path: &str) -> Result<Arc<Image>> {
        self.image(path, None)
    }

    fn grade(&self, path: &str) -> Result<Arc<Grade>> {
        self.grade(path, None)
    }

    fn media(&self, kind: MediaKind, path: &str) -> Result<Media> {
        self.media(kind, path, None)
    }

    fn palette(&self, path: &str) -> Result<Vec<Color>> {
        self.palette(path, None)
    }

    fn shader(&self, path: &str) -> Result<Arc<ShaderFile>> {
        self.shader(path, None)
    }

    fn shader_takes_name(&self, file: &ShaderFile, field: &str) -> bool {
        self.shader_takes_name(file, field)
    }
}

/// The file of `inkpop.looks.NAME`.
pub fn built_in_look(name: &str) -> Result<String> {
    let (file, known) = (format!("{LOOKS}{name}.lua"), embedded::look_names());
    known.contains(&name).then_some(file).ok_or_else(|| {
        fault!("there is no built-in look '{}'; {}", name.escape_debug(), suggest(name, known))
    })
}
