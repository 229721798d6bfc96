//! Checks what a look says of a model. `scripts/runtime/looks.lua` has merged it with its bases.

use super::types::{Assets, Subject, Type};
use super::{Table, Value};
use crate::asset::Part;
use crate::diagnostic::{Result, ensure, fault, suggest};
use crate::scene::Kind;

const MATERIAL_FIELDS: Type = Type::Fields(Kind::Material);

const SECTIONS: [(&str, Type); 6] = [
    ("name", Type::Text),
    ("material", MATERIAL_FIELDS),
    ("face", MATERIAL_FIELDS),
    ("parts", Type::Named(&MATERIAL_FIELDS)),
    ("materials", Type::Named(&MATERIAL_FIELDS)),
    ("shade_edits", Type::Named(&Type::Named(&Type::Fields(Kind::ShadeEdit)))),
];

pub(super) fn check(look: &Table, assets: &dyn Assets) -> Result<Value> {
    let title = match look.field("name").and_then(Value::as_text) {
        Some(name) => format!("the look '{name}'"),
        None => "the look".into(),
    };
    let check = |(name, value): &(std::sync::Arc<str>, Value)| {
        let ty = SECTIONS.iter().find(|section| section.0 == &**name).map(|section| section.1);
        let ty = ty.ok_or_else(|| fault!("{title} has no section '{}'", name.escape_debug()))?;
        for (part, _) in value.fields().iter().filter(|_| &**name == "parts") {
            ensure!(
                Part::named(part).is_some(),
                "{title} has no part '{}'; {}",
                part.escape_debug(),
                suggest(part, Part::NAMES)
            );
        }
        let checked = ty.check(value, &Subject::new("look", name), assets);
        Ok((
            name.clone(),
            checked.map_err(|error| error.within(format_args!("in '{name}' of {title}")))?,
        ))
    };
    Value::table(Vec::new(), look.fields.iter().map(check).collect::<Result<_>>()?)
}
