use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::UnusedItem,
    level: Level::Off,
    summary: "A declared item that nothing uses",
    explanation: "No table, offer, track or scenario names it. Items sold in shops or given by quests are often like \
        that.",
    bad: "\
items:
  - { id: pelt }
  - { id: fang }
tables:
  - id: wolf
    entries:
      - { item: pelt }",
    good: "\
items:
  - { id: pelt }
tables:
  - id: wolf
    entries:
      - { item: pelt }",
    check: Some(check),
    ..Rule::BASE
};

fn check(context: &Context<'_>) -> Vec<Finding> {
    let Some(used) = context.all_references() else { return Vec::new() };
    let unused = context.written.items.iter().filter(|item| !used.contains(&(Kind::Item, &item.id)));
    let finding = |item: &Written<authored::Item>| {
        let message = format!("nothing gives or uses item {}", item.id.quoted());
        Finding::new(RULE.id, item.place.child("id"), message, "add it to a table, or delete it")
    };
    unused.map(finding).collect()
}
