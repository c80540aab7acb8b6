//! A GDScript variable's setter and getter: written in place, named with `=`, or after Godot 3's `setget`.

use super::effects::Effects;
use super::tokens::Token::{self, Symbol, Word};
use super::tokens::{Statement, split_at_commas};

#[derive(Default)]
pub struct Accessors {
    pub setter: Effects,
    /// The words in its getter, or the name of the function that is its getter.
    pub getter: Effects,
}

impl Accessors {
    /// `declaration` follows the variable's name, and `block` is what is indented under it.
    pub fn read(declaration: &[Token], block: &[Statement]) -> Self {
        if let Some(keyword) = declaration.iter().position(|token| token.is_word("setget")) {
            let functions = split_at_commas(&declaration[keyword + 1..]);
            let nth = |position: usize| Effects::of(functions.get(position).copied());
            return Self { setter: nth(0), getter: nth(1) };
        }
        let under = block.iter().flat_map(|statement| &statement.tokens);
        let tokens: Vec<_> = declaration.iter().chain(under).cloned().collect();
        let starts: Vec<_> = (1..tokens.len()).filter(|&at| starts_one(&tokens[at - 1..])).collect();
        let mut accessors = Self::default();
        for (position, &start) in starts.iter().enumerate() {
            let end = starts.get(position + 1).copied().unwrap_or(tokens.len());
            let accessor =
                if tokens[start].is_word("set") { &mut accessors.setter } else { &mut accessors.getter };
            *accessor = Effects::of([&tokens[start + 1..end]]);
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
