//! Lua that stands for an object in a statement at the end of the script, or in a look's `viewer`.

use super::sources::Sources;
use crate::app::editing::literal::{index, quoted};
use crate::scene::{Kind, ModelPart, Object, PartKind};
use crate::script::Setter;

/// The key of a model's material in `override_for` and in a look's `materials`.
pub fn material_key(part: &ModelPart) -> String {
    if part.has_unique_name { part.name.into() } else { format!("material:{}", part.index + 1) }
}

impl Sources<'_> {
    /// What a file calls the `ink` module.
    pub fn module_in(&self, file: &str) -> &str {
        self.chunks
            .get(file)
            .and_then(|chunk| chunk.module.as_deref())
            .unwrap_or("require(\"inkpop\")")
    }

    pub fn expression(&self, object: Object, file: &str) -> Option<String> {
        let (world, ink) = (self.world, self.module_in(file));
        if let Some(part) = world.scene.model_part(object) {
            let model = self.expression(part.model, file)?;
            let name = quoted(part.name);
            let pick =
                if part.has_unique_name { name.clone() } else { (part.index + 1).to_string() };
            return Some(match part.kind {
                PartKind::Node => format!("{model}:node({pick})"),
                PartKind::Material => format!("{model}:material({pick})"),
                PartKind::Morph => format!("{model}:morph({name})"),
                PartKind::Expression => format!("{model}:expression({name})"),
                PartKind::Clip if part.name.is_empty() => format!("{model}:play({model}.clip)"),
                PartKind::Clip => format!("{model}:play({name})"),
                PartKind::ShadeEdit => return None,
            });
        }
        if self.viewed_model() == Some(object) {
            return Some("model".into());
        }
        if let Some(held) = self.variable(object, file).or_else(|| self.of_wearer(object, file)) {
            return Some(held);
        }
        let name = world.scene.given_name(object).unwrap_or(object.kind.name());
        match (&world.made_called(name)[..], quoted(name)) {
            ([only], name) if *only == object => Some(format!("{ink}.find({name})")),
            (all, name) => Some(format!(
                "{ink}.find({name}, {})",
                all.iter().position(|&one| one == object)? + 1
            )),
        }
    }

    /// The model that the viewer shows.
    pub fn viewed_model(&self) -> Option<Object> {
        self.world
            .saved_look()
            .and_then(|_| self.world.made_where(|one| one.kind == Kind::Model).first().copied())
    }

    /// The variable that an object was made into, or its place in the variable that holds its look's lights.
    fn variable(&self, object: Object, file: &str) -> Option<String> {
        let (made_in, line) = self.world.origins.place_of(object)?;
        let chunk = self
            .chunks
            .get(file)
            .filter(|_| made_in == file && file == self.world.main_script())?;
        match self.site(self.constructor(object)?).ok()? {
            Some(site) => chunk.site(site.index).variable.clone(),
            None => {
                let rig = chunk
                    .site(*chunk.sites_at(line, Setter::Call("look")).last()?)
                    .variable
                    .as_ref()?;
                Some(format!("{rig}{}", index(self.world.scene.given_name(object)?)))
            }
        }
    }

    /// A material, by way of a shape that wears it and that has a variable.
    fn of_wearer(&self, material: Object, file: &str) -> Option<String> {
        /// A crowd's shapes have no variables, and looking for one costs a pass over the trace.
        const MOST_TRIED: usize = 16;
        let scene = &self.world.scene;
        let draws =
            scene.draws_showing(material).into_iter().filter(|_| material.kind == Kind::Material);
        let mut shapes =
            draws.take(MOST_TRIED).map(|draw| scene.object_at(scene.draws.node[draw] as usize));
        shapes.find_map(|shape| self.variable(shape, file)).map(|shape| format!("{shape}.material"))
    }
}
