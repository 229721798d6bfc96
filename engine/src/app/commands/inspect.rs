//! `inkpop inspect`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use crate::app::cli::Allow;
use crate::app::{print, print_json};
use crate::asset::model::bones::human_bone_names;
use crate::asset::{Library, Model, Part, Piece, distinct, rest_bounds, shown_nodes};
use crate::diagnostic::Result;
use crate::watch::Watch;

/// The node tree is indented by at most this many levels.
const MAX_INDENT: usize = 32;

/// Loads a model that the command line names.
pub fn open(path: &Path, allow: &Allow) -> Result<Arc<Model>> {
    let watch = Watch::new(allow.scope(Some(path)).into());
    let name = path.display().to_string();
    Library::default()
        .model(path, &name, &watch)
        .map_err(|error| error.within(format_args!("cannot open model '{name}'")))
}

pub fn inspect(path: &Path, allow: &Allow, json: bool) -> Result<()> {
    let model = open(path, allow)?;
    let report = Report::new(&model);
    if json { print_json(&report) } else { print(&report.text(&model)) }
}

/// The report of `inkpop inspect`. Its fields are the documented JSON format.
#[derive(Serialize)]
struct Report<'a> {
    format: &'a str,
    bounds: Option<Bounds>,
    triangles: usize,
    licence: BTreeMap<String, &'a str>,
    nodes: Vec<Node<'a>>,
    bones: BTreeMap<String, usize>,
    bones_found_by: Option<&'static str>,
    variants: Vec<Named<'a>>,
    materials: Vec<Named<'a>>,
    parts: Vec<FoundPart<'a>>,
    clips: Vec<Clip<'a>>,
    morphs: Vec<Named<'a>>,
    expressions: Vec<Named<'a>>,
    scenes: Vec<Named<'a>>,
    cameras: Vec<Named<'a>>,
}

#[derive(Serialize)]
struct Bounds {
    min: [f32; 3],
    max: [f32; 3],
}

#[derive(Serialize)]
struct Node<'a> {
    name: &'a str,
    parent: Option<usize>,
    triangles: usize,
}

#[derive(Serialize)]
struct FoundPart<'a> {
    name: &'a str,
    triangles: usize,
    materials: Vec<&'a str>,
}

impl<'a> FoundPart<'a> {
    fn all(model: &'a Model) -> Vec<Self> {
        let pieces = model.character.as_ref().map_or(&[][..], |character| &character.pieces);
        let found = Part::ALL.map(|part| {
            let own = pieces.iter().filter(|piece| piece.part == Some(part));
            let material =
                |piece: &Piece| model.materials[piece.material].name.as_deref().unwrap_or_default();
            Self {
                name: part.name(),
                triangles: own.clone().map(|piece| piece.triangles).sum(),
                materials: own.map(material).collect(),
            }
        });
        found.into_iter().filter(|part| part.triangles > 0).collect()
    }

    fn line(&self) -> String {
        let materials = Vec::from_iter(self.materials.iter().map(|name| display_name(name)));
        format!("{:<8} {} in {}", self.name, triangles(self.triangles), materials.join(", "))
    }
}

#[derive(Serialize)]
struct Clip<'a> {
    name: &'a str,
    seconds: f32,
}

#[derive(Serialize)]
struct Named<'a> {
    name: &'a str,
}

fn named<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Named<'a>> {
    names.map(|name| Named { name }).collect()
}

impl<'a> Report<'a> {
    fn new(model: &'a Model) -> Self {
        let nodes = model.nodes.iter().map(|node| Node {
            name: &node.name,
            parent: node.parent,
            triangles: node.primitives.iter().map(|one| one.mesh.geometry.triangles.len()).sum(),
        });
        let nodes: Vec<Node> = nodes.collect();
        let primitives = model.nodes.iter().flat_map(|node| node.primitives.iter());
        let used: BTreeSet<usize> = primitives.map(|primitive| primitive.material).collect();
        let material = |&index: &usize| model.materials[index].name.as_deref().unwrap_or_default();
        let term = |(label, text): &'a (String, String)| (label.replace([' ', '-'], "_"), &**text);
        let bounds = Some(rest_bounds(model)).filter(|bounds| !bounds.is_empty());
        let (bones, bones_found_by) = model.bones_with_evidence().unzip();
        Self {
            format: &model.format,
            bounds: bounds.map(|bounds| Bounds { min: bounds.min.into(), max: bounds.max.into() }),
            triangles: shown_nodes(model).map(|node| nodes[node].triangles).sum(),
            licence: model.licence.iter().map(term).collect(),
            nodes,
            bones: bones.unwrap_or_default(),
            bones_found_by,
            variants: named(model.variant_names()),
            materials: named(used.iter().map(material)),
            parts: FoundPart::all(model),
            clips: model
                .clips
                .iter()
                .map(|clip| Clip { name: &clip.name, seconds: clip.seconds })
                .collect(),
            morphs: named(distinct(model.morph_names()).into_iter()),
            expressions: named(model.expression_names()),
            scenes: named(model.scenes.iter().map(|scene| &*scene.name)),
            cameras: named(model.cameras.iter().map(|camera| &*camera.name)),
        }
    }

    fn text(&self, model: &Model) -> String {
        let names =
            |all: &[Named]| all.iter().map(|one| display_name(one.name)).collect::<Vec<_>>();
        let term = |(label, text): &(String, String)| format!("{label}: {}", display_name(text));
        let clip = |(clip, number): (&Clip, usize)| {
            format!("{number}  {}  {:.2} s", display_name(clip.name), clip.seconds)
        };
        let sections = [
            ("Bounds", self.bounds.as_ref().map(Bounds::lines).unwrap_or_default()),
            ("Licence", model.licence.iter().map(term).collect()),
            ("Nodes", self.tree()),
            ("Human bones", self.bone_summary()),
            ("Materials", names(&self.materials)),
            ("Variants", names(&self.variants)),
            ("Parts", self.parts.iter().map(FoundPart::line).collect()),
            ("Clips", self.clips.iter().zip(1..).map(clip).collect()),
            ("Morphs", names(&self.morphs)),
            ("Expressions", names(&self.expressions)),
            ("Scenes", names(&self.scenes)),
            ("Cameras", names(&self.cameras)),
        ];
        let mut text = format!("{}, {}\n", self.format, triangles(self.triangles));
        for (title, lines) in sections {
            text += &match lines.is_empty() {
                true => format!("\n{title}: none\n"),
                false => format!("\n{title}\n  {}\n", lines.join("\n  ")),
            };
        }
        text
    }

    fn bone_summary(&self) -> Vec<String> {
        let Some(evidence) = self.bones_found_by else { return Vec::new() };
        let missing = Vec::from_iter(
            human_bone_names().into_iter().filter(|bone| !self.bones.contains_key(bone)),
        );
        let found = format!("{} found by {evidence}, shown in brackets above", self.bones.len());
        [found]
            .into_iter()
            .chain((!missing.is_empty()).then(|| format!("not found: {}", missing.join(", "))))
            .collect()
    }

    fn tree(&self) -> Vec<String> {
        let bones: BTreeMap<usize, &String> =
            self.bones.iter().map(|(bone, &node)| (node, bone)).collect();
        let mut depths: Vec<usize> = Vec::new();
        let line = |(index, node): (usize, &Node)| {
            depths.push(node.parent.map_or(0, |parent| (depths[parent] + 1).min(MAX_INDENT)));
            let mut line = "  ".repeat(depths[index]) + &display_name(node.name);
            if let Some(bone) = bones.get(&index) {
                line += &format!("  [{}]", display_name(bone));
            }
            if node.triangles > 0 {
                line += &format!("  {}", triangles(node.triangles));
            }
            line
        };
        self.nodes.iter().enumerate().map(line).collect()
    }
}

impl Bounds {
    fn lines(&self) -> Vec<String> {
        let size = [0, 1, 2].map(|axis| self.max[axis] - self.min[axis]);
        // The longest side gets four significant figures, whatever the model's units.
        let longest = size.into_iter().fold(1e-9, f32::max);
        let decimals = (3.0 - longest.log10().floor()).max(0.0) as usize;
        let line = |(label, [x, y, z]): (&str, [f32; 3])| {
            format!("{label:<5} {x:.decimals$}, {y:.decimals$}, {z:.decimals$}")
        };
        [("min", self.min), ("max", self.max), ("size", size)].map(line).into()
    }
}

fn triangles(count: usize) -> String {
    format!("{count} triangle{}", if count == 1 { "" } else { "s" })
}

/// Replaces control characters, so that a name in a model cannot send escape codes to the terminal.
fn display_name(text: &str) -> String {
    if text.is_empty() { "(unnamed)".into() } else { text.replace(char::is_control, " ") }
}
