//! Random edits, saved into a copy of every script that inkpop ships.

use std::collections::BTreeMap;

use full_moon::tokenizer::{Lexer, LexerResult, Symbol, Token, TokenType};
use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::*;
use crate::app::editing::Address;
use crate::files::ReadScope;
use crate::scene::schema::{Property, Type};
use crate::script::World;
use crate::watch::Watch;

const EDITS_EACH: usize = 6;

/// The files under a folder, by their paths.
fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| {
        if path.is_dir() {
            files_in(&path)
        } else {
            [(path.clone(), fs::read(path).unwrap())].into()
        }
    };
    paths.flat_map(read).collect()
}

fn random_value(random: &mut fastrand::Rng, ty: Type) -> Option<Literal> {
    let mut number = |min: f64, max: f64| {
        let (min, max) = (min.max(-4.0), max.min(min.max(0.0) + 4.0));
        Literal::number(((min + (max - min) * random.f64()) * 100.0).round() / 100.0)
    };
    Some(match ty {
        Type::Optional(inner) => return random_value(random, *inner),
        Type::Number(min, max) => number(min, max),
        Type::Cutoff { max, .. } => number(0.0, max),
        Type::Vector | Type::Direction | Type::Scale | Type::Size => {
            Literal::list([0; 3].map(|_| number(0.1, 4.0)))
        }
        Type::Uv | Type::Area => Literal::list([0; 2].map(|_| number(0.1, 4.0))),
        Type::Curve { of_colors: false } => {
            Literal::list([literal("{0, 0}"), Literal::list([number(0.1, 1.0), literal("1")])])
        }
        Type::Integer(min, max) => Literal::number(random.u32(min..=max.min(min + 8))),
        Type::Bool => Literal::Bool(random.bool()),
        Type::Color => Literal::Text(format!("#{:06x}", random.u32(..1 << 24))),
        Type::Choice(names) => Literal::Text(random.choice(names)?.to_string()),
        _ => return None,
    })
}

/// A field that the script sets is chosen as often as any other.
fn random_field(
    random: &mut fastrand::Rng,
    world: &mut World,
) -> Option<(Object, &'static Property)> {
    let assigned = random.choice(world.assignments())?;
    let (object, set) =
        (assigned.object, random.choice(&assigned.fields).map(|field| field.0.clone()));
    let parts = world.scene.exists(object).then(|| world.scene.children(object))?;
    if let Some(name) = set.filter(|_| random.bool()) {
        return Some((object, world.scene.property_or(object, &name, &[]).ok()?));
    }
    let table = Object::only(random.choice(Vec::from_iter(Kind::settings()))?);
    let part = random.choice(parts);
    let object = random.choice([Some(object), Some(table), part])??;
    let fields = Vec::from_iter(
        object.kind.properties().filter(|field| field.is_writable() && field.name != "time"),
    );
    Some((object, random.choice(fields)?))
}

fn tokens(text: &[u8]) -> Vec<Token> {
    let lexer = Lexer::new(std::str::from_utf8(text).unwrap(), full_moon::LuaVersion::lua54());
    let LexerResult::Ok(tokens) = lexer.collect() else { panic!("the text is Lua") };
    tokens
}

/// Checks that the new text is the old one with some text added, and with no more taken away than literal values.
fn expect_only_values_changed(old: &[u8], new: &[u8], name: &str, has_new_curve: bool) {
    let [old, new] = [old, new].map(tokens);
    let texts = [&old, &new].map(|tokens| Vec::from_iter(tokens.iter().map(Token::to_string)));
    let changes = capture_diff_slices(Algorithm::Myers, &texts[0], &texts[1]);
    let removed = changes
        .iter()
        .filter(|change| !matches!(change, DiffOp::Equal { .. }))
        .flat_map(DiffOp::old_range);
    let removed = Vec::from_iter(removed.map(|index| &old[index]));
    let is_value = |token: &&Token| match token.token_type() {
        TokenType::Symbol { symbol } => {
            matches!(symbol, Symbol::True | Symbol::False | Symbol::Minus)
        }
        other => matches!(other, TokenType::Number { .. } | TokenType::StringLiteral { .. }),
    };
    // A list that loses items loses their punctuation too.
    let is_punctuation = |token: &&Token| ["{", "}", ",", " "].contains(&&*token.to_string());
    // A curve's `ease` is part of its value, and the random curves have none.
    let is_ease = |token: &&Token| has_new_curve && ["ease", "="].contains(&&*token.to_string());
    assert!(
        removed.iter().all(|token| is_value(token) || is_punctuation(token) || is_ease(token)),
        "{name} lost {removed:?}"
    );
    assert!(removed.len() <= 12 * EDITS_EACH, "{name} lost {removed:?}");
}

#[test]
fn random_edits_are_saved_into_every_shipped_script_and_nothing_else_changes() {
    let (root, copy) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    let shipped = files_in(&root.join("scripts"));
    let copied = |path: &Path| copy.path().join(path.strip_prefix(root).unwrap());
    let models = files_in(&root.join("assets/duel"))
        .into_iter()
        .filter(|file| file.0.parent() == Some(&root.join("assets/duel")));
    for (path, bytes) in
        shipped.clone().into_iter().chain(models).chain(files_in(&root.join("assets/textures")))
    {
        crate::files::write_whole(&copied(&path), &bytes).unwrap();
    }
    fs::copy(root.join("assets/puff.png"), copy.path().join("assets/puff.png")).unwrap();
    fs::copy(root.join("assets/dusk_ramp.png"), copy.path().join("assets/dusk_ramp.png")).unwrap();
    let is_scene = |path: &&PathBuf| {
        path.extension().is_some_and(|end| end == "lua")
            && [root.join("scripts"), root.join("scripts/examples")]
                .contains(&path.parent().unwrap().into())
            && !path.ends_with("viewer.lua")
    };
    let seed = std::env::var("INKPOP_FUZZ").map_or(0, |factor| factor.parse().unwrap());
    let (library, mut random) = (std::sync::Arc::default(), fastrand::Rng::with_seed(seed));
    let (mut made, mut left) = (0, 0);
    for path in shipped.keys().filter(is_scene) {
        let (name, mut scope) = (path.to_str().unwrap(), ReadScope::of_scene(Some(&copied(path))));
        scope.allow(copy.path());
        let options = ScriptOptions {
            watch: Watch::new(scope.into()),
            library: Clone::clone(&library),
            traces_assignments: true,
            ..ScriptOptions::new(Source::File(copied(path)))
        };
        let (mut script, mut edits) = (Script::load(&options).unwrap(), Edits::default());
        let world = &mut *script.world();
        let mut has_new_curve = false;
        while edits.all().len() < EDITS_EACH {
            let Some((object, field)) = random_field(&mut random, world) else { continue };
            if let Some(value) = random_value(&mut random, field.ty) {
                let is_set = edits.set(world, object, field.name, value).is_ok();
                has_new_curve |= is_set && object.kind == Kind::Curves;
            }
        }
        let wanted = Vec::from_iter(
            edits
                .all()
                .iter()
                .map(|edit| (edit.target, edit.field.clone(), edit.reading().cloned())),
        );
        let report = save(&mut edits, world, &options, true)
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(
            report.refused.iter().all(|one| one.1 == Obstacle::SetAsItRuns),
            "{name}: {:?}",
            report.refused
        );
        (made, left) = (made + wanted.len(), left + report.refused.len());

        let mut again = Script::load(&options).unwrap();
        for (target, field, value) in wanted {
            let super::super::edits::Identity::Scripted(address) = &edits.targets[target].identity
            else {
                unreachable!()
            };
            let object = Address::find(address, &mut again.world()).unwrap();
            let is_left =
                edits.all().iter().any(|edit| edit.target == target && edit.field == field);
            assert!(
                is_left || Reading::of(&mut again.world(), object, &field) == value,
                "{name}: {field}"
            );
        }
        for (path, old) in &shipped {
            let new = fs::read(copied(path)).unwrap();
            if new != *old {
                assert!(
                    report.files.iter().any(|file| crate::files::real_path(file)
                        == crate::files::real_path(&copied(path)))
                );
                expect_only_values_changed(old, &new, name, has_new_curve);
                fs::write(copied(path), old).unwrap();
            }
        }
    }
    assert!(made > 60 * EDITS_EACH && left * 20 < made, "{left} of {made} edits were left");
}
