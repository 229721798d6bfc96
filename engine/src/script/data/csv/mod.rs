//! CSV as Lua tables, however a spreadsheet has separated its cells and spelt its numbers.

mod numbers;
mod rows;

use mlua::{IntoLua, Lua, Table, Value};

use self::rows::{Row, Sheet};
use crate::diagnostic::{Result, ensure};

pub struct Dialect {
    pub has_header: bool,
    /// False leaves every cell a string.
    pub converts: bool,
    /// Each is found from the file unless it is given.
    pub separator: Option<u8>,
    pub decimal: Option<char>,
}

/// `text` has Unix line endings.
pub fn parse(lua: &Lua, name: &str, text: &str, dialect: &Dialect) -> Result<Table> {
    ensure!(!text.trim().is_empty(), "{name}:1: the file is empty; export it again");
    let sheet = Sheet::new(name, text, dialect.separator)?;
    let body = || sheet.rows().skip_while(|row| dialect.has_header && row.is_blank());
    let decimal = match dialect.decimal {
        _ if !dialect.converts => None,
        None => Some(numbers::find_decimal(&sheet, body().skip(dialect.has_header.into()))?),
        given => given,
    };
    let value = |cell: &str| {
        let converted = decimal.and_then(|mark| numbers::parse(cell, mark).or_else(|| flag(cell)));
        converted.map_or_else(|| cell.into_lua(lua), Ok)
    };
    match dialect.has_header {
        true => records(lua, name, body().filter(|row| !row.is_blank()), value),
        false => grid(lua, &sheet, value),
    }
}

fn flag(cell: &str) -> Option<Value> {
    let spelt = ["false", "true"].iter().position(|word| cell.eq_ignore_ascii_case(word));
    spelt.map(|index| Value::Boolean(index == 1))
}

/// A table for each row after the first, which names their fields.
fn records(
    lua: &Lua,
    name: &str,
    mut rows: impl Iterator<Item = Row>,
    value: impl Fn(&str) -> mlua::Result<Value>,
) -> Result<Table> {
    const REMEDY: &str = "remove any title above the names, or pass header = false";
    let all = lua.create_table()?;
    let Some(header) = rows.next() else { return Ok(all) };
    let (names, top) = (Vec::from_iter(header.cells()), header.line);
    let mut seen = std::collections::HashSet::new();
    for column in names.iter().filter(|column| !column.is_empty()) {
        ensure!(
            seen.insert(column),
            "{name}:{top}: two columns are named {column:?}; rename one, or pass header = false"
        );
    }
    for row in rows {
        let (record, line) = (lua.create_table()?, row.line);
        ensure!(
            row.cells().count() >= header.width(),
            "{name}:{line}: this row ends after cell {}, but line {top} names {} columns; add the separators, or remove the row",
            row.cells().count(),
            header.width()
        );
        ensure!(
            !row.cells().eq(header.cells()),
            "{name}:{line}: this row repeats the names of line {top}; remove it"
        );
        for (index, cell) in row.cells().enumerate().filter(|cell| !cell.1.is_empty()) {
            let column = names.get(index).copied().unwrap_or_default();
            ensure!(
                !column.is_empty(),
                "{name}:{line}: {cell:?} is in column {}, which line {top} does not name; name it, quote a cell that holds a separator, {REMEDY}",
                index + 1
            );
            record.raw_set(column, value(cell)?)?;
        }
        all.raw_push(record)?;
    }
    Ok(all)
}

/// Equally long lists, as far as the last row and the last column that hold anything.
fn grid(lua: &Lua, sheet: &Sheet, value: impl Fn(&str) -> mlua::Result<Value>) -> Result<Table> {
    let filled = sheet.rows().zip(1..).filter(|(row, _)| !row.is_blank());
    let (width, height) =
        filled.fold((0, 0), |size, (row, count)| (row.width().max(size.0), count));
    let all = lua.create_table()?;
    for row in sheet.rows().take(height) {
        let list = lua.create_table()?;
        for cell in row.cells().chain(std::iter::repeat("")).take(width) {
            list.raw_push(value(cell)?)?;
        }
        all.raw_push(list)?;
    }
    Ok(all)
}
