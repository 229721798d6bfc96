//! The scene as lists and names, for people to browse.

use super::{Kind, Object, Scene};

impl Scene {
    pub fn roots(&self) -> Vec<Object> {
        let roots = self.nodes.slots.rows().filter(|&node| self.nodes.parent(node).is_none());
        roots.map(|node| self.object_at(node)).collect()
    }

    /// In the order made. A model's materials follow its nodes.
    pub fn children(&self, object: Object) -> Vec<Object> {
        if !object.kind.is_placed() {
            return Vec::new();
        }
        let mut children: Vec<Object> =
            self.nodes.children(object.key.row()).map(|node| self.object_at(node)).collect();
        children.reverse();
        if object.kind == Kind::Model {
            let materials = &self.models.materials[self.nodes.part[object.key.row()] as usize];
            children.extend(materials.iter().map(|id| Object { kind: Kind::Material, key: id.0 }));
        }
        children
    }

    pub fn has_children(&self, object: Object) -> bool {
        object.kind.is_placed() && self.nodes.children(object.key.row()).next().is_some()
    }

    /// The materials, curve sets and effects.
    pub fn unplaced(&self) -> Vec<Object> {
        let tables = [
            (Kind::Effect, &self.effects.slots),
            (Kind::Curves, &self.curve_sets.slots),
            (Kind::Material, &self.materials.slots),
        ];
        let all = tables.into_iter().flat_map(|(kind, slots)| {
            slots.rows().map(move |row| Object { kind, key: slots.key(row) })
        });
        // The default material is no one's to change.
        all.filter(|object| object.kind != Kind::Material || object.key.row() > 0).collect()
    }

    /// The name that a file gave it.
    pub fn name_of(&self, object: Object) -> Option<&str> {
        let row = object.key.row();
        let model_at = |node: usize| {
            (self.nodes.kind[node] == Kind::Model).then(|| self.nodes.part[node] as usize)
        };
        match object.kind {
            Kind::Effect => Some(&self.effects.custom[row].file.as_ref()?.name),
            Kind::Model => Some(&self.models.asset[model_at(row)?].as_ref()?.name),
            Kind::Group => {
                let model = std::iter::successors(Some(row), |&node| self.nodes.parent(node))
                    .find_map(model_at)?;
                let index = self.models.nodes[model].iter().position(|id| id.0 == object.key)?;
                Some(&self.models.asset[model].as_ref()?.nodes[index].name)
            }
            _ => None,
        }
    }
}
