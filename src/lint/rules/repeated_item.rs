use crate::lint::prelude::*;
use rustc_hash::FxHashMap;

pub const RULE: Rule = Rule {
    id: RuleId::RepeatedItem,
    level: Level::Off,
    summary: "An item in two entries of one table",
    explanation: "The entries roll independently, so it can drop twice. Many games mean that.",
    bad: "\
tables:
  - id: wolf
    entries:
      - { item: pelt, chance_pct: 50 }
      - { item: pelt, chance_pct: 10 }",
    good: "\
tables:
  - id: wolf
    entries:
      - { item: pelt, chance_pct: 60 }",
    check: Some(check),
    ..Rule::BASE
};

fn check(context: &Context<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for table in &context.written.tables {
        let (mut seen, place) =
            (FxHashMap::default(), |index| table.at().nth("entries", index).value_of("item"));
        for (index, item) in table
            .body
            .entries
            .iter()
            .enumerate()
            .filter_map(|(index, entry)| Some((index, entry.item.as_ref()?)))
        {
            let first = *seen.entry(item).or_insert(index);
            if first != index {
                let message = format!(
                    "{} has another entry in this table, so it can drop twice in a roll",
                    item.quoted()
                );
                findings.push(
                    Finding::new(RULE.id, place(index), message, "merge the two entries")
                        .related(place(first), "first listed here"),
                );
            }
        }
    }
    findings
}
