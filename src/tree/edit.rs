use super::pointer::{Pointer, Step};
use super::value::{Key, Value};

/// A change to a file, in terms of its values. Pointers all refer to the file before any edit.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Sets `key` of a mapping, which a null becomes. With `replacing`, it takes that member's place.
    Set { map: Pointer, key: Key, value: Value, replacing: Option<&'static str> },
    /// Deletes a member or an element.
    Remove(Pointer),
    /// Turns a list of entries into the options of one entry that picks `times` times.
    WrapInPick { list: Pointer, times: u32 },
}

/// Edits are applied stage by stage, so that none moves what a later one points at.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Set,
    Remove,
    Wrap,
}

impl Stage {
    pub const IN_ORDER: [Self; 3] = [Self::Set, Self::Remove, Self::Wrap];
}

impl Edit {
    pub fn set(map: Pointer, key: &str, value: Value) -> Self {
        Self::Set { map, key: key.into(), value, replacing: None }
    }

    /// The members that [`Edit::WrapInPick`] puts before `one_of`.
    pub fn pick_counts(times: u32) -> impl Iterator<Item = (&'static str, u32)> {
        ["count_min", "count_max"].into_iter().filter(move |_| times != 1).map(move |key| (key, times))
    }

    pub fn stage(&self) -> Stage {
        match self {
            Self::Set { .. } => Stage::Set,
            Self::Remove(_) => Stage::Remove,
            Self::WrapInPick { .. } => Stage::Wrap,
        }
    }

    /// What the edits should make of a file's values: the yardstick for an edit of its text.
    pub fn apply_all(edits: &[Edit], root: &mut Value) {
        let mut ordered: Vec<_> = edits.iter().collect();
        ordered.sort_by(|a, b| match (a, b) {
            // From the back, so that positions hold.
            (Self::Remove(a), Self::Remove(b)) => b.cmp(a),
            _ => a.stage().cmp(&b.stage()),
        });
        for edit in ordered {
            edit.apply(root);
        }
    }

    /// `None` if it points at nothing.
    fn apply(&self, root: &mut Value) -> Option<()> {
        match self {
            Self::Set { map, key, value, replacing } => {
                let map = root.at_mut(map)?;
                if *map == Value::Null {
                    *map = Value::Map(Vec::new());
                }
                if let Some(old) = replacing {
                    rename(map, old, key);
                }
                map.set(key, value.clone());
            }
            Self::Remove(pointer) => {
                let (last, parent) = pointer.split_last()?;
                remove(root.at_mut(parent)?, last);
            }
            Self::WrapInPick { list, times } => wrap_in_pick(root.at_mut(list)?, *times),
        }
        Some(())
    }
}

fn rename(map: &mut Value, old: &str, new: &Key) {
    let Value::Map(members) = map else { return };
    for (key, _) in members.iter_mut().filter(|(key, _)| key == old) {
        key.clone_from(new);
    }
}

fn remove(parent: &mut Value, step: &Step) {
    match (parent, step) {
        (map, Step::Key(key)) => drop(map.remove(key)),
        (Value::List(list), &Step::Index(index)) if index < list.len() => drop(list.remove(index)),
        (Value::Map(map), &Step::Index(index)) if index < map.len() => drop(map.remove(index)),
        _ => {}
    }
}

fn wrap_in_pick(list: &mut Value, times: u32) {
    let mut entry = Vec::new();
    for (key, count) in Edit::pick_counts(times) {
        entry.push((key.into(), Value::Int(count.into())));
    }
    entry.push(("one_of".into(), std::mem::take(list)));
    *list = Value::List(vec![Value::Map(entry)]);
}
