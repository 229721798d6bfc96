//! The files that a script, a shader or a data file names. A scene may open those long after it has loaded.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use full_moon::LuaVersion;
use full_moon::tokenizer::{Lexer, LexerResult, Symbol, TokenType};

use crate::files::{ReadScope, ends_in};

const OTHER_TEXTS: [&str; 8] = ["json", "csv", "tsv", "txt", "glsl", "frag", "vert", "comp"];

/// The strings of one file, as parts of paths.
#[derive(Default)]
pub struct References {
    whole: BTreeSet<String>,
    /// Those that the script goes on from, such as `"levels/"` in `"levels/" .. number .. ".json"`.
    starts: BTreeSet<String>,
    /// Those that hold an extension.
    ends: BTreeSet<String>,
}

impl References {
    pub fn can_scan(path: &Path) -> bool {
        ends_in(path, &["lua"]) || ends_in(path, &OTHER_TEXTS)
    }

    pub fn of(path: &Path, text: &str) -> Self {
        if ends_in(path, &["lua"]) {
            return Self::of_lua(text);
        }
        let cells = text.split(['"', ',', ';', '\t', '\n', '\r']).map(str::trim);
        let names = cells.filter(|cell| Path::new(cell).extension().is_some());
        Self { whole: names.map(with_slashes).collect(), ..Self::default() }
    }

    fn of_lua(text: &str) -> Self {
        // The lexer ends a comment only at LF.
        let tokens = match Lexer::new(&text.replace('\r', "\n"), LuaVersion::lua54()).collect() {
            LexerResult::Ok(tokens) | LexerResult::Recovered(tokens, _) => tokens,
            LexerResult::Fatal(_) => Vec::new(),
        };
        let tokens =
            tokens.iter().map(|token| token.token_type()).filter(|token| !token.is_trivia());
        let (tokens, mut found) = (Vec::from_iter(tokens), Self::default());
        for (index, token) in tokens.iter().enumerate() {
            let TokenType::StringLiteral { literal, .. } = token else { continue };
            let takes_module = |token: &&TokenType| matches!(token, TokenType::Identifier { identifier } if matches!(identifier.as_str(), "require" | "look"));
            let is_module = tokens[index.saturating_sub(2)..index].iter().any(takes_module);
            let is_continued = matches!(
                tokens.get(index + 1),
                Some(TokenType::Symbol { symbol: Symbol::TwoDots })
            );
            found.add(with_slashes(literal), is_module, is_continued);
        }
        found
    }

    fn add(&mut self, mut text: String, is_module: bool, is_continued: bool) {
        if is_module && !ends_in(text.as_ref(), &["lua"]) {
            text = if text.contains('/') { text } else { text.replace('.', "/") };
            self.whole.extend([format!("{text}.lua"), format!("{text}/init.lua")]);
            self.ends.insert(".lua".into());
        }
        let before_format = text.split_once('%').map(|parts| parts.0);
        let start = before_format.or((is_continued || text.ends_with('/')).then_some(&text));
        self.starts.extend(start.filter(|start| !start.is_empty()).map(String::from));
        let end = text.rfind('.').map(|dot| &text[if before_format.is_some() { dot } else { 0 }..]);
        self.ends.extend(end.filter(|end| end.ends_with(char::is_alphanumeric)).map(String::from));
        self.whole.insert(text);
    }

    /// The paths that they may spell from a folder. These need not exist.
    pub fn paths_from(&self, folder: &Path, scope: &ReadScope) -> Vec<PathBuf> {
        let extensions = self.ends.iter().filter(|end| end.starts_with('.') && !end.contains('/'));
        let extended =
            extensions.flat_map(|end| self.whole.iter().map(move |stem| format!("{stem}{end}")));
        let listed = self.starts.iter().flat_map(|start| {
            let (parent, prefix) = start.split_at(start.rfind('/').map_or(0, |slash| slash + 1));
            let matches = move |name: &String| {
                name.starts_with(prefix)
                    && !name.starts_with('.')
                    && self.ends.iter().any(|end| name.ends_with(end))
            };
            let names = scope.list(&folder.join(parent)).into_iter().filter(matches);
            names.map(move |name| format!("{parent}{name}"))
        });
        self.whole
            .iter()
            .cloned()
            .chain(extended)
            .chain(listed)
            .map(|name| folder.join(name))
            .collect()
    }
}

/// A backslash, escaped or not, parts folders too.
fn with_slashes(text: &str) -> String {
    text.replace("\\\\", "/").replace('\\', "/")
}
