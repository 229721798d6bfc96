//! The scene as lists and names, for people to browse.

use glam::Affine3A;

use crate::bounds::Aabb;
use crate::scene::{Kind, Object, Scene, Viewpoint};

impl Scene {
    pub fn roots(&self) -> Vec<Object> {
        let roots = self.nodes.slots.rows().filter(|&node| self.nodes.parent(node).is_none());
        roots.map(|node| self.object_at(node)).collect()
    }

    /// An object's children, in the order made. A model's other parts follow its nodes.
    pub fn children(&self, object: Object) -> Vec<Object> {
        if !object.kind.is_placed() {
            return Vec::new();
        }
        let mut children: Vec<Object> =
            self.nodes.children(object.key.row()).map(|node| self.object_at(node)).collect();
        children.reverse();
        if object.kind == Kind::Model {
            children.extend(
                self.model_parts(self.part(object)).filter(|&part| !self.is_later_piece(part)),
            );
        }
        children
    }

    pub fn has_children(&self, object: Object) -> bool {
        object.kind.is_placed() && self.nodes.children(object.key.row()).next().is_some()
    }

    /// The passes, buffers, titles, sounds, curve sets and materials.
    pub fn unplaced(&self) -> Vec<Object> {
        let tables = [
            (Kind::Sound, &self.sounds.slots),
            (Kind::Curves, &self.curve_sets.slots),
            (Kind::Material, &self.materials.slots),
        ];
        let all = tables.into_iter().flat_map(|(kind, slots)| {
            slots.rows().map(move |row| Object { kind, key: slots.key(row) })
        });
        let passes = self
            .effects
            .slots
            .rows()
            .map(|row| Object { kind: self.effects.kind[row], key: self.effects.slots.key(row) });
        let titles = self
            .titles
            .slots
            .rows()
            .map(|row| Object { kind: self.titles.kind[row], key: self.titles.slots.key(row) });
        let all = titles.chain(all);
        let all =
            passes.chain(self.buffers.slots.rows().map(|row| self.buffers.object(row))).chain(all);
        // The default material is no one's to change.
        let all = all.filter(|object| object.kind != Kind::Material || object.key.row() > 0);
        all.filter(|&object| !self.is_later_piece(object)).collect()
    }

    fn is_later_piece(&self, object: Object) -> bool {
        object.kind == Kind::Material && self.materials.first_piece[object.key.row()].is_some()
    }

    /// The model whose file made a node.
    pub fn model_of_node(&self, node: usize) -> Option<Object> {
        self.models.find(self.nodes.owner[node])?;
        let mut ancestors = std::iter::successors(Some(node), |&node| self.nodes.parent(node));
        ancestors
            .find(|&node| self.nodes.kind[node] == Kind::Model)
            .map(|root| self.object_at(root))
    }

    /// The name that the script gave it, or else a file.
    pub fn name_of(&self, object: Object) -> Option<&str> {
        self.given_name(object).or_else(|| self.name_in_file(object))
    }

    /// The name that the script gave it.
    pub fn given_name(&self, object: Object) -> Option<&str> {
        match object.kind {
            kind if kind.is_pass() => self.effects.name[object.key.row()].as_deref(),
            kind if kind.is_buffer() => self.buffers.fields[object.key.row()].name.as_deref(),
            _ => self.names.get(&object).map(|name| &**name),
        }
    }

    fn name_in_file(&self, object: Object) -> Option<&str> {
        let row = object.key.row();
        match object.kind {
            Kind::Effect | Kind::Compute => Some(&self.effects.shader[row].file.as_ref()?.name),
            Kind::Material => self.materials.material[row].name.as_deref(),
            Kind::Clip => Some(&self.clips.playing[row].motion.name),
            Kind::Morph => self.morph_name(row),
            Kind::Text => Some(&self.titles.text[row]),
            Kind::Subtitles => Some(&self.titles.subtitles[row].as_ref()?.name),
            Kind::Sound => Some(&self.sounds.asset[row].name),
            Kind::Model => Some(&self.model_asset(object).name),
            Kind::Group => {
                let model = self.models.find(self.nodes.owner[row])?;
                Some(&self.models.asset[model].nodes[self.part(object)].name)
            }
            _ => None,
        }
    }

    /// The object that this one is listed under.
    pub fn parent_of(&self, object: Object) -> Option<Object> {
        match object.kind.is_placed() {
            true => self.nodes.parent(object.key.row()).map(|node| self.object_at(node)),
            false => self.model_part(object).map(|part| part.model),
        }
    }

    /// The shown draws of an object and its children, or those that wear a material.
    pub fn draws_showing(&self, object: Object) -> Vec<usize> {
        let wears = |&draw: &usize| self.materials.whole(self.draw_material(draw)).0 == object.key;
        let mut draws: Vec<usize> = match object.kind {
            _ if !self.exists(object) => Vec::new(),
            Kind::Material => self.draws.slots.rows().filter(wears).collect(),
            kind if kind.is_placed() => {
                self.subtree(object.key.row()).flat_map(|node| self.draws_of(node)).collect()
            }
            _ => Vec::new(),
        };
        draws.retain(|&draw| !self.draws.bounds[draw].is_empty());
        draws
    }

    /// The box around [`Self::draws_showing`], fitted to the present pose.
    pub fn bounds_showing(&self, object: Object) -> Aabb {
        let draws = self.draws_showing(object).into_iter();
        draws.filter_map(|draw| self.tight_bounds(draw)).fold(Aabb::EMPTY, Aabb::union)
    }

    /// The frame that a placed object's `position` and `rotation` are given in, as seen from `view`.
    pub fn parent_frame(&self, object: Object, view: &Viewpoint) -> Affine3A {
        match object.kind.is_light() {
            true => self.light_frame(self.part(object), view),
            false => self.nodes.parent_world(object.key.row()),
        }
    }
}
