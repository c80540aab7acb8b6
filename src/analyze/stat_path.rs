//! Paths into the figures, such as `items["M-W.A.M."].chance_pct` and `entries[0].expected_copies`.

use serde_json::Value;

use crate::model::Id;
use crate::tree::Step;

pub fn parse(path: &str) -> Option<Vec<Step>> {
    let (mut steps, mut rest) = (Vec::new(), path.trim());
    while !rest.is_empty() {
        let key = |key: &str| Step::from(Id::new(key).as_str());
        let (step, after) = if let Some(quoted) = rest.strip_prefix("['") {
            quoted.split_once("']").map(|(name, after)| (key(name), after))?
        } else if rest.starts_with("[\"") {
            let mut strings = serde_json::Deserializer::from_str(&rest[1..]).into_iter::<String>();
            (key(&strings.next()?.ok()?), rest[1 + strings.byte_offset()..].strip_prefix(']')?)
        } else if let Some(inside) = rest.strip_prefix('[') {
            inside
                .split_once(']')
                .and_then(|(index, after)| Some((Step::Index(index.parse().ok()?), after)))?
        } else {
            let name = if steps.is_empty() { rest } else { rest.strip_prefix('.')? };
            let end = Some(name.find(['.', '[']).unwrap_or(name.len())).filter(|&end| end > 0)?;
            (key(&name[..end]), &name[end..])
        };
        steps.push(step);
        rest = after;
    }
    (!steps.is_empty()).then_some(steps)
}

pub fn spell(steps: &[Step]) -> String {
    let spelled = steps.iter().enumerate().map(|(position, step)| match step {
        Step::Index(index) => format!("[{index}]"),
        Step::Key(key) if key.contains(['.', '[', ']']) || key.trim() != key => {
            format!("[{}]", Value::from(key.as_str()))
        }
        Step::Key(key) if position == 0 => key.to_string(),
        Step::Key(key) => format!(".{key}"),
    });
    spelled.collect()
}

/// The figure; or how many steps led somewhere, and to what. A level may be written `.3` or `[3]`.
pub fn look_up<'v>(figures: &'v Value, steps: &[Step]) -> Result<&'v Value, (usize, &'v Value)> {
    steps.iter().enumerate().try_fold(figures, |figure, (position, step)| {
        let next = match (figure, step) {
            (Value::Null, _) => Some(figure),
            (Value::Array(list), Step::Key(key)) => key.parse().ok().and_then(|index: usize| list.get(index)),
            (Value::Array(list), Step::Index(index)) => list.get(*index),
            (_, Step::Key(key)) => figure.get(key.as_str()),
            (_, Step::Index(index)) => figure.get(index.to_string()),
        };
        next.ok_or((position, figure))
    })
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
