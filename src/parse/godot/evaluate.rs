//! The value that a script gives a variable, where that takes no running of code.

use std::sync::Arc;

use super::class::Class;
use super::project::Project;
use super::resource::Link;
use super::script::Token::{self, Symbol, Word};
use super::script::{Script, dotted_name, split_at_commas};
use super::side_effects;
use super::syntax::{Node, Variant};
use crate::tree::Value;

/// How many expressions one value may take. Constants that name each other end here.
const MOST_STEPS: u32 = 200;

/// What a variable holds once Godot has made the resource, and before it loads the saved properties.
pub fn initial_value(project: &Project<'_>, class: &Class, name: &str) -> Option<Variant> {
    let (script, variable) = class.variable(name)?;
    if side_effects::changed_through_constructor(class).contains(name) {
        return None;
    }
    let mut evaluator = Evaluator { project, steps: 0 };
    let mut constructors =
        class.scripts.iter().filter_map(|script| Some((script, script.constructor.as_ref()?)));
    let nearest = constructors.next();
    let assigned = nearest.and_then(|(script, assigned)| Some((script, assigned.get(name)?)));
    // Whether a parent's `_init` runs depends on Godot's version, and on a call to `super`.
    let value = match (assigned, &variable.initial) {
        (Some((script, expression)), _) => evaluator.value(script, expression.as_ref()?)?,
        _ if constructors.any(|(_, assigned)| assigned.contains_key(name)) => return None,
        (None, Some(expression)) => evaluator.value(script, expression)?,
        (None, None) => evaluator.zero(script, variable.type_name.as_deref())?,
    };
    Some(match value.as_number() {
        Some(number) if variable.is_whole() => Variant::Scalar(Value::Int(number as i64)),
        _ => value,
    })
}

/// Of a literal or a constant in the script.
pub fn constant_value(project: &Project<'_>, script: &Arc<Script>, tokens: &[Token]) -> Option<Variant> {
    Evaluator { project, steps: 0 }.value(script, tokens)
}

struct Evaluator<'p> {
    project: &'p Project<'p>,
    steps: u32,
}

impl Evaluator<'_> {
    fn value(&mut self, script: &Arc<Script>, tokens: &[Token]) -> Option<Variant> {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return None;
        }
        let scalar = |value| Some(Variant::Scalar(value));
        match tokens {
            [Token::Int(number)] => scalar(Value::Int(*number)),
            [Token::Float(number)] => scalar(Value::number(*number)),
            [Token::Text(text)] | [Symbol('&' | '^' | '@'), Token::Text(text)] => scalar(Value::text(text)),
            [Word(word)] if word == "null" => scalar(Value::Null),
            [Word(word)] if word == "true" || word == "false" => scalar(Value::Bool(word == "true")),
            [Symbol('['), Symbol(']')] => Some(Variant::List(Arc::default())),
            [Symbol('{'), Symbol('}')] => Some(Variant::Dictionary(Arc::default())),
            [Symbol('['), inside @ .., Symbol(']')] => self.nodes(script, inside).map(Variant::List),
            [Symbol('('), inside @ .., Symbol(')')] => self.value(script, inside),
            [Symbol('-'), rest @ ..] => scalar(Value::number(-self.value(script, rest)?.as_number()?)),
            [Word(function), Symbol('('), inside @ .., Symbol(')')] => self.call(script, function, inside),
            _ => self.named(script, &dotted_name(tokens)?),
        }
    }

    fn nodes(&mut self, script: &Arc<Script>, listed: &[Token]) -> Option<Arc<[Node]>> {
        let parts = split_at_commas(listed).into_iter();
        parts.map(|part| self.value(script, part).map(unplaced)).collect()
    }

    fn call(&mut self, script: &Arc<Script>, function: &str, arguments: &[Token]) -> Option<Variant> {
        match (function, arguments) {
            ("preload" | "load", [Token::Text(target)]) => {
                let found = self.project.locate(&script.path, &Link::to(target));
                Some(Variant::Preloaded(found.unwrap_or_else(|| target.into())))
            }
            (_, []) => built_in_zero(function),
            ("Vector2" | "Vector2i", _) => self.nodes(script, arguments).map(Variant::Vector),
            ("StringName" | "String", [Token::Text(_)]) => self.value(script, arguments),
            _ if function.starts_with("Packed") => self.value(script, arguments),
            _ => None,
        }
    }

    /// A constant or a member of an enum, as seen from `script`.
    fn named(&mut self, script: &Arc<Script>, path: &[&str]) -> Option<Variant> {
        match path {
            ["Vector2" | "Vector2i", "ZERO"] => return Some(even_vector(0)),
            ["Vector2" | "Vector2i", "ONE"] => return Some(even_vector(1)),
            _ => {}
        }
        let (first, rest) = path.split_first()?;
        for owner in &Class::of(self.project, script.clone()).scripts {
            if let (Some(expression), []) = (owner.constants.get(*first), rest) {
                return self.value(owner, expression);
            }
            for candidate in &owner.enums {
                let member = match (candidate.name.as_deref(), rest) {
                    (None, []) => first,
                    (Some(name), [member]) if name == *first => member,
                    _ => continue,
                };
                if let Some(position) = candidate.members.iter().position(|(name, _)| name == member) {
                    return self.last_member(owner, &candidate.members[..=position]);
                }
            }
        }
        if rest.is_empty() {
            return None;
        }
        let owner = self.script_named(script, first)?;
        self.named(&owner, rest)
    }

    /// A global class, an autoload, or a constant that preloads a script.
    fn script_named(&mut self, script: &Arc<Script>, name: &str) -> Option<Arc<Script>> {
        match self.named(script, &[name]) {
            Some(Variant::Preloaded(path)) => self.project.script(&path),
            _ => self.project.class(name),
        }
    }

    fn last_member(
        &mut self,
        script: &Arc<Script>,
        members: &[(String, Option<Vec<Token>>)],
    ) -> Option<Variant> {
        let mut counted_back = members.iter().rev().enumerate();
        let number = match counted_back.find_map(|(since, (_, value))| Some((since, value.as_ref()?))) {
            Some((since, stated)) => self.value(script, stated)?.as_number()? + since as f64,
            None => (members.len() - 1) as f64,
        };
        Some(Variant::Scalar(Value::number(number)))
    }

    /// What a variable with no initial value holds.
    fn zero(&mut self, script: &Arc<Script>, type_name: Option<&str>) -> Option<Variant> {
        let Some(type_name) = type_name else { return Some(Variant::NULL) };
        if let Some(zero) = built_in_zero(type_name) {
            return Some(zero);
        }
        let (owner, name) = match type_name.split_once('.') {
            Some((owner, name)) => (self.script_named(script, owner)?, name),
            None => (script.clone(), type_name),
        };
        let scripts = Class::of(self.project, owner).scripts;
        let is_enum = scripts.iter().any(|script| script.enum_named(name).is_some());
        Some(if is_enum { Variant::Scalar(Value::Int(0)) } else { Variant::NULL })
    }
}

fn built_in_zero(type_name: &str) -> Option<Variant> {
    Some(match type_name {
        "int" | "float" => Variant::Scalar(Value::Int(0)),
        "bool" => Variant::Scalar(Value::Bool(false)),
        "String" | "StringName" | "NodePath" => Variant::Scalar(Value::text("")),
        "Vector2" | "Vector2i" => even_vector(0),
        "Dictionary" => Variant::Dictionary(Arc::default()),
        // C#'s `new()` is how an exported collection starts empty.
        _ if type_name.ends_with("Array") || type_name == "new" => Variant::List(Arc::default()),
        _ => return None,
    })
}

fn even_vector(part: i64) -> Variant {
    let part = unplaced(Variant::Scalar(Value::Int(part)));
    Variant::Vector([part.clone(), part].into())
}

fn unplaced(variant: Variant) -> Node {
    Node { variant, span: 0..0 }
}
