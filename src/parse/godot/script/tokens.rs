//! A script as words, numbers, texts and symbols, without its comments.

use crate::parse::scanner::Scanner;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Word(String),
    Int(i64),
    Float(f64),
    Text(String),
    Symbol(char),
}

impl Token {
    pub fn is_word(&self, word: &str) -> bool {
        self.as_word() == Some(word)
    }

    pub fn as_word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    /// How it changes the number of open brackets.
    pub fn nesting(&self) -> i32 {
        match self {
            Self::Symbol('(' | '[' | '{') => 1,
            Self::Symbol(')' | ']' | '}') => -1,
            _ => 0,
        }
    }
}

/// A GDScript statement, which brackets or a backslash may spread over several lines.
#[derive(Default)]
pub struct Statement {
    pub indent: usize,
    pub tokens: Vec<Token>,
}

impl Statement {
    /// If so, what follows a `;` on its line is still within the block.
    fn opens_a_block(&self) -> bool {
        let keyword = self.tokens.first().and_then(Token::as_word);
        keyword.is_some_and(|keyword| ["if", "elif", "else", "for", "while", "func"].contains(&keyword))
    }
}

pub fn gdscript_statements(text: &str) -> Vec<Statement> {
    let mut scanner = Scanner::new(text);
    let mut statements = Vec::new();
    let mut current = Statement::default();
    let mut depth = 0;
    while let Some(next) = scanner.peek() {
        if next == '#' {
            scanner.skip_line();
        } else if scanner.eat_any(&["\\\r\n", "\\\n", "\\\r"]) {
            continue;
        } else if depth <= 0 && scanner.eat_any(&["\n", "\r", ";"]) {
            let indent = match next {
                ';' => current.indent + usize::from(current.opens_a_block()),
                _ => scanner.take_while(|letter| letter == ' ' || letter == '\t').len(),
            };
            statements.push(std::mem::replace(&mut current, Statement { indent, tokens: Vec::new() }));
        } else if let Some(token) = token(&mut scanner) {
            depth += token.nesting();
            current.tokens.push(token);
        }
    }
    statements.push(current);
    statements.retain(|statement| !statement.tokens.is_empty());
    statements
}

pub fn csharp_tokens(text: &str) -> Vec<Token> {
    let mut scanner = Scanner::new(text);
    let mut tokens = Vec::new();
    while scanner.peek().is_some() {
        if scanner.eat_any(&["//", "#"]) {
            scanner.skip_line();
        } else if scanner.eat("/*") {
            scanner.at += scanner.rest().find("*/").map_or(scanner.rest().len(), |end| end + 2);
        } else {
            tokens.extend(token(&mut scanner));
        }
    }
    tokens
}

/// Takes at least one character. White space is no token.
fn token(scanner: &mut Scanner<'_>) -> Option<Token> {
    let next = scanner.peek()?;
    let after = scanner.rest()[next.len_utf8()..].chars().next();
    if next.is_ascii_digit() || (next == '.' && after.is_some_and(|digit| digit.is_ascii_digit())) {
        return Some(number(scanner));
    }
    if next.is_alphabetic() || next == '_' {
        let word = scanner.take_while(|letter| letter.is_alphanumeric() || letter == '_');
        return Some(Token::Word(word.to_owned()));
    }
    if let Some(quote) = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| scanner.eat(quote)) {
        return Some(text(scanner, quote));
    }
    scanner.at += next.len_utf8();
    (!next.is_whitespace()).then_some(Token::Symbol(next))
}

fn number(scanner: &mut Scanner<'_>) -> Token {
    let start = scanner.at;
    let digits = scanner.take_while(|letter| letter.is_ascii_alphanumeric() || "._".contains(letter));
    if digits.ends_with(['e', 'E']) && !digits.starts_with("0x") && scanner.eat_any(&["-", "+"]) {
        scanner.take_while(|letter| letter.is_ascii_alphanumeric());
    }
    let written = scanner.text[start..scanner.at].replace('_', "");
    let whole = match written.split_at_checked(2) {
        Some(("0x", digits)) => i64::from_str_radix(digits, 16),
        Some(("0b", digits)) => i64::from_str_radix(digits, 2),
        _ => written.parse(),
    };
    // C# marks a number's type with a last letter.
    let fractional = written.trim_end_matches(['f', 'F', 'd', 'D', 'm', 'M']).parse();
    whole.map(Token::Int).or(fractional.map(Token::Float)).unwrap_or(Token::Word(written))
}

/// A text with an escape other than a quote or a backslash is left as a symbol, which has no value.
fn text(scanner: &mut Scanner<'_>, quote: &str) -> Token {
    let mut text = String::new();
    let mut is_plain = true;
    while !scanner.eat(quote) {
        let is_escaped = scanner.eat("\\");
        let Some(letter) = scanner.peek() else { break };
        scanner.at += letter.len_utf8();
        is_plain &= !is_escaped || "\"'\\".contains(letter);
        text.push(letter);
    }
    if is_plain { Token::Text(text) } else { Token::Symbol('"') }
}

/// The position of the first wanted token that is in no brackets.
pub fn find_outside_brackets(tokens: &[Token], wanted: impl Fn(&Token) -> bool) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().position(|token| {
        let is_found = depth == 0 && wanted(token);
        depth += token.nesting();
        is_found
    })
}

/// What the opening bracket at the start encloses, and what follows it.
pub fn bracketed(tokens: &[Token]) -> Option<(&[Token], &[Token])> {
    let (_, inside) = tokens.split_first().filter(|(first, _)| first.nesting() > 0)?;
    let end = find_outside_brackets(inside, |token| token.nesting() < 0)?;
    Some((&inside[..end], &inside[end + 1..]))
}

pub fn split_at_commas(mut tokens: &[Token]) -> Vec<&[Token]> {
    let mut parts = Vec::new();
    while let Some(comma) = find_outside_brackets(tokens, |token| *token == Token::Symbol(',')) {
        parts.push(&tokens[..comma]);
        tokens = &tokens[comma + 1..];
    }
    parts.extend((!tokens.is_empty()).then_some(tokens));
    parts
}

/// The words of `A.B.C`, if the tokens are nothing else.
pub fn dotted_name(tokens: &[Token]) -> Option<Vec<&str>> {
    let parts = tokens.split(|token| *token == Token::Symbol('.'));
    parts.map(|part| if let [word] = part { word.as_word() } else { None }).collect()
}

/// What follows `=` or `:=`, up to any setter or getter.
pub fn initial(tokens: &[Token]) -> Option<Vec<Token>> {
    let equals = find_outside_brackets(tokens, |token| *token == Token::Symbol('='))?;
    if tokens[..equals].iter().any(|token| token.is_word("set") || token.is_word("get")) {
        return None;
    }
    let value = &tokens[equals + 1..];
    let end = find_outside_brackets(value, |token| *token == Token::Symbol(':') || token.is_word("setget"));
    Some(value[..end.unwrap_or(value.len())].to_vec())
}
