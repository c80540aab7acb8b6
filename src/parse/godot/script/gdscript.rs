//! The declarations of a script for Godot 3 or 4. Inner classes are indented, and so passed over.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::declarations::{Bounds, Enum, Expression, Language, Parent, Script, Variable};
use super::tokens::Token::{self, Symbol, Word};
use super::tokens::{
    Statement, bracketed, dotted_name, find_outside_brackets, gdscript_statements, split_at_commas,
};

pub fn parse(path: &Path, text: &str) -> Script {
    let statements = gdscript_statements(text);
    let mut script = Script::empty(path, Language::GdScript);
    let mut functions = FxHashMap::default();
    // Annotations may stand on lines of their own, before the variable that they describe.
    let mut annotated = Variable::default();
    for block in statements.chunk_by(|_, next| next.indent > 0) {
        let tokens = annotations(&block[0].tokens, &mut annotated);
        let [Word(keyword), rest @ ..] = tokens else { continue };
        let variable = std::mem::take(&mut annotated);
        match (keyword.as_str(), rest) {
            ("class_name" | "extends", _) => heading(tokens, &mut script),
            ("var", [Word(name), rest @ ..]) => {
                script.variables.insert(name.clone(), declared(rest, variable));
            }
            ("const", [Word(name), rest @ ..]) => {
                script.constants.extend(initial(rest).map(|value| (name.clone(), value)));
            }
            ("enum", [Word(name), rest @ ..]) => script.enums.extend(members(Some(name.clone()), rest)),
            ("enum", _) => script.enums.extend(members(None, rest)),
            ("func", [Word(name), rest @ ..]) => {
                functions.insert(name.as_str(), Function::new(rest, &block[1..]));
            }
            _ => {}
        }
    }
    script.picks_at_random = text.contains(".pick_random(");
    script.constructor = functions.get("_init").map(|init| init.assignments(&functions));
    script
}

/// Notes what the leading annotations say, and gives what follows them.
fn annotations<'t>(mut tokens: &'t [Token], variable: &mut Variable) -> &'t [Token] {
    loop {
        let (name, rest) = match tokens {
            [Symbol('@'), Word(name), rest @ ..] => (name.as_str(), rest),
            [Word(name), rest @ ..] if name == "export" => (name.as_str(), rest),
            _ => return tokens,
        };
        let (arguments, rest) = bracketed(rest).unwrap_or((&[], rest));
        let arguments = split_at_commas(arguments);
        let is_heading = ["export_group", "export_subgroup", "export_category"].contains(&name);
        variable.exported |= name.starts_with("export") && !is_heading;
        match (name, &arguments[..]) {
            ("export_range", _) => variable.bounds = bounds(&arguments),
            // Godot 3 puts the type here.
            ("export", [kind, hints @ ..]) => {
                variable.type_name = type_name(kind);
                variable.bounds = bounds(hints);
            }
            _ => {}
        }
        tokens = rest;
    }
}

fn bounds(arguments: &[&[Token]]) -> Option<Bounds> {
    let end = |index: usize, unless: &str| {
        let is_open = arguments.iter().any(|hint| matches!(hint, [Token::Text(text)] if text == unless));
        match *arguments.get(index)? {
            _ if is_open => None,
            [Token::Int(number)] => Some(*number as f64),
            [Token::Float(number)] => Some(*number),
            _ => None,
        }
    };
    Some(Bounds { min: end(0, "or_less").unwrap_or(f64::NEG_INFINITY), max: end(1, "or_greater")? })
}

/// `class_name` and `extends`, which may share a line.
fn heading(tokens: &[Token], script: &mut Script) {
    for (index, keyword) in tokens.iter().enumerate() {
        match &tokens[index + 1..] {
            [Word(name), ..] if keyword.is_word("class_name") => script.class_name = Some(name.clone()),
            [Token::Text(path)] | [Token::Text(path), Word(_), ..] if keyword.is_word("extends") => {
                script.parent = Some(Parent::Path(path.clone()));
            }
            rest if keyword.is_word("extends") => {
                let end = rest.iter().position(|token| token.is_word("class_name")).unwrap_or(rest.len());
                script.parent = Some(Parent::Class(type_name(&rest[..end]).unwrap_or_default()));
            }
            _ => {}
        }
    }
}

fn type_name(tokens: &[Token]) -> Option<String> {
    let is_part = |token: &&Token| matches!(token, Word(_) | Symbol('.')) && !token.is_word("setget");
    let length = tokens.iter().take_while(is_part).count();
    Some(dotted_name(&tokens[..length])?.join("."))
}

/// `tokens` follow the variable's name.
fn declared(tokens: &[Token], annotated: Variable) -> Variable {
    let stated = tokens.strip_prefix(&[Symbol(':')]).and_then(type_name);
    let stated = stated.filter(|name| name != "set" && name != "get");
    Variable { type_name: stated.or(annotated.type_name), initial: initial(tokens), ..annotated }
}

/// What follows `=` or `:=`, up to any setter or getter.
fn initial(tokens: &[Token]) -> Option<Expression> {
    let equals = find_outside_brackets(tokens, |token| *token == Symbol('='))?;
    if tokens[..equals].iter().any(|token| token.is_word("set") || token.is_word("get")) {
        return None;
    }
    let value = &tokens[equals + 1..];
    let end = find_outside_brackets(value, |token| *token == Symbol(':') || token.is_word("setget"));
    Some(value[..end.unwrap_or(value.len())].to_vec())
}

fn members(name: Option<String>, tokens: &[Token]) -> Option<Enum> {
    let mut members = Vec::new();
    for member in split_at_commas(bracketed(tokens)?.0) {
        let [Word(name), rest @ ..] = member else { return None };
        members.push((name.clone(), initial(rest)));
    }
    Some(Enum { name, members })
}

struct Function<'t> {
    /// Each parameter, with its default.
    parameters: FxHashMap<&'t str, Option<Expression>>,
    /// The statements that run unless an earlier one returns.
    outer: Vec<&'t [Token]>,
    /// Those in a branch or a loop.
    inner: Vec<&'t [Token]>,
}

impl<'t> Function<'t> {
    /// `signature` follows the function's name.
    fn new(signature: &'t [Token], body: &'t [Statement]) -> Self {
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

    /// What it assigns when called with no arguments, as Godot calls `_init`.
    fn assignments(
        &self,
        functions: &FxHashMap<&str, Function<'_>>,
    ) -> FxHashMap<String, Option<Expression>> {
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
        let mut uncertain = self.inner.clone();
        let mut uncalled: FxHashMap<_, _> = functions.iter().filter(|(name, _)| **name != "_init").collect();
        let mut pending: Vec<_> = self.statements().flatten().collect();
        while let Some(token) = pending.pop() {
            if let Word(name) = token
                && let Some(called) = uncalled.remove(&name.as_str())
            {
                uncertain.extend(called.statements());
                pending.extend(called.statements().flatten());
            }
        }
        assigned.extend(uncertain.into_iter().flat_map(changed_names).map(|name| (name, None)));
        assigned
    }

    fn with_default_arguments(&self, value: &[Token]) -> Option<Expression> {
        match value {
            [Word(name)] if self.parameters.contains_key(name.as_str()) => {
                self.parameters[name.as_str()].clone()
            }
            _ => Some(value.to_vec()),
        }
    }
}

/// The names before `=`, `+=`, `.append` and the like.
fn changed_names(tokens: &[Token]) -> impl Iterator<Item = String> {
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
        _ => None,
    })
}
