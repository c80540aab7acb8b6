//! Edits that are alike, gathered so that the one which is not stands out.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::{Action, Comparison, Edit, EditId};
use crate::diagnostic::words::significant;

/// What the edits of a class have in common. Each is tried on what those before it left over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    /// The same key of the same subject, set in the same way or scaled by the same factor.
    Same,
    /// The same key of the same subject, scaled by factors near one another.
    NearFactor,
    /// The same key of any subject, set in the same way or scaled by the same factor.
    AnySubject,
    Alone,
}

impl Likeness {
    /// Fewer than this many read better one by one.
    fn fewest(self) -> usize {
        match self {
            Self::Same => 3,
            Self::NearFactor | Self::AnySubject => 9,
            Self::Alone => 1,
        }
    }

    /// Edits are alike if this is equal.
    fn signature(self, edit: &Edit) -> Option<[String; 3]> {
        let factor = edit.relative().filter(|relative| relative.is_finite() && *relative > -1.0);
        let action = match (self, factor, &edit.action) {
            (Self::NearFactor, factor, _) => libm::log2(1.0 + factor?).floor().to_string(),
            (_, Some(relative), _) => significant(relative, 3),
            (_, None, Action::Move { name, .. }) => format!("moves {name}"),
            (_, None, _) => {
                format!("{:?}", [edit.before(), edit.after()].map(|side| side.map(ToString::to_string)))
            }
        };
        let subject = if self == Self::AnySubject { String::new() } else { edit.subject.to_string() };
        Some([subject, edit.key.clone(), action])
    }
}

pub struct Class {
    pub likeness: Likeness,
    /// In order, and all in definitions of one kind.
    pub edits: Vec<EditId>,
}

pub struct Classes {
    pub all: Vec<Class>,
    positions: FxHashMap<EditId, usize>,
}

impl Classes {
    pub fn of(comparison: &Comparison<'_>) -> Self {
        let mut left = comparison.edit_ids();
        let mut all = Vec::new();
        for likeness in [Likeness::Same, Likeness::NearFactor, Likeness::AnySubject] {
            let mut groups = IndexMap::<_, Vec<_>>::new();
            for id in std::mem::take(&mut left) {
                match comparison.edit(id).and_then(|edit| likeness.signature(edit)) {
                    Some(signature) => groups
                        .entry((comparison.touched[id.definition].kind, signature))
                        .or_default()
                        .push(id),
                    None => left.push(id),
                }
            }
            for edits in groups.into_values() {
                if edits.len() >= likeness.fewest() {
                    all.push(Class { likeness, edits });
                } else {
                    left.extend(edits);
                }
            }
            left.sort_unstable();
        }
        all.extend(left.into_iter().map(|id| Class { likeness: Likeness::Alone, edits: vec![id] }));
        let mut positions = FxHashMap::default();
        for (position, class) in all.iter().enumerate() {
            positions.extend(class.edits.iter().map(|&id| (id, position)));
        }
        Self { all, positions }
    }

    pub fn position(&self, edit: EditId) -> usize {
        self.positions[&edit]
    }

    /// For each touched definition, the first one that had the same classes of edits.
    pub fn twins(&self, comparison: &Comparison<'_>) -> Vec<usize> {
        let mut firsts = FxHashMap::default();
        let mut twins = Vec::new();
        for (definition, touched) in comparison.touched.iter().enumerate() {
            let class = |edit| self.position(EditId { definition, edit: Some(edit) });
            let mut classes: Vec<_> = (0..touched.edits.len()).map(class).collect();
            classes.sort_unstable();
            classes.dedup();
            twins.push(if classes.is_empty() {
                definition
            } else {
                *firsts.entry(classes).or_insert(definition)
            });
        }
        twins
    }
}
