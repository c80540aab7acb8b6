//! What a class's code may do to its variables, through the functions and setters of all its scripts.

use indexmap::IndexSet;

use super::class::Class;
use super::script::{CONSTRUCTOR, Effects};

type Names<'c> = IndexSet<&'c str>;

/// Whether the variable may hold something other than its initial value, or what `_init` plainly assigns.
pub fn is_worked_out(class: &Class, variable: &str) -> bool {
    has_working_getter(class, variable) || changed_through_constructor(class).contains(variable)
}

/// The other variables that assigning this one may change.
pub fn changed_by_setting<'c>(class: &'c Class, variable: &str) -> Names<'c> {
    let Some((_, declared)) = class.variable(variable) else { return Names::new() };
    let setter = &declared.accessors.setter;
    let mut changed = changes_of([setter].into_iter().chain(called_by(class, setter)));
    changed.shift_remove(variable);
    changed
}

/// One that does more than return the variable.
fn has_working_getter(class: &Class, variable: &str) -> bool {
    let Some((_, declared)) = class.variable(variable) else { return false };
    let getter = &declared.accessors.getter;
    let is_function = |word: &str| class.scripts.iter().any(|script| script.functions.contains_key(word));
    let type_name = declared.type_name.as_deref();
    let is_plain = |word: &str| ["return", "self", variable].contains(&word) || type_name == Some(word);
    let mut words = [getter].into_iter().chain(called_by(class, getter)).flat_map(|code| &code.mentions);
    words.any(|word| !is_plain(word) && !is_function(word))
}

fn changed_through_constructor(class: &Class) -> Names<'_> {
    let constructors = || class.scripts.iter().filter_map(|script| script.functions.get(CONSTRUCTOR));
    let mut changed = changes_of(constructors().flat_map(|constructor| called_by(class, constructor)));
    let mut assigned = changes_of(constructors());
    assigned.extend(&changed);
    let mut followed = 0;
    while let Some(&variable) = assigned.get_index(followed) {
        let further = changed_by_setting(class, variable);
        assigned.extend(&further);
        changed.extend(further);
        followed += 1;
    }
    changed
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
