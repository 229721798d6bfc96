//! Data files, and the table that a scene saves between runs.

use mlua::{Lua, MultiValue};

use super::{Arguments, Function, give};
use crate::diagnostic::{Result, ensure};
use crate::files::ends_in;
use crate::scene::schema::{Parameter, Type, Value};
use crate::script::data::{csv, json, saved};
use crate::script::sources::Place;
use crate::script::{keep, objects, world};

/// The options of `ink.read`.
#[rustfmt::skip]
pub const READING: [Parameter; 5] = [
    Parameter { name: "format", ty: Type::Choice(&["json", "csv", "text"]), help: "How to read the file, whatever its extension." },
    Parameter { name: "header", ty: Type::Bool, help: "False says that a CSV file's first row holds no names. Each row is then a list of cells." },
    Parameter { name: "convert", ty: Type::Bool, help: "False leaves a CSV file's numbers and booleans as strings." },
    Parameter { name: "separator", ty: Type::Text, help: "The character between a CSV file's cells. By default it is found from the file." },
    Parameter { name: "decimal", ty: Type::Choice(&[".", ","]), help: "The decimal mark of a CSV file's numbers. By default it is found from the file." },
];

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "read",
        parameters: &[("file", "string"), ("options?", "ink.reading")],
        returns: Some("any"),
        help: "Returns a .json file's value, a .csv or .tsv file's rows, or any other file's text. Saving the file reloads the scene.",
        call: Some(read),
    },
    Function {
        name: "saved",
        parameters: &[("defaults", "T")],
        returns: Some("T"),
        help: "Returns the table, with what this scene last gave `ink.save` in place of these defaults.",
        call: Some(|lua, given| {
            let defaults = given.table(0, "a table of defaults")?;
            keep::drop_indexes(lua)?;
            let table = world(lua).saved.table.clone();
            table.map_or(Ok(()), |table| saved::restore(lua, &table, &defaults))?;
            give(lua, defaults)
        }),
    },
    Function {
        name: "save",
        parameters: &[("data", "table")],
        returns: None,
        help: "Stores a table in the user's data folder for `ink.saved`, in place of the last one. Only `inkpop run` reads and writes that folder.",
        call: Some(|lua, given| {
            let (table, mut saved) = (given.table(0, "a table")?, world(lua).saved.clone());
            saved.set(&table)?;
            world(lua).saved = saved;
            give(lua, ())
        }),
    },
];

fn read(lua: &Lua, given: Arguments) -> Result<MultiValue> {
    let name = given.text(0, "a file's path")?;
    let option = objects::options(lua, "read", &READING, given.raw(1))?;
    let text = world(lua).sources.text(&name, Place::stack(lua).next().as_ref())?;
    let format = option("format");
    let format = format.as_text().unwrap_or(match name.as_ref() {
        path if ends_in(path, &["json"]) => "json",
        path if ends_in(path, &["csv", "tsv"]) => "csv",
        _ => "text",
    });
    if format == "csv" {
        return give(lua, csv::parse(lua, &name, &text, &dialect(option)?)?);
    }
    for Parameter { name: unused, .. } in &READING[1..] {
        ensure!(
            matches!(option(unused), Value::Nil),
            "read's '{unused}' is for CSV; add format = \"csv\", or leave it out"
        );
    }
    if format == "json" { give(lua, json::parse(lua, &name, &text)?) } else { give(lua, text) }
}

fn dialect(option: impl Fn(&str) -> Value) -> Result<csv::Dialect> {
    let separator = option("separator");
    ensure!(
        separator.as_text().is_none_or(|text| text.len() == 1 && !"\"\n\r\0".contains(text)),
        "read's 'separator' must be one character, such as \";\" or \"\\t\", not {separator}"
    );
    let is_on = |name| !matches!(option(name), Value::Bool(false));
    Ok(csv::Dialect {
        has_header: is_on("header"),
        converts: is_on("convert"),
        separator: separator.as_text().map(|text| text.as_bytes()[0]),
        decimal: option("decimal").as_text().and_then(|mark| mark.chars().next()),
    })
}
