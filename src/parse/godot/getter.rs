//! What the game reads from a variable that has a getter, for the few getters that take no running of code.

use super::class::Class;
use super::evaluate::{constant_value, initial_value};
use super::project::Project;
use super::script::Token::{self, Symbol, Word};
use super::script::{Getter, split_at_commas};
use super::side_effects::are_one_number_or_band;
use super::syntax::Variant;
use crate::tree::Value;

/// Of a resource that has been made, and has loaded none of its saved properties.
pub fn value_read(project: &Project<'_>, class: &Class, name: &str) -> Option<Variant> {
    let (_, variable) = class.variable(name)?;
    let result = match &variable.accessors.getter {
        None => return initial_value(project, class, name),
        Some(Getter::Returns(result)) => result,
        Some(Getter::Function(function)) => {
            let nearest = class.scripts.iter().find(|script| script.functions.contains_key(function))?;
            nearest.results.get(function)?
        }
        Some(Getter::Unknown) => return None,
    };
    Returned { project, class, name }.value(result)
}

struct Returned<'r> {
    project: &'r Project<'r>,
    class: &'r Class,
    /// The variable whose getter it is.
    name: &'r str,
}

impl Returned<'_> {
    fn value(&self, tokens: &[Token]) -> Option<Variant> {
        let [Word(function), Symbol('('), inside @ .., Symbol(')')] = tokens else {
            return self.plain(tokens);
        };
        let arguments = split_at_commas(inside).into_iter().map(|argument| self.plain(argument)?.as_number());
        let number = match (function.as_str(), &arguments.collect::<Option<Vec<_>>>()?[..]) {
            ("float", &[number]) => number,
            ("clamp" | "clampf" | "clampi", &[number, min, max]) => number.min(max).max(min),
            ("max" | "maxf" | "maxi", &[one, other]) => one.max(other),
            ("min" | "minf" | "mini", &[one, other]) => one.min(other),
            _ => return None,
        };
        Some(Variant::Scalar(Value::number(number)))
    }

    fn plain(&self, tokens: &[Token]) -> Option<Variant> {
        match tokens {
            [Word(variable)] if self.class.variable(variable).is_some() => self.stored(variable),
            [owner, Symbol('.'), Word(variable)] if owner.is_word("self") => self.stored(variable),
            _ => constant_value(self.project, self.class.scripts.first()?, tokens),
        }
    }

    /// Of the variable itself, its band's other end, or one that only backs it. Any other may have been saved with another value.
    fn stored(&self, name: &str) -> Option<Variant> {
        let (_, variable) = self.class.variable(name)?;
        let is_backing = !variable.exported && variable.accessors.getter.is_none();
        initial_value(self.project, self.class, name)
            .filter(|_| is_backing || are_one_number_or_band(name, self.name))
    }
}
