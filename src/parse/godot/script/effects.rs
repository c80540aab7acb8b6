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
        let mut locals = FxHashSet::default();
        let mut on_self = FxHashSet::default();
        for tokens in statements {
            effects.changes.extend(changed_names(tokens));
            effects.mentions.extend(tokens.iter().filter_map(Token::as_word).map(str::to_owned));
            locals.extend(declared_names(tokens));
            on_self.extend(names_on_self(tokens));
        }
        effects.changes.retain(|name| !locals.contains(name.as_str()) || on_self.contains(name.as_str()));
        effects
    }
}

/// These reach the class's variable even where a local has the same name.
fn names_on_self(tokens: &[Token]) -> impl Iterator<Item = &str> {
    let accesses = tokens.windows(3).filter(|three| three[0].is_word("self") && three[1] == Symbol('.'));
    accesses.filter_map(|three| three[2].as_word())
}

/// Those after `var` and `const`.
pub fn declared_names(tokens: &[Token]) -> impl Iterator<Item = &str> {
    let declarations = tokens.windows(2).filter(|pair| pair[0].is_word("var") || pair[0].is_word("const"));
    declarations.filter_map(|pair| pair[1].as_word())
}

/// The variables before `=`, `+=`, `.append` and the like, and those named to `set`.
pub fn changed_names(tokens: &[Token]) -> impl Iterator<Item = String> {
    let starts = (0..tokens.len()).filter(|&start| may_name_own_variable(&tokens[..start]));
    starts.filter_map(|start| match &tokens[start..] {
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

/// After these tokens, a name is neither another object's property nor a dictionary's key.
fn may_name_own_variable(before: &[Token]) -> bool {
    match before {
        [.., owner, Symbol('.')] => owner.is_word("self"),
        [.., Symbol('{' | ',')] => false,
        _ => true,
    }
}
