//! The declarations of a script for Godot 3 or 4. Inner classes are indented, and so passed over.

use std::path::Path;

use super::accessors::Accessors;
use super::declarations::{Bounds, CONSTRUCTOR, Enum, Language, Parent, Script, Variable};
use super::function::Function;
use super::tokens::Token::{self, Symbol, Word};
use super::tokens::{bracketed, dotted_name, gdscript_statements, initial, split_at_commas};

pub fn parse(path: &Path, text: &str) -> Script {
    let statements = gdscript_statements(text);
    let mut script = Script::empty(path, Language::GdScript);
    // Annotations may stand on lines of their own, before the variable that they describe.
    let mut annotated = Variable::default();
    for block in statements.chunk_by(|_, next| next.indent > 0) {
        let tokens = annotations(&block[0].tokens, &mut annotated);
        let [Word(keyword), rest @ ..] = tokens else { continue };
        let variable = std::mem::take(&mut annotated);
        match (keyword.as_str(), rest) {
            ("class_name" | "extends", _) => heading(tokens, &mut script),
            ("var", [Word(name), rest @ ..]) => {
                let accessors = Accessors::read(rest, &block[1..]);
                script.variables.insert(name.clone(), declared(rest, Variable { accessors, ..variable }));
            }
            ("const", [Word(name), rest @ ..]) => {
                script.constants.extend(initial(rest).map(|value| (name.clone(), value)));
            }
            ("enum", [Word(name), rest @ ..]) => script.enums.extend(members(Some(name.clone()), rest)),
            ("enum", _) => script.enums.extend(members(None, rest)),
            ("func", [Word(name), rest @ ..]) => {
                let function = Function::new(rest, &block[1..]);
                script.functions.insert(name.clone(), function.effects());
                script.results.extend(function.only_result().map(|result| (name.clone(), result)));
                if name == CONSTRUCTOR {
                    script.constructor = Some(function.assignments());
                }
            }
            _ => {}
        }
    }
    script.picks_at_random = text.contains(".pick_random(");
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
            [Token::Text(path), Symbol('.'), Word(inner), ..] if keyword.is_word("extends") => {
                script.parent = Some(Parent::Class(format!("{path}.{inner}")));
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
    let is_inferred_whole = matches!(
        tokens,
        [Symbol(':'), Symbol('='), Token::Int(_)]
            | [Symbol(':'), Symbol('='), Token::Int(_), Symbol(':'), ..]
    );
    let stated = stated.or_else(|| is_inferred_whole.then(|| "int".to_owned()));
    Variable { type_name: stated.or(annotated.type_name), initial: initial(tokens), ..annotated }
}

fn members(name: Option<String>, tokens: &[Token]) -> Option<Enum> {
    let mut members = Vec::new();
    for member in split_at_commas(bracketed(tokens)?.0) {
        let [Word(name), rest @ ..] = member else { return None };
        members.push((name.clone(), initial(rest)));
    }
    Some(Enum { name, members })
}
