use super::pointer::{Pointer, Step};
use super::value::Value;

/// A change to a file, in terms of its values. Pointers all refer to the file before any edit.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Sets `key` of a mapping to a scalar. With `replacing`, it takes that member's place.
    Set { map: Pointer, key: super::Key, value: Value, replacing: Option<&'static str> },
    /// Deletes a member or an element.
    Remove(Pointer),
    /// Turns a list of entries into the options of one entry that picks `times` times.
    WrapInPick { list: Pointer, times: u32 },
}

impl Edit {
    pub fn set(map: Pointer, key: &str, value: Value) -> Self {
        Self::Set { map, key: key.into(), value, replacing: None }
    }

    /// The members that [`Edit::WrapInPick`] puts before `one_of`.
    pub fn pick_counts(times: u32) -> impl Iterator<Item = (&'static str, u32)> {
        ["count_min", "count_max"].into_iter().filter(move |_| times != 1).map(move |key| (key, times))
    }

    pub const STAGES: usize = 3;

    /// Edits are applied stage by stage, so that none moves what a later one points at.
    pub fn stage(&self) -> usize {
        match self {
            Self::Set { .. } => 0,
            Self::Remove(_) => 1,
            Self::WrapInPick { .. } => 2,
        }
    }

    /// What the edits should make of a file's values: the yardstick for an edit of its text.
    pub fn apply_all(edits: &[Edit], root: &mut Value) {
        let mut ordered: Vec<_> = edits.iter().collect();
        ordered.sort_by(|a, b| match (a, b) {
            (Self::Remove(a), Self::Remove(b)) => b.cmp(a),
            _ => a.stage().cmp(&b.stage()),
        });
        for edit in ordered {
            edit.apply(root);
        }
    }

    fn apply(&self, root: &mut Value) -> Option<()> {
        match self {
            Self::Set { map, key, value, replacing } => {
                let map = root.at_mut(map)?;
                if let (Value::Map(members), Some(old)) = (&mut *map, replacing) {
                    members
                        .iter_mut()
                        .filter(|(name, _)| name == old)
                        .for_each(|(name, _)| name.clone_from(key));
                }
                map.set(key, value.clone());
            }
            Self::Remove(pointer) => {
                let (last, parent) = pointer.split_last()?;
                match (root.at_mut(parent)?, last) {
                    (map, Step::Key(key)) => drop(map.remove(key)),
                    (Value::List(list), &Step::Index(index)) if index < list.len() => {
                        drop(list.remove(index))
                    }
                    (Value::Map(map), &Step::Index(index)) if index < map.len() => drop(map.remove(index)),
                    _ => {}
                }
            }
            Self::WrapInPick { list, times } => {
                let list = root.at_mut(list)?;
                let counts =
                    Self::pick_counts(*times).map(|(key, count)| (key.into(), Value::Int(count.into())));
                let entry = counts.chain([("one_of".into(), std::mem::take(list))]).collect();
                *list = Value::List(vec![Value::Map(entry)]);
            }
        }
        Some(())
    }
}
