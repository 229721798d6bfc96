//! Shapes text in a font, and falls back on the system's fonts for what that lacks.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use cosmic_text::fontdb::{Database, FaceInfo, Source};
use cosmic_text::{
    Align, Attrs, Buffer, CacheKeyFlags, Command, Family, FontSystem, LayoutGlyph, Metrics,
    Shaping, Style, SwashCache, Weight,
};
use glam::Vec2;
use tiny_skia::{Path, PathBuilder};

use crate::diagnostic::{Result, fault, nearest};

/// Text is shaped at this line height, and then scaled.
const LINE_HEIGHT: f32 = 100.0;
/// The built-in font's ascent and descent together, in ems.
const LINE_IN_EMS: f32 = 1.362;
/// Chooses among the forms of Han characters. It is fixed, so that a picture does not depend on the user's locale.
const LOCALE: &str = "ja";

/// Reading this takes a while, so only a text that needs it does.
static SYSTEM_FONTS: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});

static BUILT_IN: LazyLock<Arc<Font>> = LazyLock::new(|| {
    let files = [notosans::BOLD_TTF, notosans::BOLD_ITALIC_TTF];
    let faces = files.into_iter().flat_map(|file| faces_in(Source::Binary(Arc::new(file))));
    Arc::new(Font::new("Noto Sans", faces.collect(), 0))
});

pub struct Font {
    pub id: u64,
    pub name: String,
    /// One family, with its preferred face first.
    faces: Vec<FaceInfo>,
    bytes: usize,
    /// The first has only the font's own faces, and the second the system's too. Each is made on first use.
    shapers: Mutex<[Option<FontSystem>; 2]>,
}

/// Lengths are in line heights.
#[derive(Clone, Copy, Default)]
pub struct TextStyle {
    pub italic: bool,
    /// From 0 for the left to 1 for the right.
    pub alignment: f32,
    pub wrap_width: Option<f32>,
}

/// Lengths are in line heights, from the top left of the box around the lines.
pub struct ShapedText {
    pub outlines: Option<Path>,
    pub extent: Vec2,
    /// The first character that no font has a glyph for.
    pub missing: Option<char>,
}

fn faces_in(source: Source) -> Vec<FaceInfo> {
    let mut fonts = Database::new();
    fonts.load_font_source(source);
    fonts.faces().cloned().collect()
}

fn family_of(face: &FaceInfo) -> &str {
    face.families.first().map_or("", |family| &family.0)
}

pub fn missing_glyph(letter: char) -> String {
    format!(
        "no font has a glyph for {letter:?} (U+{:04X}); give the text a 'font' that has one, or \
         install one (on Debian: apt install fonts-noto-core fonts-noto-cjk)",
        u32::from(letter)
    )
}

impl Font {
    fn new(name: &str, faces: Vec<FaceInfo>, bytes: usize) -> Self {
        Self {
            id: crate::asset::next_id(),
            name: name.into(),
            faces,
            bytes,
            shapers: Mutex::default(),
        }
    }

    pub fn built_in() -> &'static Arc<Self> {
        &BUILT_IN
    }

    pub fn decode(name: &str, file: Vec<u8>) -> Result<Self> {
        let bytes = file.len();
        let font = Self::new(name, faces_in(Source::Binary(Arc::new(file))), bytes);
        let mut shaper = font.shaper(false);
        // A file that was cut short may have its names and lack its outlines.
        let first = shaper.db().faces().next().cloned();
        let is_whole = |face: &FaceInfo| {
            let loaded = shaper.get_font(face.id, face.weight);
            loaded.is_some_and(|one| {
                [b"glyf", b"CFF ", b"CFF2"]
                    .iter()
                    .any(|&&tag| one.as_swash().table(u32::from_be_bytes(tag)).is_some())
            })
        };
        match first.as_ref().is_some_and(is_whole) {
            true => Ok(font),
            false => Err(fault!(
                "it is damaged, or no TrueType or OpenType font with outlines; use a whole .ttf, .otf or .ttc file"
            )),
        }
    }

    /// An installed family. Its bold face is preferred, as the built-in font is bold.
    pub fn installed(family: &str) -> Result<Self> {
        let is_named =
            |face: &&FaceInfo| face.families.iter().any(|one| one.0.eq_ignore_ascii_case(family));
        let mut faces = Vec::from_iter(SYSTEM_FONTS.faces().filter(is_named).cloned());
        faces.sort_by_key(|face| {
            (
                face.style != Style::Normal,
                face.stretch.to_number().abs_diff(5),
                face.weight.0.abs_diff(Weight::BOLD.0),
            )
        });
        if faces.is_empty() {
            let known = Vec::from_iter(SYSTEM_FONTS.faces().map(family_of));
            return Err(match nearest(family, &known) {
                Some(name) => fault!("no such family is installed; did you mean '{name}'?"),
                None => {
                    fault!("no such family is installed; install it, or name a .ttf or .otf file")
                }
            });
        }
        Ok(Self::new(family, faces, 0))
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    fn shaper(&self, falls_back: bool) -> FontSystem {
        let (mut fonts, family) = (Database::new(), self.faces.first().map(family_of));
        let others = falls_back.then(|| BUILT_IN.faces.iter().chain(SYSTEM_FONTS.faces()));
        let others = others.into_iter().flatten().filter(|face| Some(family_of(face)) != family);
        self.faces.iter().chain(others).for_each(|face| _ = fonts.push_face_info(face.clone()));
        FontSystem::new_with_locale_and_db(LOCALE.into(), fonts)
    }

    pub fn shape(&self, text: &str, style: TextStyle) -> ShapedText {
        let mut shapers = self.shapers.lock().unwrap_or_else(PoisonError::into_inner);
        let mut shape = |falls_back: bool| {
            let shaper =
                shapers[usize::from(falls_back)].get_or_insert_with(|| self.shaper(falls_back));
            self.shape_with(shaper, text, style)
        };
        Some(shape(false)).filter(|shaped| shaped.missing.is_none()).unwrap_or_else(|| shape(true))
    }

    fn shape_with(&self, shaper: &mut FontSystem, text: &str, style: TextStyle) -> ShapedText {
        let face = &self.faces[0];
        let attributes = Attrs::new()
            .family(Family::Name(family_of(face)))
            .weight(face.weight)
            .stretch(face.stretch)
            .style(if style.italic { Style::Italic } else { face.style })
            .cache_key_flags(CacheKeyFlags::DISABLE_HINTING);
        let lines = text.lines().map(|line| line.replace(char::is_control, " "));
        let mut buffer = Buffer::new_empty(Metrics::new(LINE_HEIGHT / LINE_IN_EMS, LINE_HEIGHT));
        buffer.set_size(style.wrap_width.map(|width| width * LINE_HEIGHT), None);
        buffer.set_text(
            &Vec::from_iter(lines).join("\n"),
            &attributes,
            Shaping::Advanced,
            Some(Align::Left),
        );
        buffer.shape_until_scroll(shaper, false);

        let corners =
            buffer.layout_runs().map(|run| Vec2::new(run.line_w, run.line_top + run.line_height));
        let extent = corners.fold(Vec2::ZERO, Vec2::max);
        let (mut path, mut glyphs, mut missing) = (PathBuilder::new(), SwashCache::new(), None);
        for run in buffer.layout_runs() {
            let left = run.glyphs.iter().map(|glyph| glyph.x).fold(f32::MAX, f32::min);
            let origin = Vec2::new(style.alignment * (extent.x - run.line_w) - left, run.line_y);
            for glyph in run.glyphs {
                let letter =
                    run.text[glyph.start..].chars().next().filter(|letter| !letter.is_whitespace());
                let outline =
                    glyphs.get_outline_commands(shaper, glyph.physical((0.0, 0.0), 1.0).cache_key);
                if glyph.glyph_id == 0 || outline.is_none() {
                    missing = missing.or(letter);
                }
                add_outline(
                    &mut path,
                    outline.filter(|_| letter.is_some()).unwrap_or_default(),
                    glyph,
                    origin,
                );
            }
        }
        ShapedText { outlines: path.finish(), extent: extent / LINE_HEIGHT, missing }
    }
}

fn add_outline(path: &mut PathBuilder, outline: &[Command], glyph: &LayoutGlyph, origin: Vec2) {
    let origin = origin
        + Vec2::new(glyph.x, glyph.y)
        + glyph.font_size * Vec2::new(glyph.x_offset, -glyph.y_offset);
    let place = |point: [f32; 2]| (origin + Vec2::new(point[0], -point[1])) / LINE_HEIGHT;
    for command in outline {
        match *command {
            Command::MoveTo(to) => path.move_to(place(to.into()).x, place(to.into()).y),
            Command::LineTo(to) => path.line_to(place(to.into()).x, place(to.into()).y),
            Command::QuadTo(via, to) => {
                let [via, to] = [via, to].map(|point| place(point.into()));
                path.quad_to(via.x, via.y, to.x, to.y);
            }
            Command::CurveTo(first, second, to) => {
                let [first, second, to] = [first, second, to].map(|point| place(point.into()));
                path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
            }
            Command::Close => path.close(),
        }
    }
}
