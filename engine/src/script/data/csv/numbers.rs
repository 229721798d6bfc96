//! Numbers as spreadsheets spell them, with a decimal point or comma and with thousands in groups.

use mlua::Value;

use super::rows::{Row, Sheet};
use crate::diagnostic::{Result, fault};

const GROUP_MARKS: [char; 7] = ['.', ',', ' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// None for a cell that is no number with this decimal mark. A code such as 007 is none.
pub fn parse(cell: &str, decimal: char) -> Option<Value> {
    let unsigned = cell.strip_prefix(['-', '−', '+']).unwrap_or(cell);
    let sign = if cell.starts_with(['-', '−']) { "-" } else { "" };
    let (whole, rest) =
        unsigned.split_at(unsigned.find([decimal, 'e', 'E']).unwrap_or(unsigned.len()));
    let groups = Vec::from_iter(whole.split(GROUP_MARKS));
    let is_grouped_well = groups.len() == 1
        || (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    let (digits, is_code) = (groups.concat(), whole.len() > 1 && whole.starts_with('0'));
    if !is_grouped_well || is_code || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let plain = format!("{sign}{digits}{}", rest.replacen(decimal, ".", 1));
    match rest.is_empty() {
        // One that is too long for an integer is an identifier, which a float would round.
        true => plain.parse().ok().map(Value::Integer),
        false => plain.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Number),
    }
}

/// The decimal mark, from the cells that are numbers with only one of the two.
pub fn find_decimal(sheet: &Sheet, rows: impl Iterator<Item = Row>) -> Result<char> {
    const REMEDY: &str = "pass decimal = \".\" or decimal = \",\"";
    let (mut point, mut comma, mut either) = (None, None, None);
    for row in rows {
        for cell in row.cells().filter(|cell| cell.contains(['.', ','])) {
            let first = match ['.', ','].map(|mark| parse(cell, mark).is_some()) {
                [false, false] => continue,
                [true, false] => &mut point,
                [false, true] => &mut comma,
                // A program that separates cells with commas writes decimal points.
                [true, true] if sheet.separator == b',' && cell.contains('.') => continue,
                [true, true] => &mut either,
            };
            first.get_or_insert_with(|| (row.line, cell.to_owned()));
        }
    }
    let name = sheet.name;
    match (point, comma, either) {
        (Some((other_line, other)), Some((line, cell)), _) => Err(fault!(
            "{name}:{line}: {cell} has a decimal comma, but {other} on line {other_line} has a point; spell them alike, or {REMEDY}"
        )),
        (None, None, Some((line, cell))) => {
            Err(fault!("{name}:{line}: {cell} may have decimals or thousands; {REMEDY}"))
        }
        (_, Some(_), _) => Ok(','),
        _ => Ok('.'),
    }
}
