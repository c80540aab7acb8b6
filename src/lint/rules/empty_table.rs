use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::EmptyTable,
    level: Level::Warning,
    summary: "A table with no entries",
    explanation: "It never drops an item. For a table that only pays gold or XP, add `allow: [empty-table]`.",
    bad: "\
tables:
  - { id: wolf, entries: [] }",
    good: "\
tables:
  - id: wolf
    entries:
      - { item: pelt }",
    check: Some(check),
    ..Rule::BASE
};

fn check(context: &Context<'_>) -> Vec<Finding> {
    let empty = context
        .written
        .tables
        .iter()
        .filter(|table| table.whole && table.body.entries.is_empty() && table.body.extends.is_none());
    let gains_nothing = |table: &&Written<Table>| {
        context.catalog.tables.get(&table.id).is_none_or(|table| table.as_shipped().entries.is_empty())
    };
    let finding = |table: &Written<Table>| {
        let message = format!("table {} has no entries, so it never drops an item", table.id.quoted());
        Finding::new(
            RULE.id,
            table.place.child("entries"),
            message,
            "add an entry, or `allow: [empty-table]` if that is meant",
        )
    };
    empty.filter(gains_nothing).map(finding).collect()
}
