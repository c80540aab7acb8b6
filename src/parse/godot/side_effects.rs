//! What a class's code may do to its variables, through the functions and setters of all its scripts.

use indexmap::IndexSet;

use super::class::Class;
use super::script::{CONSTRUCTOR, Effects, Token};

pub type Names<'c> = IndexSet<&'c str>;

/// Those that `_init` may change other than by assigning them itself.
pub fn changed_through_constructor(class: &Class) -> Names<'_> {
    let constructors = || class.scripts.iter().filter_map(|script| script.functions.get(CONSTRUCTOR));
    let mut changed = changes_of(constructors().flat_map(|constructor| called_by(class, constructor)));
    let mut assigned = changes_of(constructors());
    assigned.extend(&changed);
    changed.extend(changed_by_setting(class, assigned));
    changed
}

/// What the setters of these variables may change, and the setters of those in turn.
pub fn changed_by_setting<'c>(class: &'c Class, mut assigned: Names<'c>) -> Names<'c> {
    let mut changed = Names::new();
    let mut followed = 0;
    while let Some(&name) = assigned.get_index(followed) {
        followed += 1;
        let Some((_, variable)) = class.variable(name) else { continue };
        let setter = &variable.accessors.setter;
        let mut further = changes_of([setter].into_iter().chain(called_by(class, setter)));
        further.retain(|other| !are_one_number_or_band(name, other));
        assigned.extend(&further);
        changed.extend(further);
    }
    changed
}

/// Whether the class gives the variable a value once, at its declaration or in `_init`, and never again.
/// A 0 is no such value, as it stands in for one that other code sets.
pub fn is_set_once(class: &Class, name: &str) -> bool {
    let functions = || class.scripts.iter().flat_map(|script| &script.functions);
    let mut assigning =
        functions().filter(|(_, code)| code.changes.contains(name)).map(|(function, _)| function).peekable();
    let initial = class.variable(name).and_then(|(_, variable)| variable.initial.as_deref());
    let has_initial = !matches!(initial, None | Some([Token::Int(0) | Token::Float(0.0)]));
    (has_initial || assigning.peek().is_some()) && assigning.all(|function| function == CONSTRUCTOR)
}

/// An accessor of a band's end often keeps the other end in order, which changes no sound band.
pub fn are_one_number_or_band(one: &str, other: &str) -> bool {
    one.replace("min", "max") == other.replace("min", "max")
}

/// Each function that the code may come to call, with all its overrides.
fn called_by<'c>(class: &'c Class, code: &'c Effects) -> Vec<&'c Effects> {
    let mut called = Vec::new();
    let mut words: Names<'_> = code.mentions.iter().map(String::as_str).collect();
    let mut followed = 0;
    while let Some(&word) = words.get_index(followed) {
        let namesakes = class.scripts.iter().filter_map(|script| script.functions.get(word));
        for function in namesakes.filter(|_| word != CONSTRUCTOR) {
            words.extend(function.mentions.iter().map(String::as_str));
            called.push(function);
        }
        followed += 1;
    }
    called
}

fn changes_of<'c>(code: impl Iterator<Item = &'c Effects>) -> Names<'c> {
    code.flat_map(|code| &code.changes).map(String::as_str).collect()
}
