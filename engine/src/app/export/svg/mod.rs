//! SVG files: the picture's lines as curves, over its flat colours if those are asked for.

mod curves;
mod fills;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;

use glam::UVec2;
use kurbo::{Affine, BezPath};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use self::curves::{Shape, shapes_of};
use super::fingerprint::Fingerprint;
use super::image_files::Existing;
use crate::asset::StrokeKind;
use crate::color::Color;
use crate::diagnostic::{Result, fault};
use crate::files;
use crate::render::{Antialiasing, DebugView, Polyline, Shot};
use crate::script::World;

const END: &str = "</svg>\n";
/// Up to so many pixels, a picture's colours are traced from one of twice its size, which has finer stairs.
const MAX_DOUBLED_PIXELS: u32 = 2048 * 2048;
const MAX_SIDE: u32 = 16_384;

/// What an SVG needs of a frame, besides its pixels.
pub struct Drawing {
    strokes: Vec<Polyline>,
    /// The names of the nodes that the strokes belong to, by their rows.
    names: BTreeMap<u32, String>,
}

impl Drawing {
    pub fn new(strokes: Vec<Polyline>, world: &World) -> Self {
        let scene = &world.scene;
        let name = |node: usize| {
            let (object, model) = (scene.object_at(node), scene.model_of_node(node));
            let names = [model, Some(object)].map(|object| scene.name_of(object?));
            match (names, world.origins.of(object)) {
                ([Some(model), Some(node)], _) => {
                    // The model's folder is nobody else's business.
                    format!(
                        "{}: {node}",
                        Path::new(model).file_name().unwrap_or_default().display()
                    )
                }
                (_, Some(origin)) => format!("{} at {origin}", object.kind.name()),
                _ => object.kind.name().into(),
            }
        };
        let rows = BTreeSet::from_iter(strokes.iter().flatten().map(|point| point.node as usize));
        let names = scene.nodes.slots.rows().filter(|row| rows.contains(row));
        Self { names: names.map(|row| (row as u32, name(row))).collect(), strokes }
    }
}

#[derive(Clone, Copy)]
pub struct Svg {
    pub size: UVec2,
    pub has_fills: bool,
}

type Xml<'a> = Writer<&'a mut Vec<u8>>;

impl Svg {
    /// How many of the shot's pixels make one of the file's.
    fn scale(self) -> u32 {
        let fits = self.size.element_product() <= MAX_DOUBLED_PIXELS
            && 2 * self.size.max_element() <= MAX_SIDE;
        1 + u32::from(self.has_fills && fits)
    }

    /// The shot whose strokes and pixels [`Self::write`] takes.
    pub fn shot(self, shot: Shot) -> Shot {
        let (debug_view, antialiasing) = match self.has_fills {
            true => (DebugView::Fills, Antialiasing::Off),
            false => (DebugView::Normal, Antialiasing::Fast),
        };
        Shot { size: self.scale() * self.size, debug_view, antialiasing, ..shot }
    }

    pub fn write(
        self,
        path: &Path,
        (pixels, drawing): (Vec<u8>, &Drawing),
        fingerprint: Option<Fingerprint>,
    ) -> Result<()> {
        let mut file = Vec::new();
        self.document(
            &mut Writer::new_with_indent(&mut file, b' ', 1),
            pixels,
            drawing,
            fingerprint,
        )
        .map_err(|error| fault!("cannot encode '{}': {error}", path.display()))?;
        file.push(b'\n');
        files::write_whole(path, &file)
    }

    pub fn examine(path: &Path, fingerprint: Fingerprint) -> Existing {
        // Only regular files are read, because a pipe or a device may never end.
        match path.is_file().then(|| std::fs::read_to_string(path).ok()).flatten() {
            Some(text) if !text.ends_with(END) => Existing::MissingOrDamaged,
            Some(text) if text.contains(&fingerprint.text()) => Existing::Current,
            Some(_) => Existing::Stale,
            None => Existing::MissingOrDamaged,
        }
    }

    fn document(
        self,
        xml: &mut Xml,
        pixels: Vec<u8>,
        drawing: &Drawing,
        fingerprint: Option<Fingerprint>,
    ) -> io::Result<()> {
        let [width, height] = self.size.to_array().map(|side| side.to_string());
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        let root = xml.create_element("svg").with_attributes([
            ("xmlns", "http://www.w3.org/2000/svg"),
            ("xmlns:inkscape", "http://www.inkscape.org/namespaces/inkscape"),
            ("width", &width),
            ("height", &height),
            ("viewBox", &format!("0 0 {width} {height}")),
        ]);
        root.write_inner_content(|xml| {
            if let Some(text) = fingerprint.map(Fingerprint::text) {
                xml.create_element("metadata").write_text_content(BytesText::new(&text))?;
            }
            if self.has_fills {
                group(xml, "fills", &[("inkscape:groupmode", "layer")], |xml| {
                    self.fills(xml, pixels)
                })?;
            }
            let style = [
                ("inkscape:groupmode", "layer"),
                ("stroke-linecap", "round"),
                ("stroke-linejoin", "round"),
            ];
            group(xml, "lines", &style, |xml| self.lines(xml, drawing))
        })
        .map(drop)
    }

    fn fills(self, xml: &mut Xml, pixels: Vec<u8>) -> io::Result<()> {
        for (color, mut outline) in fills::trace(pixels, self.scale() * self.size, self.scale()) {
            outline.apply_affine(Affine::scale(f64::from(self.scale()).recip()));
            path(xml, &Shape { path: outline, width: None, color })?;
        }
        Ok(())
    }

    /// A group for each object, with a group for each kind of line.
    fn lines(self, xml: &mut Xml, drawing: &Drawing) -> io::Result<()> {
        let mut objects = BTreeMap::<u32, BTreeMap<StrokeKind, Vec<Shape>>>::new();
        for stroke in &drawing.strokes {
            for (node, kind, shape) in shapes_of(stroke, self.scale() as f32) {
                objects.entry(node).or_default().entry(kind).or_default().push(shape);
            }
        }
        objects.iter().try_for_each(|(node, kinds)| {
            group(xml, drawing.names.get(node).map_or("instances", String::as_str), &[], |xml| {
                // Silhouettes come last, so that they lie over the rest.
                kinds.iter().rev().try_for_each(|(kind, shapes)| {
                    group(xml, kind.name(), &[("class", kind.name())], |xml| {
                        shapes.iter().try_for_each(|shape| path(xml, shape))
                    })
                })
            })
        })
    }
}

fn group(
    xml: &mut Xml,
    label: &str,
    attributes: &[(&str, &str)],
    contents: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    // XML has no way to write these characters.
    let is_forbidden =
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    let label = label.replace(is_forbidden, "\u{fffd}");
    let element = xml.create_element("g").with_attribute(("inkscape:label", label.as_str()));
    element.with_attributes(attributes.iter().copied()).write_inner_content(contents).map(drop)
}

fn path(xml: &mut Xml, shape: &Shape) -> io::Result<()> {
    let Color([red, green, blue, opacity]) = shape.color;
    let [red, green, blue] = [red, green, blue].map(|channel| (255.0 * channel).round() as u8);
    let color = format!("#{red:02x}{green:02x}{blue:02x}");
    let mut attributes = match shape.width {
        Some(width) => {
            vec![
                ("fill", "none".into()),
                ("stroke", color),
                ("stroke-width", format!("{width:.2}")),
            ]
        }
        None => vec![("fill", color)],
    };
    attributes.extend((opacity < 0.995).then(|| ("opacity", format!("{opacity:.2}"))));
    attributes.push(("d", rounded(&shape.path).to_svg()));
    let attributes = attributes.iter().map(|(name, value)| (*name, value.as_str()));
    xml.create_element("path").with_attributes(attributes).write_empty().map(drop)
}

/// With coordinates to a hundredth of a pixel, which keeps the file small.
fn rounded(path: &BezPath) -> BezPath {
    use kurbo::PathEl::{ClosePath, CurveTo, LineTo, MoveTo, QuadTo};
    let round = |point: kurbo::Point| {
        ((100.0 * point.x).round() / 100.0, (100.0 * point.y).round() / 100.0).into()
    };
    let element = |element| match element {
        MoveTo(point) => MoveTo(round(point)),
        LineTo(point) => LineTo(round(point)),
        QuadTo(handle, end) => QuadTo(round(handle), round(end)),
        CurveTo(first, second, end) => CurveTo(round(first), round(second), round(end)),
        ClosePath => ClosePath,
    };
    path.iter().map(element).collect()
}
