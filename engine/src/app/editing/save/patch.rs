//! Writes values into Lua as a person would, by the smallest changes to its text.

use std::ops::Range;

use super::syntax::{Entry, Expr, Form, Table, line_starts};
use crate::app::editing::literal::{Literal, braced, key, quoted};

const INDENT: &str = "  ";

/// What an expression is to become.
#[derive(Clone)]
pub enum Patch {
    /// `old` is what it gives now. The parts that stay the same are left alone.
    Value { old: Literal, new: Literal },
    /// An expression that is no literal.
    Code(String),
    /// Some of a table's fields.
    Fields(Vec<(String, Self)>),
    /// Statements for the end of a function of the model.
    Statements(Vec<String>),
}

impl Patch {
    /// This patch, at the end of a path of fields.
    pub fn under(self, path: &[String]) -> Self {
        path.iter().rfold(self, |inner, name| Self::Fields(vec![(name.clone(), inner)]))
    }

    pub fn merge(&mut self, other: Self) {
        match (self, other) {
            (Self::Fields(fields), Self::Fields(others)) => {
                for (name, other) in others {
                    match fields.iter_mut().find(|field| field.0 == name) {
                        Some(field) => field.1.merge(other),
                        None => fields.push((name, other)),
                    }
                }
            }
            (Self::Statements(statements), Self::Statements(others)) => statements.extend(others),
            // A table also turns on what it sets.
            (Self::Fields(_), _) => {}
            (this, other) => *this = other,
        }
    }

    pub fn on_one_line(&self) -> String {
        self.text(None)
    }

    /// With the `indent` and the line end of a place that has lines to spare, a table of tables takes several.
    fn text(&self, layout: Option<(&str, &str)>) -> String {
        let block = |start: &str, lines: &dyn Fn(&str, &str) -> Vec<String>, end: &str| {
            layout.map(|(indent, newline)| {
                let inner = format!("{indent}{INDENT}");
                let lines = String::from_iter(
                    lines(&inner, newline).iter().map(|line| format!("{inner}{line}{newline}")),
                );
                format!("{start}{newline}{lines}{indent}{end}")
            })
        };
        match self {
            Self::Value { new, .. } => new.to_string(),
            Self::Code(code) => code.clone(),
            Self::Statements(statements) => {
                block("function(model)", &|_, _| statements.clone(), "end")
                    .unwrap_or_else(|| format!("function(model) {} end", statements.join(" ")))
            }
            Self::Fields(fields) => {
                let entries = |layout| {
                    fields
                        .iter()
                        .map(move |(name, patch)| format!("{} = {}", key(name), patch.text(layout)))
                };
                let lines = |indent: &str, newline: &str| {
                    let entry = |(name, patch): &(String, Self)| {
                        format!("{} = {},", key(name), patch.text(Some((indent, newline))))
                    };
                    fields.iter().map(entry).collect()
                };
                let holds_tables = fields.iter().any(|field| matches!(field.1, Self::Fields(_)));
                (holds_tables.then(|| block("{", &lines, "}")).flatten())
                    .unwrap_or_else(|| braced(entries(None)))
            }
        }
    }
}

/// The expression is not one that can be changed without losing some of what its author wrote.
#[derive(Debug)]
pub struct IsComputed;

/// Replacements in one text.
#[derive(Clone)]
pub struct Rewrite {
    pub old: String,
    splices: Vec<(Range<usize>, String)>,
    newline: &'static str,
}

impl Rewrite {
    pub fn new(old: &str) -> Self {
        let first = old.find(['\n', '\r']).map_or("", |at| &old[at..]);
        let newline = ["\r\n", "\r"].into_iter().find(|end| first.starts_with(end)).unwrap_or("\n");
        Self { old: old.into(), splices: Vec::new(), newline }
    }

    pub fn text(&self) -> String {
        let mut splices = Vec::from_iter(&self.splices);
        splices.sort_by_key(|splice| splice.0.start);
        let (mut text, mut done) = (String::new(), 0);
        for (range, new) in splices {
            text += &self.old[done..range.start.max(done)];
            text += new;
            done = done.max(range.end);
        }
        text + &self.old[done..]
    }

    /// Where a line of the old text is in the new one.
    pub fn moved_line(&self, line: usize) -> usize {
        let start =
            line_starts(&self.old).get(line.saturating_sub(1)).copied().unwrap_or(self.old.len());
        let before = self.splices.iter().filter(|splice| splice.0.end <= start);
        before.fold(line, |line, (range, new)| {
            line + line_starts(new).len() - line_starts(&self.old[range.clone()]).len()
        })
    }

    fn insert(&mut self, at: usize, text: String) {
        self.splices.push((at..at, text));
    }

    /// The spaces before a place, if nothing else is before it on its line.
    fn indent_at(&self, at: usize) -> Option<String> {
        let line = self.old[..at].rsplit(['\n', '\r']).next().unwrap_or_default();
        line.trim().is_empty().then(|| line.into())
    }

    fn indent_of_line(&self, at: usize) -> String {
        let line = self.old[..at].rsplit(['\n', '\r']).next().unwrap_or_default();
        line[..line.len() - line.trim_start().len()].into()
    }

    /// Puts lines before the `return` or the `end` at a place, or at the end of the text.
    pub fn add_statements(&mut self, at: usize, statements: &[String], extra_indent: &str) {
        let (newline, indent) = (self.newline, self.indent_of_line(at));
        let lines = String::from_iter(
            statements.iter().map(|line| format!("{indent}{extra_indent}{line}{newline}")),
        );
        match self.indent_at(at) {
            Some(indent) => self.insert(at - indent.len(), lines),
            None => self.insert(at, format!("{newline}{lines}")),
        }
    }

    pub fn apply(&mut self, to: &Expr, patch: &Patch) -> Result<(), IsComputed> {
        match (&to.form, patch) {
            (_, Patch::Value { old, new }) => self.set_value(to, old, new),
            (Form::Table(table), Patch::Fields(fields)) => self.set_fields(table, fields),
            (Form::Function { parameter, end }, Patch::Statements(statements))
                if parameter.as_deref() == Some("model") =>
            {
                self.add_statements(*end, statements, INDENT);
                Ok(())
            }
            (Form::Literal, _) => self.replace(to, patch.on_one_line()),
            _ => Err(IsComputed),
        }
    }

    fn set_fields(&mut self, table: &Table, fields: &[(String, Patch)]) -> Result<(), IsComputed> {
        let mut added = Vec::new();
        for (name, patch) in fields {
            match entry_named(table, name) {
                Some(entry) => self.apply(&entry.value, patch)?,
                None => added.push((name, patch)),
            }
        }
        self.append(table, |layout| {
            added
                .iter()
                .map(|(name, patch)| format!("{} = {}", key(name), patch.text(layout)))
                .collect()
        });
        Ok(())
    }

    /// Adds entries on lines of their own if the closing brace has one, and else on the last entry's line.
    fn append(&mut self, table: &Table, entries: impl Fn(Option<(&str, &str)>) -> Vec<String>) {
        let (last, close) = (table.entries.last(), table.inside.end);
        if entries(None).is_empty() {
            return;
        }
        if let Some(outer) = self.indent_at(close) {
            let own_line = table.entries.iter().rev().find_map(|entry| self.indent_at(entry.start));
            let (indent, newline) = (own_line.unwrap_or(format!("{outer}{INDENT}")), self.newline);
            if let Some(last) = last.filter(|last| last.separator.is_none()) {
                self.insert(last.value.span.end, ",".into());
            }
            let lines = entries(Some((&indent, newline))).into_iter();
            return self.insert(
                close - outer.len(),
                lines.map(|line| format!("{indent}{line},{newline}")).collect(),
            );
        }
        let entries = entries(None).join(", ");
        match last.map(|last| (last.value.span.end, last.separator)) {
            Some((_, Some(separator))) => self.insert(separator, format!(" {entries},")),
            Some((end, None)) => self.insert(end, format!(", {entries}")),
            None if table.inside.is_empty() => self.insert(close, format!(" {entries} ")),
            None => self.insert(close, format!("{entries} ")),
        }
    }

    fn set_value(&mut self, to: &Expr, old: &Literal, new: &Literal) -> Result<(), IsComputed> {
        let is_number = self.old[to.span.clone()]
            .starts_with(|first: char| first.is_ascii_digit() || "-.".contains(first));
        match (&to.form, new) {
            (Form::Table(table), Literal::Table { .. }) if self.set_parts(table, old, new)? => {
                Ok(())
            }
            // One number stands for a scale or a size that is the same along every axis.
            (Form::Literal, Literal::Table { list, .. })
                if is_number && !list.is_empty() && list.iter().all(|item| *item == list[0]) =>
            {
                self.replace(to, list[0].to_string())
            }
            (Form::Literal, Literal::Text(text))
                if self.old[to.span.start..].starts_with('\'') && !text.contains(['\'', '"']) =>
            {
                self.replace(to, quoted(text).replace('"', "'"))
            }
            _ => self.replace(to, new.to_string()),
        }
    }

    /// Changes, adds and removes only those items that differ. False if the table is not laid out as `old` is.
    fn set_parts(
        &mut self,
        table: &Table,
        old: &Literal,
        new: &Literal,
    ) -> Result<bool, IsComputed> {
        let items = Vec::from_iter(table.entries.iter().filter(|entry| entry.key.is_none()));
        let (old_items, new_items) = (old.items(), new.items());
        if items.len() != old_items.len() || items.is_empty() || old.fields() != new.fields() {
            return Ok(false);
        }
        let same_end =
            old_items.iter().rev().zip(new_items.iter().rev()).take_while(|(a, b)| a == b).count();
        let (old_end, new_end) = (old_items.len() - same_end, new_items.len() - same_end);
        for ((item, old), new) in items.iter().zip(&old_items[..old_end]).zip(&new_items[..new_end])
        {
            if old != new {
                self.set_value(&item.value, old, new)?;
            }
        }
        for item in items.get(new_end..old_end).unwrap_or_default() {
            let end = item.separator.unwrap_or(item.value.span.end);
            let spaces = self.old[end..].len() - self.old[end..].trim_start_matches(' ').len();
            self.replace(
                &Expr { span: item.start..end + spaces, form: Form::Literal },
                String::new(),
            )?;
        }
        let added = Vec::from_iter(
            new_items.get(old_end..new_end).unwrap_or_default().iter().map(Literal::to_string),
        );
        match items.get(old_end) {
            Some(next) => {
                self.insert(next.start, added.iter().map(|item| format!("{item}, ")).collect())
            }
            None => self.append(table, |_| added.clone()),
        }
        Ok(true)
    }

    fn replace(&mut self, whole: &Expr, text: String) -> Result<(), IsComputed> {
        let old = &self.old[whole.span.clone()];
        let is_string = old.starts_with(['"', '\'', '[']);
        if !is_plain_list(whole) || old.contains("--") && !is_string {
            return Err(IsComputed);
        }
        // A string may be an argument with no parentheses around it.
        let before = self.old[..whole.span.start].trim_end();
        let is_bare_argument = is_string && !before.ends_with(['=', '(', ',', '{', ';']);
        let needs_parentheses =
            is_bare_argument && !text.is_empty() && !text.starts_with(['"', '\'']);
        self.splices
            .push((whole.span.clone(), if needs_parentheses { format!("({text})") } else { text }));
        Ok(())
    }
}

/// Whether an expression is a literal or a list of such. Named fields hold more than one edit replaces.
fn is_plain_list(value: &Expr) -> bool {
    match &value.form {
        Form::Literal => true,
        Form::Table(table) => (table.entries.iter()).all(|entry| {
            matches!(entry.key.as_deref(), None | Some("ease")) && is_plain_list(&entry.value)
        }),
        Form::Function { .. } | Form::Computed => false,
    }
}

/// The last entry with a key, which is the one that counts.
fn entry_named<'a>(table: &'a Table, name: &str) -> Option<&'a Entry> {
    let escaped = quoted(name);
    let names = [name, &escaped[1..escaped.len() - 1]];
    table.entries.iter().rfind(|entry| entry.key.as_deref().is_some_and(|key| names.contains(&key)))
}
