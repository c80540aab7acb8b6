//! Merge keys: `<<: *defaults`.

use rustc_hash::FxHashSet;

use crate::tree::{Key, Value};

pub const MERGE_KEY: &str = "<<";

/// Inner mappings first, so that a chain of merges works. A `<<` that holds anything but mappings
/// is left to be reported as an unknown key.
pub fn resolve(value: &mut Value) {
    match value {
        Value::List(elements) => elements.iter_mut().for_each(resolve),
        Value::Map(members) => {
            for (_, member) in members.iter_mut() {
                resolve(member);
            }
            let merges =
                members.extract_if(.., |(key, value)| key == MERGE_KEY && holds_only_mappings(value));
            let inherited = merges.flat_map(|(_, merged)| into_members(merged)).collect();
            inherit(members, inherited, |(key, _)| key);
        }
        _ => {}
    }
}

fn holds_only_mappings(value: &Value) -> bool {
    match value {
        Value::List(elements) => elements.iter().all(|element| matches!(element, Value::Map(_))),
        other => matches!(other, Value::Map(_)),
    }
}

fn into_members(merged: Value) -> Vec<(Key, Value)> {
    match merged {
        Value::Map(members) => members,
        Value::List(mappings) => mappings.into_iter().flat_map(into_members).collect(),
        _ => Vec::new(),
    }
}

/// Appends the inherited members whose keys are not yet taken.
pub fn inherit<M>(members: &mut Vec<M>, inherited: Vec<M>, key: impl Fn(&M) -> &Key) {
    if inherited.is_empty() {
        return;
    }
    let mut taken: FxHashSet<Key> = members.iter().map(|member| key(member).clone()).collect();
    for member in inherited {
        if taken.insert(key(&member).clone()) {
            members.push(member);
        }
    }
}
