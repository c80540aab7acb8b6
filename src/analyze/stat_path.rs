//! Paths into the figures, such as `items["M-W.A.M."].chance_pct` and `entries[0].expected_copies`.

use super::figures::node::Node;
use crate::model::Id;
use crate::tree::Step;

pub fn parse(path: &str) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    let mut rest = path.trim();
    while !rest.is_empty() {
        let (step, after) = match rest.strip_prefix('[') {
            Some(inside) => bracketed(inside)?,
            None if steps.is_empty() => bare(rest)?,
            None => bare(rest.strip_prefix('.')?)?,
        };
        steps.push(step);
        rest = after;
    }
    (!steps.is_empty()).then_some(steps)
}

fn key(name: &str) -> Step {
    Id::new(name).as_str().into()
}

/// The name that the text starts with, and what follows.
fn bare(text: &str) -> Option<(Step, &str)> {
    let (name, after) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
    (!name.is_empty()).then(|| (key(name), after))
}

/// The index or quoted name that follows a `[`, and what follows its `]`.
fn bracketed(inside: &str) -> Option<(Step, &str)> {
    if let Some(quoted) = inside.strip_prefix('\'') {
        let (name, after) = quoted.split_once("']")?;
        return Some((key(name), after));
    }
    if inside.starts_with('"') {
        let mut strings = serde_json::Deserializer::from_str(inside).into_iter::<String>();
        let name = strings.next()?.ok()?;
        return Some((key(&name), inside[strings.byte_offset()..].strip_prefix(']')?));
    }
    let (index, after) = inside.split_once(']')?;
    Some((Step::Index(index.parse().ok()?), after))
}

pub fn spell(steps: &[Step]) -> String {
    let mut path = String::new();
    for step in steps {
        match step {
            Step::Key(key) => push_key(&mut path, key),
            Step::Index(index) => path.push_str(&format!("[{index}]")),
        }
    }
    path
}

pub fn push_key(path: &mut String, key: &str) {
    let needs_quotes = key.bytes().any(|byte| matches!(byte, b'.' | b'[' | b']')) || key.trim() != key;
    if needs_quotes {
        path.push_str(&format!("[{}]", serde_json::Value::from(key)));
        return;
    }
    if !path.is_empty() {
        path.push('.');
    }
    path.push_str(key);
}

/// A path that leads nowhere.
pub struct DeadEnd<'f> {
    /// The step that could not be taken.
    pub step: Step,
    pub from: Node<'f>,
}

/// A level may be written `.3` or `[3]`. All that is within a null is null.
pub fn look_up<'f>(figures: Node<'f>, steps: &[Step]) -> Result<Node<'f>, DeadEnd<'f>> {
    let mut node = figures;
    for step in steps {
        let key = match step {
            Step::Key(key) => key.to_string(),
            Step::Index(index) => index.to_string(),
        };
        let next = match &node {
            Node::Null => Some(Node::Null),
            Node::List(elements) => key.parse().ok().and_then(|index: usize| elements.get(index).cloned()),
            _ => node.members().into_iter().find(|(name, _)| *name == key).map(|(_, member)| member),
        };
        node = next.ok_or_else(|| DeadEnd { step: step.clone(), from: node })?;
    }
    Ok(node)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{mutations, seeded};

    #[test]
    fn awkward_ids_go_in_brackets() {
        let steps = ["items".into(), "M-W.A.M.".into(), 2.into(), "red potion".into()];
        assert_eq!(spell(&steps), r#"items["M-W.A.M."][2].red potion"#);
        assert_eq!(parse("items['M-W.A.M.'][2].red potion").unwrap(), steps);
        assert!(["", "a..b", "a[", "a[x]", "a[0]b", "a."].into_iter().all(|path| parse(path).is_none()));
    }

    proptest! {
        #![proptest_config(seeded(2_000))]

        #[test]
        fn what_parses_is_spelled_back(path in mutations(&["items[\"a.b\"][0].c"], &["[", "]", "\"", "'", ".", "\\", "é", " "])) {
            if let Some(steps) = parse(&path).filter(|steps| !steps.contains(&"".into())) {
                prop_assert_eq!(parse(&spell(&steps)), Some(steps));
            }
        }
    }
}
