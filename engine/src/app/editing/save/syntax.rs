//! The parts of a Lua file that an edit can be written into, as ranges of its bytes.

use std::ops::{Range, RangeInclusive};

use full_moon::LuaVersion;
use full_moon::ast::{
    self, Call, Expression, Field, FunctionArgs, Index, Prefix, Stmt, Suffix, Var,
};
use full_moon::node::Node as _;
use full_moon::tokenizer::{TokenReference, TokenType};
use full_moon::visitors::Visitor;

use crate::diagnostic::{Result, fault};
use crate::script::Setter;

pub struct Expr {
    pub span: Range<usize>,
    pub form: Form,
}

pub enum Form {
    /// A number, a string, a boolean or nil.
    Literal,
    /// A table, or the arguments of `ink.vec3`.
    Table(Table),
    /// A function's first parameter, and where its `end` starts.
    Function {
        parameter: Option<String>,
        end: usize,
    },
    Computed,
}

pub struct Table {
    /// What lies between its braces.
    pub inside: Range<usize>,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub start: usize,
    /// None for an item of the list.
    pub key: Option<String>,
    pub value: Expr,
    /// The end of its comma or semicolon.
    pub separator: Option<usize>,
}

/// A call, or one variable of an assignment.
pub struct Site {
    /// The lines that Lua may give for it.
    lines: RangeInclusive<usize>,
    name: String,
    is_call: bool,
    /// The first argument, or the assigned value.
    pub value: Option<Expr>,
    /// The variable of the file's outermost block that a call's result is given to.
    pub variable: Option<String>,
    end: usize,
}

#[derive(Default)]
pub struct Chunk {
    /// In the order in which they run.
    sites: Vec<Site>,
    /// The variable that holds the `ink` module.
    pub module: Option<String>,
    /// What the file returns, or else the value of the variable that it returns.
    pub returned: Option<Expr>,
    /// Where a statement goes to be the last one that runs.
    pub end: usize,
    line_starts: Vec<usize>,
}

/// Where each line starts. As in Lua, a line ends with LF, with CR, or with one of each.
pub fn line_starts(text: &str) -> Vec<usize> {
    let (mut starts, mut bytes) = (vec![0], text.bytes().enumerate().peekable());
    while let Some((at, byte)) = bytes.next() {
        if matches!(byte, b'\n' | b'\r') {
            let pair = bytes.next_if(|next| matches!(next.1, b'\n' | b'\r') && next.1 != byte);
            starts.push(pair.map_or(at, |pair| pair.0) + 1);
        }
    }
    starts
}

impl Chunk {
    pub fn parse(file: &str, text: &str) -> Result<Self> {
        // The parser ends a comment only at LF. Both line ends are one byte, so no range moves.
        let text = &if text.contains('\n') { text.into() } else { text.replace('\r', "\n") };
        let ast = full_moon::parse_fallible(text, LuaVersion::lua54()).into_result().map_err(
            |errors| {
                let cause =
                    errors.first().map(|error| (error.range().0.line(), error.error_message()));
                let (line, cause) = cause.unwrap_or_default();
                fault!("{file}:{line}: cannot follow this line: {cause}; use Copy as Lua")
            },
        )?;
        let mut chunk = Self { line_starts: line_starts(text), end: text.len(), ..Self::default() };
        chunk.visit_ast(&ast);
        chunk.sites.sort_by_key(|site| site.end);
        chunk.read_outermost_block(ast.nodes());
        Ok(chunk)
    }

    /// The sites on a line that are of this kind, each with its index for [`Self::site`].
    pub fn sites_at(&self, line: usize, setter: Setter) -> Vec<usize> {
        let is_it = |site: &Site| match setter {
            Setter::Call(name) => site.is_call && site.name == name,
            Setter::Field(name) => !site.is_call && site.name == name,
        };
        let sites = self.sites.iter().enumerate();
        sites
            .filter(|(_, site)| site.lines.contains(&line) && is_it(site))
            .map(|one| one.0)
            .collect()
    }

    pub fn site(&self, index: usize) -> &Site {
        &self.sites[index]
    }

    fn lines(&self, bytes: Range<usize>) -> RangeInclusive<usize> {
        let line = |at| self.line_starts.partition_point(|&start| start <= at);
        line(bytes.start)..=line(bytes.end)
    }

    fn read_outermost_block(&mut self, block: &ast::Block) {
        let mut variables = Vec::<(String, Option<&Expression>)>::new();
        for statement in block.stmts() {
            let Stmt::LocalAssignment(local) = statement else { continue };
            let mut values = local.expressions().iter();
            for name in local.names().iter().map(word) {
                variables.retain(|earlier| earlier.0 != name);
                variables.push((name, values.next()));
            }
        }
        for (name, value) in &variables {
            let Some(value @ Expression::FunctionCall(_)) = value else { continue };
            let end = span(*value).end;
            if let Some(site) = self.sites.iter_mut().find(|site| site.is_call && site.end == end) {
                site.variable = Some(name.clone());
                if site.name == "require" && value.tokens().any(|token| word(token) == "inkpop") {
                    self.module = Some(name.clone());
                }
            }
        }
        if let Some(last @ ast::LastStmt::Return(statement)) = block.last_stmt() {
            self.end = span(last).start;
            self.returned = statement
                .returns()
                .iter()
                .next()
                .and_then(|value| match value {
                    Expression::Var(Var::Name(name)) => {
                        variables.iter().find(|one| one.0 == word(name))?.1
                    }
                    _ => Some(value),
                })
                .map(expression);
        }
    }
}

impl Visitor for Chunk {
    fn visit_function_call(&mut self, call: &ast::FunctionCall) {
        let (mut name, start) = (prefix_name(call.prefix()), span(call.prefix()).start);
        for suffix in call.suffixes() {
            let (callee, arguments) = match suffix {
                Suffix::Call(Call::AnonymousCall(arguments)) => (name.take(), &**arguments),
                Suffix::Call(Call::MethodCall(method)) => {
                    (Some(word(method.name())), method.args())
                }
                _ => {
                    name = index_name(suffix);
                    continue;
                }
            };
            let bytes = span(arguments);
            self.sites.push(Site {
                lines: self.lines(start..bytes.start),
                name: callee.unwrap_or_default(),
                is_call: true,
                value: first_argument(arguments),
                variable: None,
                end: bytes.end,
            });
            name = None;
        }
    }

    fn visit_assignment(&mut self, assignment: &ast::Assignment) {
        let (bytes, mut values) = (span(assignment), assignment.expressions().iter());
        let first = self.sites.len();
        for variable in assignment.variables() {
            let value = values.next().map(expression);
            let Var::Expression(indexed) = variable else { continue };
            let name = indexed.suffixes().last().and_then(index_name).unwrap_or_default();
            let lines = self.lines(bytes.clone());
            self.sites.push(Site {
                lines,
                name,
                is_call: false,
                value,
                variable: None,
                end: bytes.end,
            });
        }
        // Lua assigns from right to left.
        self.sites[first..].reverse();
    }
}

/// A node's bytes, without the comments and spaces around it.
fn span(node: &impl full_moon::node::Node) -> Range<usize> {
    let tokens = node
        .tokens()
        .map(|one| one.token().start_position().bytes()..one.token().end_position().bytes());
    tokens.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
}

/// A name, or what is between a string's quotes.
fn word(token: &TokenReference) -> String {
    match token.token_type() {
        TokenType::StringLiteral { literal, .. } => literal.to_string(),
        _ => token.token().to_string(),
    }
}

fn prefix_name(prefix: &Prefix) -> Option<String> {
    if let Prefix::Name(name) = prefix { Some(word(name)) } else { None }
}

fn index_name(suffix: &Suffix) -> Option<String> {
    match suffix {
        Suffix::Index(Index::Dot { name, .. }) => Some(word(name)),
        Suffix::Index(Index::Brackets { expression, .. }) => string(expression),
        _ => None,
    }
}

fn string(value: &Expression) -> Option<String> {
    if let Expression::String(text) = value { Some(word(text)) } else { None }
}

fn first_argument(arguments: &FunctionArgs) -> Option<Expr> {
    match arguments {
        FunctionArgs::Parentheses { arguments, .. } => arguments.iter().next().map(expression),
        FunctionArgs::String(text) => Some(Expr { span: span(text), form: Form::Literal }),
        FunctionArgs::TableConstructor(given) => {
            Some(Expr { span: span(&**given), form: table(given) })
        }
        _ => None,
    }
}

fn expression(value: &Expression) -> Expr {
    let form = match value {
        Expression::Number(_) | Expression::String(_) => Form::Literal,
        Expression::Symbol(symbol) if word(symbol) != "..." => Form::Literal,
        Expression::UnaryOperator { unop: ast::UnOp::Minus(_), expression }
            if matches!(**expression, Expression::Number(_)) =>
        {
            Form::Literal
        }
        Expression::TableConstructor(given) => table(given),
        Expression::FunctionCall(call) => vector(call).unwrap_or(Form::Computed),
        Expression::Function(function) => Form::Function {
            parameter: function.body().parameters().iter().find_map(|parameter| match parameter {
                ast::Parameter::Name(name) => Some(word(name)),
                _ => None,
            }),
            end: span(function.body().end_token()).start,
        },
        _ => Form::Computed,
    };
    Expr { span: span(value), form }
}

fn entries<'a, T: full_moon::node::Node>(
    brackets: &ast::span::ContainedSpan,
    items: &'a ast::punctuated::Punctuated<T>,
    parts: impl Fn(&'a T) -> (Option<String>, Option<&'a Expression>),
) -> Form {
    let entry = |pair: &'a ast::punctuated::Pair<T>| {
        let ((key, value), bytes) = (parts(pair.value()), span(pair.value()));
        let value = value.map_or(Expr { span: bytes.clone(), form: Form::Computed }, expression);
        Entry {
            start: bytes.start,
            key,
            value,
            separator: pair.punctuation().map(|mark| span(mark).end),
        }
    };
    let (open, close) = brackets.tokens();
    Form::Table(Table {
        inside: span(open).end..span(close).start,
        entries: items.pairs().map(entry).collect(),
    })
}

fn table(given: &ast::TableConstructor) -> Form {
    entries(given.braces(), given.fields(), |field| match field {
        Field::NameKey { key, value, .. } => (Some(word(key)), Some(&**value)),
        Field::ExpressionKey { key, value, .. } => {
            (Some(string(key).unwrap_or_default()), Some(&**value))
        }
        Field::NoKey(value) => (None, Some(value)),
        _ => (Some(String::new()), None),
    })
}

fn vector(call: &ast::FunctionCall) -> Option<Form> {
    let [name, Suffix::Call(Call::AnonymousCall(given))] = Vec::from_iter(call.suffixes())[..]
    else {
        return None;
    };
    let FunctionArgs::Parentheses { parentheses, arguments } = &**given else { return None };
    (index_name(name)? == "vec3" && arguments.len() == 3)
        .then(|| entries(parentheses, arguments, |value| (None, Some(value))))
}
