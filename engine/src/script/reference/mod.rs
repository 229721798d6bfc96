//! The editor types and the API reference, both written from the schema.

use std::fmt::Write;

use super::api::{CASTING, READING, functions};
use super::objects::methods;
use crate::asset::Brush;
use crate::input::key_names;
use crate::scene::schema::{
    BRUSH, BRUSH_FIELDS, Class, Parameter, Property, Type, Value, brush_changes,
};
use crate::scene::{Kind, PLAYING, SHOT, Scene, TIMING};

const UPDATE_HELP: &str = "If the script defines this function, it is called on each step with the step's length and the time at the step's end, in seconds.";
const ARGS_HELP: &str = "The values of `--set key=value`.";

/// `writeln!` to a string, which cannot fail.
macro_rules! line {
    ($text:expr, $($format:tt)+) => {
        writeln!($text, $($format)+).unwrap_or_default()
    };
}

/// The LuaCATS type of what a field takes.
fn accepted(ty: &Type) -> String {
    match *ty {
        Type::Bool => "boolean".into(),
        Type::Number(..) => "number".into(),
        Type::Integer(..) | Type::Int => "integer".into(),
        Type::Data => "any[]".into(),
        Type::Choice(names) => {
            names.iter().map(|name| format!("{name:?}")).collect::<Vec<_>>().join("|")
        }
        Type::Vector | Type::Direction | Type::Uv => "ink.vector".into(),
        Type::Scale | Type::Size | Type::Area => "ink.vector|number".into(),
        Type::Color => "ink.colour".into(),
        Type::Shader | Type::Text => "string".into(),
        Type::Named(item) => format!("table<string, {}>", accepted(item)),
        Type::Numbers(_) => "number[]".into(),
        Type::Image => "string|ink.image_file".into(),
        Type::Grade => "string|ink.grade".into(),
        Type::Media(_) => "string|ink.media_file".into(),
        Type::Palette => "string|ink.colour[]".into(),
        Type::Curve { .. } => "ink.curve".into(),
        Type::Ramp => "ink.curve|string|false".into(),
        Type::Cutoff { .. } => "boolean|number".into(),
        Type::Object(kind) => format!("ink.{}", kind.name()),
        Type::Placed => "ink.placed".into(),
        Type::Fields(kind) => format!("ink.{}.fields", kind.name()),
        Type::Look => "string|ink.look|false|nil".into(),
        Type::Brush => "ink.brush".into(),
        Type::Bounds => "ink.bounds".into(),
        Type::List(item) | Type::Counted(item, ..) => format!("({})[]", accepted(item)),
        Type::Optional(Type::Cutoff { .. }) => "boolean|number|nil".into(),
        Type::Optional(Type::Bool) => "boolean|nil".into(),
        Type::Optional(inner) => format!("{}|false|nil", accepted(inner)),
        Type::Either(types) => types.iter().map(accepted).collect::<Vec<_>>().join("|"),
    }
}

/// LuaCATS for lua-language-server.
pub fn editor_types() -> String {
    let mut text = String::from(include_str!("header.lua"));
    let keys: Vec<String> = key_names().iter().map(|name| format!("{name:?}")).collect();
    line!(text, "\n---@alias ink.key {}", keys.join("|"));
    for (class, options) in [
        ("ink.timing", &TIMING[..]),
        ("(exact) ink.playing", &PLAYING),
        ("(exact) ink.casting", &CASTING),
        ("(exact) ink.reading", &READING),
        ("(exact) ink.shot", &SHOT),
        ("(exact) ink.brush", BRUSH_FIELDS),
    ] {
        line!(text, "\n---@class {class}");
        if class.ends_with("brush") {
            line!(
                text,
                "---@field [1]? {} The built-in brush to start from.",
                accepted(&Type::Choice(Brush::NAMES))
            );
        }
        if class.ends_with("shot") {
            line!(text, "---@field setup? fun() Runs when the shot starts, and may `ink.wait`.");
        }
        for option in options {
            line!(text, "---@field {}? {} {}", option.name, accepted(&option.ty), option.help);
        }
    }
    Kind::all().for_each(|kind| class_types(&mut text, kind));

    line!(text, "\n---@class ink");
    line!(text, "---@field args table<string, any> {ARGS_HELP}");
    line!(text, "---@field update? fun(dt: number, t: number) {UPDATE_HELP}");
    line!(text, "local ink = {{}}");
    for Class { name, help, .. } in
        Kind::all().filter(|kind| kind.has_constructor()).map(Kind::class)
    {
        line!(
            text,
            "\n---{help}\n---@param fields? ink.{name}.fields\n---@return ink.{name}\nfunction ink.{name}(fields) end"
        );
    }
    for function in functions() {
        line!(text, "\n---{}", function.help);
        if function.returns == Some("T") {
            line!(text, "---@generic T: table");
        }
        function.parameters.iter().for_each(|(name, ty)| line!(text, "---@param {name} {ty}"));
        function.returns.iter().for_each(|ty| line!(text, "---@return {ty}"));
        line!(text, "function ink.{}({}) end", function.name, parameter_names(function.parameters));
    }
    text + "\nreturn ink\n"
}

fn parameter_names(parameters: &[(&str, &str)]) -> String {
    parameters
        .iter()
        .map(|parameter| parameter.0.trim_end_matches('?'))
        .collect::<Vec<_>>()
        .join(", ")
}

fn class_types(text: &mut String, kind: Kind) {
    let Class { name, help, .. } = kind.class();
    // An effect's fields are whatever its shader takes.
    let is_open = kind.is_pass();
    let exact = if is_open { "" } else { "(exact) " };
    // So may a material's be: the language server cannot choose an overload by a table's fields.
    let others = if is_open || kind == Kind::Material { "any" } else { "ink.no_such_field" };
    line!(text, "\n---@class {exact}ink.{name}.fields\n---@field [string] {others}");
    if kind == Kind::Material {
        line!(text, "---@field private colour? ink.no_such_field It is spelt `color`.");
    }
    if matches!(kind, Kind::Model | Kind::Image | Kind::Sound | Kind::Subtitles | Kind::Panel)
        || is_open
    {
        line!(text, "---@field [1]? string The file.");
    }
    if kind == Kind::Text {
        line!(text, "---@field [1]? string What it says.");
    }
    let writable = || kind.properties().filter(|property| property.is_writable());
    for property in writable() {
        line!(text, "---@field {}? {} {}", property.name, accepted(&property.ty), property.help);
    }
    line!(text, "\n---@class {exact}ink.{name}.tween: ink.timing\n---@field [string] {others}");
    for (field, ty) in
        writable().filter_map(|property| Some((property.name, property.ty.animated()?)))
    {
        line!(text, "---@field {field}? ({})[]", accepted(&ty));
    }
    line!(
        text,
        "\n---{help}\n---@class {exact}ink.{name}{}",
        if kind.is_placed() { ": ink.placed" } else { "" }
    );
    if is_open {
        line!(text, "---@field [string] any");
    }
    for property in kind.properties() {
        let ty = match property.ty {
            Type::Either([_, Type::Fields(table)]) => format!("ink.{}|", table.name()),
            _ => String::new(),
        };
        line!(text, "---@field {} {ty}{} {}", property.name, accepted(&property.ty), property.help);
    }
    for method in methods::of(kind) {
        let argument: String =
            method.parameters.iter().map(|(name, ty)| format!(", {name}: {ty}")).collect();
        let returns = method.returns.map(|ty| format!(": {ty}")).unwrap_or_default();
        let signature = format!("fun(self: ink.self{argument}){returns}")
            .replace("ink.self", &format!("ink.{name}"));
        line!(text, "---@field {} {signature} {}", method.name, method.help);
    }
}

/// The manual's page of every name.
pub fn markdown() -> String {
    let mut text = String::from("# Lua reference\n\n");
    line!(
        text,
        "Generated from the engine's schema by `./dev reference`. [Writing scenes](scenes.md) shows how the parts fit."
    );
    line!(text, "\n## Functions\n\n| Name | Meaning |\n|---|---|");
    for function in functions() {
        line!(
            text,
            "| `ink.{}({})` | {} |",
            function.name,
            parameter_names(function.parameters),
            function.help
        );
    }
    line!(text, "| `ink.update(dt, t)` | {UPDATE_HELP} |\n| `ink.args` | {ARGS_HELP} |");
    line!(
        text,
        "\n[Input and time](input-and-time.md) explains these names of keys, buttons and axes: {}.",
        key_names().join(", ")
    );

    option_table(&mut text, "ink.raycast", &CASTING);
    option_table(&mut text, "ink.read", &READING);

    line!(text, "\n## Methods\n\n| Method | Meaning |\n|---|---|");
    for method in methods::all() {
        let owners: Vec<&str> =
            Kind::all().filter(|&kind| (method.applies_to)(kind)).map(Kind::name).collect();
        let owner = if let [only] = owners[..] { only } else { "object" };
        line!(
            text,
            "| `{owner}:{}({})` | {} |",
            method.name,
            parameter_names(method.parameters),
            method.help
        );
    }
    option_table(&mut text, "animate", &TIMING);
    option_table(&mut text, "play", &PLAYING);

    line!(
        text,
        "\n## Everything placed\n\nCameras, groups, models, shapes, lights, sprites, particles and trails all have these fields. \
         Models and shapes also have those of [`ink.group`](#inkgroup), and sprites, particles and trails have its `layer`."
    );
    field_table(
        &mut text,
        Kind::Group,
        Kind::Group.properties().filter(|property| is_of_all_placed(property)),
    );
    Kind::all().for_each(|kind| class_section(&mut text, kind));
    brush_section(&mut text);
    text
}

fn brush_section(text: &mut String) {
    line!(
        text,
        "\n## Brushes\n\nA [brush](strokes.md) is a table of these fields, or the name of a built-in one. \
         Lengths are in pixels of a picture 1080 high. A field with no default is 0 or off.\n\n| Field | Takes | Meaning |\n|---|---|---|"
    );
    for field in BRUSH_FIELDS {
        line!(text, "| `{}` | {} | {} |", field.name, takes(&field.ty), field.help);
    }
    line!(text, "\n| Built-in brush | Its fields |\n|---|---|");
    for brush in Brush::NAMES.iter().skip(1).filter_map(|name| Brush::built_in(name)) {
        let changes = brush_changes(&brush, &Brush::INK);
        let fields = changes.iter().map(|(name, value)| format!("`{name} = {value}`"));
        line!(text, "| `{}` | {} |", brush.base, Vec::from_iter(fields).join(", "));
    }
}

/// What a field takes, in fewer words than an error has.
fn takes(ty: &Type) -> String {
    let shorter = [
        (Type::Color.expected(), "a colour"),
        (BRUSH.expected(), "a [brush](#brushes)"),
        (" of finite numbers".into(), ""),
    ];
    shorter.iter().fold(ty.expected(), |text, (long, short)| text.replace(long, short))
}

fn is_of_all_placed(property: &Property) -> bool {
    Kind::all().filter(|kind| kind.is_placed()).all(|kind| kind.property(property.name).is_ok())
}

/// A table of the fields without a topic, and then one for each topic.
fn class_section(text: &mut String, kind: Kind) {
    let Class { name, help, groups } = kind.class();
    line!(text, "\n## {}{name}\n\n{help}", if kind.has_constructor() { "ink." } else { "" });
    let plain = groups.iter().filter(|group| group.topic.is_none());
    let is_listed_above = |property: &Property| match kind {
        Kind::Group => is_of_all_placed(property),
        _ => kind.is_placed() && Kind::Group.property(property.name).is_ok(),
    };
    let properties = plain.flat_map(|group| group.properties);
    field_table(text, kind, properties.filter(|property| !is_listed_above(property)));
    for group in *groups {
        if let Some(topic) = group.topic {
            line!(text, "\n### {topic}");
            field_table(text, kind, group.properties.iter());
        }
    }
}

fn option_table(text: &mut String, method: &str, options: &[Parameter]) {
    line!(text, "\nThe options of `{method}`:\n\n| Option | Takes | Meaning |\n|---|---|---|");
    for option in options {
        line!(text, "| `{}` | {} | {} |", option.name, option.ty.expected(), option.help);
    }
}

fn field_table(text: &mut String, kind: Kind, properties: impl Iterator<Item = &'static Property>) {
    let mut scene = Scene::new(1.0);
    let Ok(object) = scene.create(kind) else { return };
    for (index, property) in properties.enumerate() {
        if index == 0 {
            line!(text, "\n| Field | Takes | Default | Meaning |\n|---|---|---|---|");
        }
        let default = match scene.get_current(object, property) {
            _ if !property.is_writable() => String::new(),
            Ok(Value::Object(_)) => "`true`".into(),
            Ok(Value::Nil | Value::Table(_)) | Err(_) => String::new(),
            Ok(Value::Vector(size))
                if matches!(property.ty, Type::Scale | Type::Size | Type::Area) =>
            {
                format!("`{}`", size.x)
            }
            Ok(Value::Vector(pair)) if matches!(property.ty, Type::Uv) => {
                format!("`{{{}, {}}}`", pair.x, pair.y)
            }
            Ok(value) => format!("`{value}`"),
        };
        let takes = takes(&property.ty);
        line!(text, "| `{}` | {takes} | {default} | {} |", property.name, property.help);
    }
}
