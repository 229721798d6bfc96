//! The direction of the engine's imports, read from its syntax trees.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use syn::UseTree;
use syn::visit::{self, Visit};

use crate::harness::ROOT;

/// A module or an item, as a path from the crate's root.
type ItemPath = Vec<String>;

/// The paths that one file names.
#[derive(Default)]
struct Imports {
    module: ItemPath,
    /// The paths into this crate.
    internal: Vec<ItemPath>,
    /// The first segment of every other path.
    external: BTreeSet<String>,
}

impl Imports {
    fn of(module: ItemPath, text: &str) -> Self {
        let mut imports = Self { module, ..Self::default() };
        imports.visit_file(&syn::parse_file(text).unwrap());
        imports
    }

    fn add(&mut self, path: &[String]) {
        let supers = path.iter().take_while(|segment| *segment == "super").count();
        let (base, rest) = match path[0].as_str() {
            "crate" => (&[][..], &path[1..]),
            "self" => (&self.module[..], &path[1..]),
            "super" => (&self.module[..self.module.len() - supers], &path[supers..]),
            other => {
                self.external.insert(other.into());
                return;
            }
        };
        self.internal.extend(Some([base, rest].concat()).filter(|path| !path.is_empty()));
    }

    fn add_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let joined = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_tree(&joined(&path.ident), &path.tree),
            UseTree::Group(group) => {
                group.items.iter().for_each(|tree| self.add_tree(prefix, tree))
            }
            UseTree::Name(name) => self.add(&joined(&name.ident)),
            UseTree::Rename(rename) => self.add(&joined(&rename.ident)),
            UseTree::Glob(_) => self.add(prefix),
        }
    }
}

impl Visit<'_> for Imports {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.add(&Vec::from_iter(path.segments.iter().map(|one| one.ident.to_string())));
        }
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.module.push(item.ident.to_string());
        visit::visit_item_mod(self, item);
        self.module.pop();
    }

    /// `pub(in crate::scene)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    /// A macro's input is not parsed, so its paths are found among its tokens.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let text = call.tokens.to_string().replace(" :: ", "::");
        let words = text.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
        for path in words.filter(|word| word.contains("::")) {
            self.add(&Vec::from_iter(path.split("::").map(String::from)));
        }
        visit::visit_macro(self, call);
    }
}

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flatten().flat_map(|entry| files_under(entry.path())).collect(),
        Err(_) => vec![path],
    }
}

/// The text and the imports of each of the engine's modules. The crate's root may import anything.
fn engine() -> Vec<(String, Imports)> {
    let source = Path::new(ROOT).join("engine/src");
    let read = |file: PathBuf| {
        let name = file.strip_prefix(&source).unwrap().with_extension("");
        let module = name.iter().map(|part| part.to_str().unwrap().to_owned());
        let text = std::fs::read_to_string(&file).unwrap();
        let imports = Imports::of(module.filter(|part| part != "mod").collect(), &text);
        (text, imports)
    };
    let files = files_under(source.clone()).into_iter();
    let files = files.filter(|file| file.extension().is_some_and(|end| end == "rs"));
    let modules = Vec::from_iter(files.map(read).filter(|file| file.1.module != ["lib"]));
    assert!(modules.len() > 50);
    modules
}

fn floor(module: &str) -> u32 {
    match module {
        "app" | "main" => 6,
        "render" => 5,
        "graph" | "script" => 4,
        "scene" | "gpu" => 3,
        "animation" => 2,
        "asset" | "shader" => 1,
        _ => 0,
    }
}

#[test]
fn grouped_relative_and_inline_paths_are_all_found() {
    let code = "use crate::{a, b::{c, d as e}}; use super::super::f::*;
        fn g() { crate::h::i(); j!(crate::k::l); ash::vk::m(); }";
    let imports = Imports::of(vec!["x".into(), "y".into()], code);
    let paths = Vec::from_iter(imports.internal.iter().map(|path| path.join("::")));
    assert_eq!(paths, ["a", "b::c", "b::d", "f", "h::i", "k::l"]);
    assert_eq!(Vec::from_iter(imports.external), ["ash"]);
}

#[test]
fn imports_point_downwards_and_vulkan_stays_in_gpu() {
    for (text, Imports { module: path, internal, external }) in engine() {
        let (module, file) = (path[0].as_str(), path.join("::"));
        for used in internal.iter().map(|path| path[0].as_str()) {
            let allowed = used == module || floor(used) < floor(module) || floor(used) == 0;
            assert!(allowed && (module, used) != ("script", "gpu"), "{file} uses {used}");
        }
        let is_raw =
            external.contains("ash") || text.contains("unsafe_code") || text.contains("unsafe {");
        assert!(module == "gpu" || !is_raw, "{file} uses ash or unsafe");
    }
}

/// The imports that form circles among the folders of one top-level module.
fn folders_in_circles(engine: &[(String, Imports)], top: &str) -> Vec<String> {
    let is_folder =
        |name: &String| Path::new(ROOT).join("engine/src").join(top).join(name).is_dir();
    let files = || engine.iter().map(|file| &file.1).filter(|file| file.module[0] == top);
    // A name that the module's root imports stands for the folder that it comes from.
    let of_root = files().filter(|file| file.module.len() == 1).flat_map(|file| &file.internal);
    let homes: BTreeMap<_, _> = of_root
        .filter(|path| path[0] == top && path.len() > 2)
        .map(|path| (&path[path.len() - 1], &path[1]))
        .collect();
    let mut edges = BTreeSet::new();
    for file in files() {
        let Some(from) = file.module.get(1).filter(|name| is_folder(name)) else { continue };
        for name in
            file.internal.iter().filter(|path| path[0] == top).filter_map(|path| path.get(1))
        {
            let to = homes.get(name).copied().unwrap_or(name);
            edges.extend((to != from && is_folder(to)).then_some((from, to)));
        }
    }
    // An edge is part of no circle if nothing leads into it or nothing leads on from it.
    while let Some(&loose) = edges.iter().find(|(from, to)| {
        !edges.iter().any(|other| other.1 == *from) || !edges.iter().any(|other| other.0 == *to)
    }) {
        edges.remove(&loose);
    }
    edges.iter().map(|(from, to)| format!("{top}::{from} imports {to}")).collect()
}

/// `scene` is not listed, because its folders all extend the one `Scene` and its schema.
#[test]
fn the_folders_of_a_module_import_each_other_in_no_circle() {
    let engine = engine();
    let modules = ["asset", "animation", "script", "render", "app"];
    let circles =
        Vec::from_iter(modules.into_iter().flat_map(|top| folders_in_circles(&engine, top)));
    assert!(circles.is_empty(), "{circles:#?}");
}
