//! One thing that a designer changed in a definition.

use std::sync::Arc;

use super::shape::{Bearing, Shape};
use crate::model::{Decimal, Id, Kind};
use crate::tree::{Key, Pointer, Value};

#[derive(Clone, Debug)]
pub struct Edit {
    /// The entry, option, outcome or attack that it is in; empty at the top of the definition.
    pub subject: Key,
    /// From the subject on, such as `weight` or `cap.max`.
    pub key: String,
    pub action: Action,
    pub bearing: Bearing,
    /// Within the definition: in the old one for an element that was removed, and else in the new.
    pub pointer: Pointer,
    /// The ancestor or patch that the pointer leads into, for a compiled entry that was written there.
    pub written_in: Option<Arc<(Kind, Id)>>,
}

#[derive(Clone, Debug)]
pub enum Action {
    /// `None` where the key is not written.
    Set {
        before: Option<Shape>,
        after: Option<Shape>,
    },
    Add(Shape),
    Remove(Shape),
    /// Positions count from 1.
    Move {
        name: Key,
        from: usize,
        to: usize,
    },
}

impl Edit {
    pub fn before(&self) -> Option<&Shape> {
        match &self.action {
            Action::Set { before, .. } => before.as_ref(),
            Action::Remove(element) => Some(element),
            Action::Add(_) | Action::Move { .. } => None,
        }
    }

    pub fn after(&self) -> Option<&Shape> {
        match &self.action {
            Action::Set { after, .. } => after.as_ref(),
            Action::Add(element) => Some(element),
            Action::Remove(_) | Action::Move { .. } => None,
        }
    }

    /// After over before, less 1, where both are numbers.
    pub fn relative(&self) -> Option<f64> {
        let before = amount(self.before()?)?;
        let after = amount(self.after()?)?;
        Some(if before == after { 0.0 } else { (after - before) / before.abs() })
    }

    /// How far it goes, as `--max-change` counts: what is no number is beyond any limit.
    pub fn size(&self) -> f64 {
        match self.action {
            Action::Move { .. } => 0.0,
            Action::Remove(_) => 1.0,
            Action::Set { .. } | Action::Add(_) => self.relative().map_or(f64::INFINITY, f64::abs),
        }
    }

    /// The items, tables and other names that it is about.
    pub fn names(&self) -> Vec<Key> {
        let values = self.before().into_iter().chain(self.after());
        let mut names: Vec<_> =
            values.filter(|value| value.as_number().is_none()).flat_map(Shape::names).collect();
        names.extend((!self.subject.is_empty()).then(|| self.subject.clone()));
        names
    }

    /// Such as `ruby: weight 5 → 10`.
    pub fn words(&self) -> String {
        let key = &self.key;
        let what = match &self.action {
            Action::Set { before: Some(before), after: Some(after @ Shape::Summary { .. }) }
                if before.to_string() == after.to_string() =>
            {
                format!("{key} {} works out differently", brief(after))
            }
            Action::Set { before: Some(before), after: Some(after) } => {
                format!("{key} {} → {}", brief(before), brief(after))
            }
            Action::Set { before: Some(before), .. } => format!("{key} {} → unset", brief(before)),
            Action::Set { after, .. } => {
                format!("{key} unset → {}", after.as_ref().map(brief).unwrap_or_default())
            }
            Action::Add(element) => format!("{key} gains {}", brief(element)),
            Action::Remove(element) => format!("{key} loses {}", brief(element)),
            Action::Move { name, from, to } => format!("{name} moves in {key} from position {from} to {to}"),
        };
        if self.subject.is_empty() { what } else { format!("{}: {what}", self.subject) }
    }
}

/// A number, also when it is written as `12.5%` or `1/128`.
fn amount(shape: &Shape) -> Option<f64> {
    let Shape::Scalar(Value::Text(text)) = shape else { return shape.as_number() };
    let number = |text: &str| Decimal::read(text.trim()).ok();
    match text.split_once('/') {
        Some((numerator, denominator)) => Some(100.0 * number(numerator)? / number(denominator)?),
        None => number(text.strip_suffix('%')?),
    }
}

fn brief(shape: &Shape) -> String {
    const LONGEST: usize = 100;
    let text = shape.to_string();
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}
