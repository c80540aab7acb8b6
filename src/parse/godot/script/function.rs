//! What a GDScript function assigns, as far as that can be told without running it.

use rustc_hash::FxHashMap;

use super::declarations::Expression;
use super::effects::{Effects, changed_names, declared_names};
use super::tokens::Token::{self, Symbol, Word};
use super::tokens::{Statement, bracketed, find_outside_brackets, initial, split_at_commas};

pub struct Function<'t> {
    /// Each parameter, with its default.
    parameters: FxHashMap<&'t str, Option<Expression>>,
    /// The statements that run unless an earlier one returns.
    outer: Vec<&'t [Token]>,
    /// Those in a branch or a loop.
    inner: Vec<&'t [Token]>,
}

impl<'t> Function<'t> {
    /// `signature` follows the function's name.
    pub fn new(signature: &'t [Token], body: &'t [Statement]) -> Self {
        let (listed, rest) = bracketed(signature).unwrap_or_default();
        let mut function = Self { parameters: FxHashMap::default(), outer: Vec::new(), inner: Vec::new() };
        for parameter in split_at_commas(listed) {
            if let [Word(name), rest @ ..] = parameter {
                function.parameters.insert(name, initial(rest));
            }
        }
        let colon = find_outside_brackets(rest, |token| *token == Symbol(':'));
        function.outer.extend(colon.map(|colon| &rest[colon + 1..]));
        let mut may_have_returned = false;
        for statement in body {
            if statement.indent == body[0].indent && !may_have_returned {
                function.outer.push(&statement.tokens);
            } else {
                function.inner.push(&statement.tokens);
            }
            may_have_returned |= statement.tokens.iter().any(|token| token.is_word("return"));
        }
        function
    }

    fn statements(&self) -> impl Iterator<Item = &'t [Token]> {
        self.outer.iter().chain(&self.inner).copied()
    }

    pub fn effects(&self) -> Effects {
        Effects::of(self.statements())
    }

    /// What it returns, if that is all that it does.
    pub fn only_result(&self) -> Option<Expression> {
        let statements: Vec<_> = self.statements().filter(|statement| !statement.is_empty()).collect();
        match statements[..] {
            [[keyword, result @ ..]] if keyword.is_word("return") => Some(result.to_vec()),
            _ => None,
        }
    }

    /// What it assigns itself when called with no arguments, as Godot calls `_init`.
    pub fn assignments(&self) -> FxHashMap<String, Option<Expression>> {
        let mut assigned = FxHashMap::default();
        for statement in &self.outer {
            let on_self = match statement {
                [owner, Symbol('.'), rest @ ..] if owner.is_word("self") => Some(rest),
                _ => None,
            };
            match on_self.unwrap_or(statement) {
                [Word(name), ..] if on_self.is_none() && self.parameters.contains_key(name.as_str()) => {}
                [Word(name), Symbol('='), value @ ..] => {
                    assigned.insert(name.clone(), self.with_default_arguments(value));
                }
                [keyword, Word(_), rest @ ..] if keyword.is_word("var") && initial(rest).is_some() => {}
                other => assigned.extend(changed_names(other).map(|name| (name, None))),
            }
        }
        assigned.extend(self.inner.iter().copied().flat_map(changed_names).map(|name| (name, None)));
        assigned
    }

    fn with_default_arguments(&self, value: &[Token]) -> Option<Expression> {
        match value {
            [Word(name)] if self.parameters.contains_key(name.as_str()) && !self.reassigns(name) => {
                self.parameters[name.as_str()].clone()
            }
            _ if value.iter().filter_map(Token::as_word).any(|name| self.is_local(name)) => None,
            _ => Some(value.to_vec()),
        }
    }

    fn reassigns(&self, parameter: &str) -> bool {
        let on_self = |statement: &&[Token]| statement.first().is_some_and(|first| first.is_word("self"));
        let others = self.statements().filter(|statement| !on_self(statement));
        others.flat_map(changed_names).any(|name| name == parameter)
    }

    /// Such a name hides any constant of the class.
    fn is_local(&self, name: &str) -> bool {
        self.parameters.contains_key(name)
            || self.statements().flat_map(declared_names).any(|local| local == name)
    }
}
