//! Walks two trees of figures in step.

use compact_str::CompactString;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::declaration::{Importance, Role, Unit};
use super::node::{Node, Record};
use super::trail::{Trail, Turn};
use crate::diagnostic::words::{grouped, listed};

/// One figure on one side. The first three are all null in JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Reading {
    /// This side has no such item, level or definition.
    Absent,
    /// It never happens, or has no bound.
    Null,
    /// It could not be worked out, for this reason.
    #[serde(serialize_with = "as_null")]
    Unknown(CompactString),
    Flag(bool),
    Whole(i128),
    Number(f64),
    Text(CompactString),
    Names(Vec<CompactString>),
}

fn as_null<S: serde::Serializer>(_: &CompactString, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_none()
}

impl Reading {
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Whole(whole) => Some(*whole as f64),
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn has_value(&self) -> bool {
        !matches!(self, Self::Absent | Self::Null | Self::Unknown(_))
    }

    /// `spell` words a number that need not be whole.
    pub fn words(&self, unit: Unit, spell: impl Fn(f64) -> String) -> String {
        match self {
            Self::Absent | Self::Null => "none".to_owned(),
            Self::Unknown(_) => "not known".to_owned(),
            Self::Text(text) => text.to_string(),
            Self::Flag(flag) => flag.to_string(),
            Self::Names(names) if names.is_empty() => "none".to_owned(),
            Self::Names(names) => listed(names.iter().map(ToString::to_string), "and"),
            Self::Whole(whole) => grouped(whole) + unit.suffix(),
            Self::Number(number) => spell(*number) + unit.suffix(),
        }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            // The same sum in another order differs in its last digits.
            (Self::Number(one), Self::Number(other)) => (one - other).abs() <= one.abs() * 1e-11,
            (Self::Unknown(_), _) | (_, Self::Unknown(_)) => false,
            _ => self == other || (self.is_blank() && other.is_blank()),
        }
    }

    fn is_blank(&self) -> bool {
        !self.has_value() || *self == Self::Names(Vec::new())
    }
}

/// Calls `visit` for each figure of at least this importance that differs, or that one side does not know.
pub fn each_difference(
    before: Option<&Node<'_>>,
    after: Option<&Node<'_>>,
    least: Importance,
    visit: &mut dyn FnMut(&Trail, Reading, Reading),
) {
    let mut walk = Walk { trail: Trail::default(), least, visit };
    walk.compare(Side { node: before, parent: None }, Side { node: after, parent: None });
}

/// Where the walk stands in one of the trees.
#[derive(Clone, Copy)]
struct Side<'n> {
    node: Option<&'n Node<'n>>,
    parent: Option<&'n Side<'n>>,
}

impl<'n> Side<'n> {
    fn record(self) -> Option<&'n dyn Record> {
        match self.node {
            Some(Node::Record(record)) => Some(*record),
            _ => None,
        }
    }

    fn members(self) -> Option<&'n [(CompactString, Node<'n>)]> {
        match self.node {
            Some(Node::Map(members)) => Some(members),
            _ => None,
        }
    }

    fn elements(self) -> Option<&'n [Node<'n>]> {
        match self.node {
            Some(Node::List(elements)) => Some(elements),
            _ => None,
        }
    }

    /// A list of names is one figure.
    fn is_names(self) -> bool {
        matches!(self.elements(), Some([Node::Text(_), ..]))
    }

    /// Steps to a member. All members of a null are null too.
    fn within(&'n self, member: Option<&'n Node<'n>>) -> Self {
        let null = self.node.filter(|node| matches!(node, Node::Null));
        Self { node: member.or(null), parent: Some(self) }
    }

    /// The nearest reason that a record around the node gives for its nulls.
    fn reason(self) -> Option<CompactString> {
        let mut holders =
            std::iter::successors(self.parent, |side| side.parent).filter_map(|side| side.record());
        holders.find_map(|holder| {
            let position = holder.declarations().iter().position(|field| field.role == Role::Reason)?;
            name(&holder.field(position).node())
        })
    }

    fn read(self, trail: &Trail) -> Reading {
        match self.node {
            None | Some(Node::Map(_) | Node::Record(_)) => Reading::Absent,
            Some(Node::Null) => match self.reason() {
                Some(reason) if trail.role() != Role::Bound => Reading::Unknown(reason),
                _ => Reading::Null,
            },
            Some(Node::Flag(flag)) => Reading::Flag(*flag),
            Some(Node::Whole(whole)) => Reading::Whole(*whole),
            Some(Node::Number(number)) => Reading::Number(*number),
            Some(Node::Text(text)) => Reading::Text(text.clone()),
            Some(Node::List(elements)) => Reading::Names(elements.iter().filter_map(name).collect()),
        }
    }
}

fn name(node: &Node<'_>) -> Option<CompactString> {
    match node {
        Node::Text(name) => Some(name.clone()),
        _ => None,
    }
}

struct Walk<'v> {
    trail: Trail,
    least: Importance,
    visit: &'v mut dyn FnMut(&Trail, Reading, Reading),
}

impl Walk<'_> {
    fn compare(&mut self, before: Side<'_>, after: Side<'_>) {
        let has_list = before.elements().is_some() || after.elements().is_some();
        if let Some(record) = after.record().or(before.record()) {
            self.compare_fields(record, before, after);
        } else if before.members().is_some() || after.members().is_some() {
            self.compare_members(before, after);
        } else if has_list && !before.is_names() && !after.is_names() {
            self.compare_elements(before, after);
        } else {
            let old = before.read(&self.trail);
            let new = after.read(&self.trail);
            if !old.is_same_as(&new) {
                (self.visit)(&self.trail, old, new);
            }
        }
    }

    fn descend(&mut self, turn: Turn, before: Side<'_>, after: Side<'_>) {
        self.trail.0.push(turn);
        self.compare(before, after);
        self.trail.0.pop();
    }

    fn compare_fields(&mut self, either: &dyn Record, before: Side<'_>, after: Side<'_>) {
        for (position, declaration) in either.declarations().iter().enumerate() {
            if declaration.importance < self.least {
                continue;
            }
            let old = before.record().and_then(|record| Node::of_field(record, position, declaration));
            let new = after.record().and_then(|record| Node::of_field(record, position, declaration));
            if old.is_some() || new.is_some() {
                self.descend(
                    Turn::Field(declaration),
                    before.within(old.as_ref()),
                    after.within(new.as_ref()),
                );
            }
        }
    }

    fn compare_members(&mut self, before: Side<'_>, after: Side<'_>) {
        let old = before.members().unwrap_or_default();
        let new = after.members().unwrap_or_default();
        if old.iter().map(|(key, _)| key).eq(new.iter().map(|(key, _)| key)) {
            for ((key, old), (_, new)) in old.iter().zip(new) {
                self.descend(Turn::Key(key.clone()), before.within(Some(old)), after.within(Some(new)));
            }
            return;
        }
        let mut unmatched: FxHashMap<_, _> = old.iter().map(|(key, node)| (key, node)).collect();
        for (key, node) in new {
            self.descend(
                Turn::Key(key.clone()),
                before.within(unmatched.remove(key)),
                after.within(Some(node)),
            );
        }
        for (key, node) in old.iter().filter(|(key, _)| unmatched.contains_key(key)) {
            self.descend(Turn::Key(key.clone()), before.within(Some(node)), after.within(None));
        }
    }

    fn compare_elements(&mut self, before: Side<'_>, after: Side<'_>) {
        let old = before.elements().unwrap_or_default();
        let new = after.elements().unwrap_or_default();
        for index in 0..old.len().max(new.len()) {
            self.descend(Turn::Index(index), before.within(old.get(index)), after.within(new.get(index)));
        }
    }
}
