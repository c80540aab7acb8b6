//! A GDScript variable's setter and getter: written in place, named with `=`, or after Godot 3's `setget`.

use super::declarations::Expression;
use super::effects::Effects;
use super::tokens::Token::{self, Symbol, Word};
use super::tokens::{Statement, find_outside_brackets, split_at_commas};

#[derive(Default)]
pub struct Accessors {
    pub setter: Effects,
    pub getter: Option<Getter>,
}

pub enum Getter {
    /// All that it does is return this.
    Returns(Expression),
    Function(String),
    Unknown,
}

impl Getter {
    /// `tokens` follow `get`.
    fn read(tokens: &[Token]) -> Self {
        if let [Symbol('='), Word(function), ..] = tokens {
            return Self::Function(function.clone());
        }
        let colon = find_outside_brackets(tokens, |token| *token == Symbol(':'));
        match colon.map(|colon| &tokens[colon + 1..]) {
            Some([keyword, result @ ..]) if keyword.is_word("return") => Self::Returns(result.to_vec()),
            _ => Self::Unknown,
        }
    }
}

impl Accessors {
    /// `declaration` follows the variable's name, and `block` is what is indented under it.
    pub fn read(declaration: &[Token], block: &[Statement]) -> Self {
        if let Some(keyword) = declaration.iter().position(|token| token.is_word("setget")) {
            let functions = split_at_commas(&declaration[keyword + 1..]);
            let getter = functions.get(1).and_then(|name| name.first()?.as_word());
            return Self {
                setter: Effects::of(functions.first().copied()),
                getter: getter.map(|name| Getter::Function(name.to_owned())),
            };
        }
        let under = block.iter().flat_map(|statement| &statement.tokens);
        let tokens: Vec<_> = declaration.iter().chain(under).cloned().collect();
        let starts: Vec<_> = (1..tokens.len()).filter(|&at| starts_one(&tokens[at - 1..])).collect();
        let mut accessors = Self::default();
        for (position, &start) in starts.iter().enumerate() {
            let end = starts.get(position + 1).copied().unwrap_or(tokens.len());
            let code = &tokens[start + 1..end];
            if tokens[start].is_word("set") {
                accessors.setter = Effects::of([code]);
            } else {
                accessors.getter = Some(Getter::read(code));
            }
        }
        accessors
    }
}

/// Whether the second token is the keyword, and not a call to a method of that name.
fn starts_one(tokens: &[Token]) -> bool {
    match tokens {
        [Symbol('.'), ..] => false,
        [_, Word(keyword), Symbol('=' | ':'), ..] => keyword == "set" || keyword == "get",
        [_, Word(keyword), Symbol('('), Word(_), Symbol(')' | ':'), ..] => keyword == "set",
        [_, Word(keyword), Symbol('('), Symbol(')'), ..] => keyword == "get",
        _ => false,
    }
}
