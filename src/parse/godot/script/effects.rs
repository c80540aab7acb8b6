//! Which variables a piece of GDScript may change, and which functions it may call.

use rustc_hash::FxHashSet;

use super::tokens::Token::{self, Symbol, Text, Word};

#[derive(Default)]
pub struct Effects {
    pub changes: FxHashSet<String>,
    /// Every word in it, since a function may also be passed on to be called.
    pub mentions: FxHashSet<String>,
}

impl Effects {
    pub fn of<'t>(statements: impl IntoIterator<Item = &'t [Token]>) -> Self {
        let mut effects = Self::default();
        for tokens in statements {
            effects.changes.extend(changed_names(tokens));
            effects.mentions.extend(tokens.iter().filter_map(Token::as_word).map(str::to_owned));
        }
        effects
    }
}

/// The names before `=`, `+=`, `.append` and the like, and those given to `set`.
pub fn changed_names(tokens: &[Token]) -> impl Iterator<Item = String> {
    (0..tokens.len()).filter_map(|start| match &tokens[start..] {
        [Word(_), Symbol('='), Symbol('='), ..] => None,
        [Word(name), Symbol('='), ..]
        | [Word(name), Symbol('+' | '-' | '*' | '/' | '%'), Symbol('='), ..]
        | [Word(name), Symbol('.'), Word(_), Symbol('='), ..] => Some(name.clone()),
        [Word(name), Symbol('.'), Word(call), ..]
            if call.starts_with("append") || call.starts_with("push") =>
        {
            Some(name.clone())
        }
        [Word(call), Symbol('('), Text(name), Symbol(','), ..]
        | [Word(call), Symbol('('), Symbol('&'), Text(name), Symbol(','), ..]
            if call == "set" =>
        {
            Some(name.clone())
        }
        _ => None,
    })
}
