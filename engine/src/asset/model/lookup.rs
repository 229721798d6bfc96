//! A model's parts by name. A wrong name is answered with those that exist.

use crate::asset::Model;
use crate::diagnostic::{Result, fault, listed, nearest};

/// How a script picks one of a list.
#[derive(Clone, Copy)]
pub enum Pick<'a> {
    Named(&'a str),
    /// An index, counted from 1.
    At(usize),
}

impl Model {
    /// A name that differs only in its case will do, where there is no better.
    pub fn find<'a>(
        &self,
        what: &str,
        pick: Pick,
        names: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<usize> {
        let found = match pick {
            Pick::At(place) => place.checked_sub(1).filter(|&index| index < names.clone().count()),
            Pick::Named("") => None,
            Pick::Named(name) => names
                .clone()
                .position(|known| known == name)
                .or_else(|| names.clone().position(|known| known.eq_ignore_ascii_case(name))),
        };
        found.ok_or_else(|| {
            let known = distinct(names.clone());
            let all = match (names.count(), known.is_empty()) {
                (0, _) => "it has none".into(),
                (count, true) => format!("it has {count}, with no names"),
                (_, false) => format!("it has {}", listed(&known)),
            };
            match pick {
                Pick::At(place) => fault!("'{}' has no {what} {place}; {all}", self.name),
                Pick::Named(name) => {
                    let near = nearest(name, &known)
                        .map(|near| format!("did you mean '{}'? ", near.escape_debug()));
                    fault!(
                        "'{}' has no {what} '{}'; {}{all}",
                        self.name,
                        name.escape_debug(),
                        near.unwrap_or_default()
                    )
                }
            }
        })
    }

    /// A humanoid's bones also go by their standard names.
    pub fn find_node(&self, name: &str) -> Result<usize> {
        let known = self.node_names().position(|known| known == name && !name.is_empty());
        let found = known.or_else(|| self.bones()?.get(name).copied());
        found.map_or_else(|| self.find("node", Pick::Named(name), self.node_names()), Ok)
    }

    pub fn find_material(&self, name: &str) -> Result<usize> {
        self.find("material", Pick::Named(name), self.material_names())
    }

    pub fn find_morph(&self, name: &str) -> Result<usize> {
        self.find("morph", Pick::Named(name), self.morph_names())
    }

    pub fn find_expression(&self, name: &str) -> Result<usize> {
        self.find("expression", Pick::Named(name), self.expression_names())
    }

    pub fn find_scene(&self, pick: Pick) -> Result<usize> {
        self.find("scene", pick, self.scenes.iter().map(|scene| &*scene.name))
    }

    pub fn find_variant(&self, pick: Pick) -> Result<usize> {
        self.find("variant", pick, self.variant_names())
    }

    pub fn variant_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.variants.iter().map(|variant| &*variant.name)
    }

    /// The index of the first clip in which anything moves, or else 0.
    pub fn first_moving_clip(&self) -> usize {
        self.clips.iter().position(|clip| clip.moves()).unwrap_or(0)
    }

    pub fn node_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.nodes.iter().map(|node| &*node.name)
    }

    pub fn material_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.materials.iter().map(|material| material.name.as_deref().unwrap_or_default())
    }

    pub fn clip_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.clips.iter().map(|clip| &*clip.name)
    }

    pub fn morph_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.morphs.iter().map(|morph| &*morph.name)
    }

    pub fn expression_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.rig.expressions.iter().map(|expression| &*expression.name)
    }

    /// Several meshes may have a morph of one name.
    pub fn morphs_named(&self, name: &str) -> impl Iterator<Item = usize> {
        (0..self.morphs.len()).filter(move |&morph| self.morphs[morph].name == name)
    }

    pub fn expression_named(&self, name: &str) -> Option<usize> {
        self.expression_names().position(|known| known == name)
    }
}

/// Each name once, in order, without the empty one.
pub fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = std::collections::HashSet::from([""]);
    names.filter(|name| seen.insert(name)).collect()
}
