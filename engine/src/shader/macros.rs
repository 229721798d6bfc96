//! Bounds the work of preprocessing a user's shader. The compiler has no limit of its own, and a
//! few dozen macros that each use the one before twice would take all the memory.
//!
//! The macros are expanded here first, under a budget, and the result is discarded. Conditions are
//! not evaluated: every branch counts, and a macro expands to all its definitions in a row.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::scan::{logical_lines, tokens};
use super::sources::{Texts, shown};
use crate::diagnostic::{Result, ensure, fault};

const MAX_TEXT_MIB: usize = 8;
/// For the tokens of the text and of every expansion together.
const MAX_TOKENS: usize = 1_000_000;
/// For macro calls within the arguments of macro calls, which the compiler expands by recursion.
const MAX_DEPTH: usize = 100;

type Token = Rc<str>;

#[derive(PartialEq, Eq, Hash)]
struct Definition {
    /// None for a macro without parentheses.
    parameters: Option<Vec<Token>>,
    body: Vec<Token>,
}

enum Pending {
    Token(Token),
    /// The end of a macro's replacement, after which the macro can expand again.
    EndOf(Token),
}

struct Expander<'a> {
    definitions: &'a HashMap<Token, HashSet<Definition>>,
    active: HashSet<Token>,
    tokens_left: usize,
    /// The line of the token that the present expansion started from.
    line: usize,
}

/// Gives an upper bound on the tokens that `texts` expand to. Fails, with the place, past the limit.
pub fn check_expansion(texts: &Texts) -> Result<usize> {
    let (mut definitions, mut files, mut bytes) = (HashMap::default(), Vec::new(), 0);
    for (name, text) in texts {
        bytes += text.len();
        ensure!(
            bytes <= MAX_TEXT_MIB << 20,
            "{}: a shader and its includes may hold {MAX_TEXT_MIB} MiB; move large tables to a texture",
            shown(name)
        );
        let mut code = Vec::new();
        for (line, text) in logical_lines(text) {
            match definition(&text) {
                Some((name, new)) => {
                    definitions.entry(name).or_insert_with(HashSet::default).insert(new);
                }
                None => code.extend(tokens(&text).map(|token| (line, Token::from(token)))),
            }
        }
        files.push((name, text, code));
    }
    let active = HashSet::default();
    let mut expander =
        Expander { definitions: &definitions, active, tokens_left: MAX_TOKENS, line: 0 };
    for (name, text, code) in files {
        expander.expand(&code, 0).map_err(|error| {
            let line = expander.line;
            error.within(format_args!("{}:{line}", shown(name))).quoting(text, line)
        })?;
    }
    Ok(MAX_TOKENS - expander.tokens_left)
}

/// The name and the definition on a `#define` line.
fn definition(line: &str) -> Option<(Token, Definition)> {
    let rest =
        line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("define")?.trim_start();
    let name = tokens(rest).next()?;
    let rest = &rest[name.len()..];
    let list = |text| tokens(text).map(Token::from).collect::<Vec<_>>();
    let definition = match rest.strip_prefix('(').and_then(|rest| rest.split_once(')')) {
        Some((parameters, body)) => {
            let parameters = parameters.split(',').map(|name| name.trim().into()).collect();
            Definition { parameters: Some(parameters), body: list(body) }
        }
        None => Definition { parameters: None, body: list(rest) },
    };
    Some((name.into(), definition))
}

impl Expander<'_> {
    fn spend(&mut self, count: usize) -> Result<()> {
        self.tokens_left = self.tokens_left.checked_sub(count).ok_or_else(|| {
            fault!(
                "with its macros expanded, the shader has more than {MAX_TOKENS} tokens by here; \
                 use functions or loops in place of macros that repeat each other"
            )
        })?;
        Ok(())
    }

    /// `source` holds each token with its line.
    fn expand(&mut self, source: &[(usize, Token)], depth: usize) -> Result<Vec<Token>> {
        ensure!(
            depth <= MAX_DEPTH,
            "macro calls are nested more than {MAX_DEPTH} deep here; use functions in place of them"
        );
        let (mut source, mut pending, mut output) = (source, Vec::new(), Vec::new());
        while let Some(token) = self.next(&mut pending, &mut source)? {
            let Some(definitions) =
                self.definitions.get(&token).filter(|_| !self.active.contains(&token))
            else {
                output.push(token);
                continue;
            };
            let arguments = match definitions.iter().any(|one| one.parameters.is_some()) {
                true => self.arguments(&mut pending, &mut source)?,
                false => None,
            };
            let expanded = arguments.iter().flatten().map(|argument| {
                let placed =
                    Vec::from_iter(argument.iter().map(|token| (self.line, token.clone())));
                self.expand(&placed, depth + 1)
            });
            let expanded = expanded.collect::<Result<Vec<_>>>()?;
            let mut replacement = Vec::new();
            for definition in definitions {
                match (&definition.parameters, &arguments) {
                    (Some(_), None) => replacement.push(token.clone()),
                    (_, written) => {
                        let written = written.as_deref().unwrap_or_default();
                        replacement.extend(self.substitute(definition, written, &expanded)?);
                    }
                }
            }
            self.active.insert(token.clone());
            pending.push(Pending::EndOf(token));
            pending.extend(replacement.into_iter().rev().map(Pending::Token));
        }
        Ok(output)
    }

    /// Takes a token from the replacements in progress, or else from the source.
    fn next(
        &mut self,
        pending: &mut Vec<Pending>,
        source: &mut &[(usize, Token)],
    ) -> Result<Option<Token>> {
        while let Some(entry) = pending.pop() {
            match entry {
                Pending::Token(token) => return Ok(Some(token)),
                Pending::EndOf(name) => _ = self.active.remove(&name),
            }
        }
        let Some((line, token)) = source.split_off_first() else { return Ok(None) };
        self.line = *line;
        self.spend(1).map(|()| Some(token.clone()))
    }

    /// Takes the arguments of a call. None if no parenthesis follows.
    fn arguments(
        &mut self,
        pending: &mut Vec<Pending>,
        source: &mut &[(usize, Token)],
    ) -> Result<Option<Vec<Vec<Token>>>> {
        match self.next(pending, source)? {
            Some(token) if &*token == "(" => {}
            other => {
                pending.extend(other.map(Pending::Token));
                return Ok(None);
            }
        }
        let (mut arguments, mut current, mut open) = (Vec::new(), Vec::new(), 0);
        while let Some(token) = self.next(pending, source)? {
            match &*token {
                ")" if open == 0 => break,
                "," if open == 0 => arguments.push(std::mem::take(&mut current)),
                mark => {
                    open += i32::from(mark == "(") - i32::from(mark == ")");
                    current.push(token);
                }
            }
        }
        arguments.push(current);
        Ok(Some(arguments))
    }

    /// A definition's body with its arguments put in, and its `##` operators applied.
    fn substitute(
        &mut self,
        Definition { parameters, body }: &Definition,
        written: &[Vec<Token>],
        expanded: &[Vec<Token>],
    ) -> Result<Vec<Token>> {
        let (mut result, parameters) =
            (Vec::<Token>::new(), parameters.as_deref().unwrap_or_default());
        self.spend(1 + parameters.len())?;
        let places: HashMap<&Token, usize> = parameters.iter().zip(0..).collect();
        let is_mark = |at: usize| body.get(at).is_some_and(|token| &**token == "#");
        for (at, token) in body.iter().enumerate() {
            let is_pasted = at > 0 && is_mark(at - 1);
            let arguments = if is_pasted || is_mark(at + 1) { written } else { expanded };
            let mut piece = match places.get(token) {
                Some(&place) => arguments.get(place).map_or(&[][..], Vec::as_slice),
                None if is_mark(at) => &[],
                None => std::slice::from_ref(token),
            };
            self.spend(piece.len().max(1))?;
            if is_pasted
                && let Some(left) = result.last_mut()
                && let Some(right) = piece.split_off_first()
            {
                self.spend(left.len() + right.len())?;
                *left = format!("{left}{right}").into();
            }
            result.extend_from_slice(piece);
        }
        Ok(result)
    }
}
