//! The edits that turn one shape of a definition into another.

use std::borrow::Cow;

use indexmap::IndexMap;
use num_integer::Integer;

use super::align::{Alignment, equal_ends};
use super::edit::{Action, Edit};
use super::shape::{Bearing, Field, Shape};
use crate::tree::{Key, Pointer, Step, Value};

/// A list of numbers in which more than this many differ is one edit.
const MOST_SINGLE_NUMBERS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Weights {
    AsWritten,
    /// The smallest whole numbers in their ratio, so that one edit may change them all.
    Reduced,
}

pub fn edits_between(old: &Shape, new: &Shape, weights: Weights) -> Vec<Edit> {
    let top = Position {
        subject: Key::default(),
        key: String::new(),
        bearing: Bearing::Measured,
        old: Pointer::new(),
        new: Pointer::new(),
    };
    let mut differ = Differ { weights, edits: Vec::new() };
    differ.compare(&top, old, new);
    differ.edits
}

/// Where the walk stands, in words and on each side.
#[derive(Clone)]
struct Position {
    subject: Key,
    key: String,
    bearing: Bearing,
    old: Pointer,
    new: Pointer,
}

impl Position {
    fn stepped(&self, old: Step, new: Step) -> Self {
        let mut next = self.clone();
        next.old.push(old);
        next.new.push(new);
        next
    }

    fn field(&self, field: &Field) -> Self {
        let step = Step::Key(field.key.clone());
        let key =
            if self.key.is_empty() { field.key.to_string() } else { format!("{}.{}", self.key, field.key) };
        Self { key, bearing: self.bearing.max(field.bearing), ..self.stepped(step.clone(), step) }
    }

    /// Edits within a named thing are told by its name.
    fn about(self, subject: Key) -> Self {
        Self { subject, key: String::new(), ..self }
    }

    fn name_of(&self, element: &Shape, index: usize) -> Key {
        let noun = match self.key.as_str() {
            "entries" | "add" | "with" => "entry",
            "steps" => "step",
            "scale" | "remove" => "selector",
            _ => "option",
        };
        let selected = || ["tag", "rarity"].iter().find_map(|key| element.get(key)?.name());
        element.name().or_else(selected).unwrap_or_else(|| format!("{noun} {}", index + 1).into())
    }
}

struct Differ {
    weights: Weights,
    edits: Vec<Edit>,
}

impl Differ {
    fn record(&mut self, at: &Position, action: Action) {
        let pointer = if matches!(action, Action::Remove(_)) { at.old.clone() } else { at.new.clone() };
        let mut edit = Edit {
            subject: at.subject.clone(),
            key: at.key.clone(),
            action,
            bearing: at.bearing,
            pointer,
            written_in: None,
        };
        if edit.bearing == Bearing::Measured && edit.after().is_some_and(Shape::holds_something_felt) {
            edit.bearing = Bearing::Felt;
        }
        self.edits.push(edit);
    }

    fn set(&mut self, at: &Position, before: Option<&Shape>, after: Option<&Shape>) {
        self.record(at, Action::Set { before: before.cloned(), after: after.cloned() });
    }

    fn compare(&mut self, at: &Position, old: &Shape, new: &Shape) {
        let are_numbers = |list: &[Shape]| list.iter().all(|element| element.as_number().is_some());
        match (old, new) {
            _ if old == new => {}
            (Shape::Map(_), Shape::Map(_)) => self.compare_fields(at, old, new),
            (Shape::List(old), Shape::List(new)) if are_numbers(old) && are_numbers(new) => {
                self.compare_numbers(at, old, new)
            }
            (Shape::List(old), Shape::List(new)) => self.compare_elements(at, old, new),
            _ => self.set(at, Some(old), Some(new)),
        }
    }

    fn compare_fields(&mut self, at: &Position, old: &Shape, new: &Shape) {
        for field in new.fields() {
            match (old.get(&field.key), field.shape.name()) {
                (Some(before), _) if *before == field.shape => {}
                (Some(before @ Shape::Map(_)), Some(name)) if field.key == "else" => {
                    self.compare(&at.field(field).about(name), before, &field.shape)
                }
                (Some(before), _) => self.compare(&at.field(field), before, &field.shape),
                (None, _) => self.set(&at.field(field), None, Some(&field.shape)),
            }
        }
        for field in old.fields().iter().filter(|field| new.get(&field.key).is_none()) {
            self.set(&at.field(field), Some(&field.shape), None);
        }
    }

    /// A number has no name, and is known by its position.
    fn compare_numbers(&mut self, at: &Position, old: &[Shape], new: &[Shape]) {
        let differing: Vec<_> =
            (0..old.len().min(new.len())).filter(|&index| old[index] != new[index]).collect();
        if old.len() == new.len() && differing.len() <= MOST_SINGLE_NUMBERS {
            for index in differing {
                let key = format!("{}[{index}]", at.key);
                let element = Position { key, ..at.stepped(index.into(), index.into()) };
                self.set(&element, Some(&old[index]), Some(&new[index]));
            }
            return;
        }
        let (head, tail) = equal_ends(old, new);
        let before = Shape::List(old[head..old.len() - tail].to_vec());
        let after = Shape::List(new[head..new.len() - tail].to_vec());
        let first = at.stepped(head.into(), head.into());
        if head + tail == old.len() {
            self.record(&first, Action::Add(after));
        } else if head + tail == new.len() {
            self.record(&first, Action::Remove(before));
        } else {
            self.set(
                &Position { key: format!("{}[{head}..]", at.key), ..first },
                Some(&before),
                Some(&after),
            );
        }
    }

    fn compare_elements(&mut self, at: &Position, old: &[Shape], new: &[Shape]) {
        let alignment = Alignment::new(old, new);
        let old = match self.weights {
            Weights::AsWritten => Cow::Borrowed(old),
            Weights::Reduced => on_the_new_scale(old, new, &alignment),
        };
        let moved = alignment.moved();
        for (index, element) in new.iter().enumerate() {
            let Some(origin) = alignment.origins[index] else {
                self.record(&at.stepped(index.into(), index.into()), Action::Add(element.clone()));
                continue;
            };
            let here = || at.stepped(origin.into(), index.into());
            if moved.contains(&index) {
                let name = at.name_of(element, origin);
                self.record(&here(), Action::Move { name, from: origin + 1, to: index + 1 });
            }
            match element {
                _ if old[origin] == *element => {}
                Shape::Map(_) => {
                    self.compare(&here().about(at.name_of(element, index)), &old[origin], element)
                }
                _ => self.compare(&here(), &old[origin], element),
            }
        }
        for origin in alignment.removed() {
            self.record(&at.stepped(origin.into(), origin.into()), Action::Remove(old[origin].clone()));
        }
    }
}

/// The old options, with their weights scaled so that as many as possible equal the new ones.
fn on_the_new_scale<'s>(old: &'s [Shape], new: &[Shape], alignment: &Alignment) -> Cow<'s, [Shape]> {
    let weight =
        |option: &Shape| Some(option.get("weight")?.as_number()? as u64).filter(|&weight| weight > 0);
    // Of equally common ratios the earliest wins, so no scaling comes first.
    let mut ratios = IndexMap::from([((1, 1), 0)]);
    for (option, origin) in new.iter().zip(&alignment.origins) {
        if let Some((before, after)) = origin.and_then(|origin| weight(&old[origin])).zip(weight(option)) {
            let divisor = before.gcd(&after);
            *ratios.entry((after / divisor, before / divisor)).or_default() += 1;
        }
    }
    let commonest = ratios.into_iter().rev().max_by_key(|(_, count)| *count);
    // Where every weight has one ratio, the scale is itself the edit.
    let weighted = |options: &[Shape]| options.iter().filter_map(weight).count();
    let explains_some =
        |(ratio, count): &((u64, u64), usize)| *ratio != (1, 1) && *count < weighted(old).max(weighted(new));
    let Some(((numerator, denominator), _)) = commonest.filter(explains_some) else { return old.into() };
    let mut scaled = old.to_vec();
    for option in &mut scaled {
        let Some(before) = weight(option) else { continue };
        if let Shape::Map(fields) = option
            && let Some(field) = fields.iter_mut().find(|field| field.key == "weight")
        {
            field.shape = Shape::Scalar(Value::number((before * numerator) as f64 / denominator as f64));
        }
    }
    scaled.into()
}
