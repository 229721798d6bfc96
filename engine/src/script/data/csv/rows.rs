//! Splits CSV into rows and cells.

use csv::{ReaderBuilder, StringRecord};

use crate::diagnostic::{Result, fault};

/// In the order tried. Commas come last, because other files use them in numbers and sentences.
const SEPARATORS: [u8; 4] = *b"\t;|,";
/// How many rows the separator is found from.
const SAMPLE_ROWS: usize = 100;

pub struct Sheet<'a> {
    pub name: &'a str,
    pub separator: u8,
    text: &'a str,
    first_line: usize,
}

pub struct Row {
    pub line: usize,
    record: StringRecord,
}

impl Row {
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.record.iter().map(|cell| {
            // The parser takes a quote after a space for part of the cell.
            let inner = cell.strip_prefix(" \"").and_then(|rest| rest.trim_end().strip_suffix('"'));
            inner.unwrap_or(cell).trim()
        })
    }

    /// The number of cells up to the last that holds anything.
    pub fn width(&self) -> usize {
        self.cells().zip(1..).filter(|cell| !cell.0.is_empty()).last().map_or(0, |cell| cell.1)
    }

    pub fn is_blank(&self) -> bool {
        self.cells().all(str::is_empty)
    }
}

impl<'a> Sheet<'a> {
    pub fn new(name: &'a str, text: &'a str, separator: Option<u8>) -> Result<Self> {
        // Excel reads the separator from a first line such as `sep=;`.
        let (declared, text, first_line) = match text.as_bytes() {
            [b's', b'e', b'p', b'=', mark, b'\n', ..] => (Some(*mark), &text[6..], 2),
            _ => (None, text, 1),
        };
        let with = |separator| Self { name, separator, text, first_line };
        let splits = |&separator: &u8| {
            let sheet = with(separator);
            let rows = sheet.rows().filter(|row| !row.is_blank()).take(SAMPLE_ROWS);
            let (split, whole): (Vec<_>, Vec<_>) = rows.partition(|row| row.record.len() > 1);
            split.len() > whole.len()
        };
        let found = || SEPARATORS.into_iter().find(splits);
        let sheet = with(separator.or(declared).or_else(found).unwrap_or(b','));
        sheet.check_quotes().map(|()| sheet)
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> + use<'a> {
        let Self { text, first_line, .. } = *self;
        let mut builder = ReaderBuilder::new();
        builder.delimiter(self.separator).has_headers(false).flexible(true);
        // Valid text in memory, with rows of any length, cannot fail.
        builder.from_reader(text.as_bytes()).into_records().flatten().map(move |record| {
            let (byte, line) = record.position().map_or((0, 1), |at| (at.byte(), at.line()));
            let empty_lines = text.bytes().skip(byte as usize).take_while(|&byte| byte == b'\n');
            Row { line: first_line + line as usize - 1 + empty_lines.count(), record }
        })
    }

    /// The parser lets an open quote take the rest of the file, and so also any row that is added.
    fn check_quotes(&self) -> Result<()> {
        let longer = format!("{}\n\0", self.text);
        match (Sheet { text: &longer, ..*self }).rows().last() {
            Some(last) if last.record != ["\0"][..] => Err(fault!(
                "{}:{}: a quote opens in this row and never closes; close it, and double any quote inside a cell",
                self.name,
                last.line
            )),
            _ => Ok(()),
        }
    }
}
