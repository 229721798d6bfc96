//! Finds the calls in a script's text, and the variable that each one's result is assigned to.
//! Lua's debug information has neither, since a local exists only once its value does.

const KEYWORDS: [&str; 15] = [
    "and", "do", "else", "elseif", "end", "function", "if", "in", "local", "not", "or", "return",
    "then", "until", "while",
];

pub struct CallSite {
    pub line: usize,
    /// The last part of the function's name.
    pub function: String,
    /// Such as `state` or `game.score`. Empty for a call that is not assigned.
    pub variable: String,
}

#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    line: usize,
}

impl Token<'_> {
    fn is_name(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
            && !KEYWORDS.contains(&self.text)
    }

    fn starts_arguments(&self) -> bool {
        self.text.starts_with(['(', '{', '"', '\'']) || long_bracket(self.text).is_some()
    }
}

/// The length of the `[[...]]` or `[==[...]==]` that `text` starts with.
fn long_bracket(text: &str) -> Option<usize> {
    let rest = text.strip_prefix('[')?;
    let level = rest.len() - rest.trim_start_matches('=').len();
    rest[level..].strip_prefix('[')?;
    let closing = format!("]{}]", &rest[..level]);
    text.find(&closing).map(|at| at + closing.len())
}

/// The length of the token, comment or space that `text` starts with.
fn token_length(text: &str, first: char) -> usize {
    let until = |ends: fn(char) -> bool| text.find(ends).unwrap_or(text.len());
    if let Some(comment) = text.strip_prefix("--") {
        return long_bracket(comment).map_or(until(|one| one == '\n'), |length| 2 + length);
    }
    match first {
        '"' | '\'' => {
            let mut is_escaped = false;
            let closing = text.bytes().skip(1).position(|byte| {
                let closes = !is_escaped && char::from(byte) == first;
                is_escaped = !is_escaped && byte == b'\\';
                closes
            });
            closing.map_or(text.len(), |at| at + 2)
        }
        '[' => long_bracket(text).unwrap_or(1),
        '=' | '~' | '<' | '>' if text[1..].starts_with('=') => 2,
        '_' | '0'..='9' | 'a'..='z' | 'A'..='Z' => {
            until(|one| !one.is_ascii_alphanumeric() && one != '_')
        }
        other => other.len_utf8(),
    }
}

fn tokens(mut text: &str) -> Vec<Token<'_>> {
    let (mut all, mut line) = (Vec::new(), 1);
    while let Some(first) = text.chars().next() {
        let (token, rest) = text.split_at(token_length(text, first));
        if !first.is_whitespace() && !token.starts_with("--") {
            all.push(Token { text: token, line });
        }
        (text, line) = (rest, line + token.matches('\n').count());
    }
    all
}

/// Takes a name such as `a.b:c` or `a["b"]` off the end.
fn split_name<'t, 'a>(tokens: &'t [Token<'a>]) -> (&'t [Token<'a>], String) {
    let mut rest = tokens;
    loop {
        rest = match rest {
            [before @ .., dot, name] if name.is_name() && matches!(dot.text, "." | ":") => before,
            [before @ .., open, _, close] if (open.text, close.text) == ("[", "]") => before,
            [before @ .., name] if name.is_name() => break rest = before,
            _ => break,
        };
    }
    (rest, tokens[rest.len()..].iter().map(|token| token.text).collect())
}

/// The variable that gets the expression which follows these tokens.
fn assigned(before: &[Token]) -> Option<String> {
    /// Bounds the search back through a long list, in which no item has a variable.
    const MAX_TOKENS: usize = 500;
    before.last().filter(|last| matches!(last.text, "=" | ","))?;
    let (mut depth, mut place) = (0_usize, 0);
    for (at, token) in before.iter().enumerate().rev().take(MAX_TOKENS) {
        match token.text {
            ")" | "}" | "]" => depth += 1,
            "(" | "{" | "[" => depth = depth.checked_sub(1)?,
            "," if depth == 0 => place += 1,
            "=" if depth == 0 => return variables(&before[..at]).into_iter().nth(place),
            word if depth == 0 && KEYWORDS.contains(&word) => break,
            _ => {}
        }
    }
    None
}

/// The names on the left of an `=` that follows these tokens.
fn variables(before: &[Token]) -> Vec<String> {
    let (mut names, mut rest) = (Vec::new(), before);
    loop {
        // An attribute, such as `<const>`.
        if let [earlier @ .., open, _, close] = rest
            && (open.text, close.text) == ("<", ">")
        {
            rest = earlier;
        }
        let (earlier, name) = split_name(rest);
        names.insert(0, name);
        match earlier {
            [earlier @ .., comma] if comma.text == "," => rest = earlier,
            // The commas were a table's, between its fields.
            [.., last]
                if names[0].is_empty()
                    || last.text.ends_with(['{', '=', '+', '-', '*', '/', '.'])
                    || matches!(last.text, "and" | "or" | "not") =>
            {
                return names.split_off(names.len() - 1);
            }
            _ => return names,
        }
    }
}

pub fn call_sites(text: &str) -> Vec<CallSite> {
    let tokens = tokens(text);
    let site = |(at, pair): (usize, &[Token])| {
        let is_call = pair[0].is_name() && pair[1].starts_arguments();
        let (before, _) = is_call.then(|| split_name(&tokens[..=at]))?;
        before.last().is_none_or(|last| last.text != "function").then(|| CallSite {
            line: pair[0].line,
            function: pair[0].text.into(),
            variable: assigned(before).unwrap_or_default(),
        })
    };
    tokens.windows(2).enumerate().filter_map(site).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_call_gets_the_variable_that_it_is_assigned_to() {
        let text = "local a <const> = ink.keep { x = 'b = keep {\\'' } -- c = keep {}
            --[=[ d = keep {}
            ]=] local e, f = keep({ 1, 2 }), ink.keep {} game.g, all['h'] = keep {}, keep {}
            local parts = { y = z, i = keep {}, keep {}, w = 1 + z, j = keep {} }
            local function keep() return ink.keep { same = y == keep {} } end";
        let sites = super::call_sites(text);
        let found =
            Vec::from_iter(sites.iter().map(|site| format!("{}:{}", site.line, site.variable)));
        assert_eq!(found.join(" "), "1:a 3:e 3:f 3:game.g 3:all['h'] 4:i 4: 4:j 5: 5:");
    }
}
