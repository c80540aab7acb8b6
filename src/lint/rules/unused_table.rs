use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::UnusedTable,
    level: Level::Off,
    summary: "A table that nothing nests and no scenario rolls",
    explanation: "Unless the game's code rolls it, players never see what it holds. With no scenarios the rule is \
        silent, since it would name every monster.",
    bad: "\
tables:
  - { id: rat, entries: [{ item: tail }] }
  - { id: rare_gems, entries: [{ item: ruby }] }
scenarios:
  - { id: cellar, minutes: 5, sources: [{ table: rat }] }",
    good: "\
tables:
  - { id: rat, entries: [{ item: tail }, { table: rare_gems, chance_pct: 1 }] }
  - { id: rare_gems, entries: [{ item: ruby }] }
scenarios:
  - { id: cellar, minutes: 5, sources: [{ table: rat }] }",
    check: Some(check),
    ..Rule::BASE
};

fn check(context: &Context<'_>) -> Vec<Finding> {
    let Some(mut used) = context.all_references().filter(|_| !context.catalog.scenarios.is_empty()) else {
        return Vec::new();
    };
    used.extend(
        context.written.tables.iter().filter_map(|table| Some((Kind::Table, table.body.extends.as_ref()?))),
    );
    let unused = context.written.tables.iter().filter(|table| !used.contains(&(Kind::Table, &table.id)));
    let finding = |table: &Written<Table>| {
        let message = format!("no table or scenario rolls table {}", table.id.quoted());
        let help =
            "nest it, add it to a scenario, or add `allow: [unused-table]` if the game's code rolls it";
        Finding::new(RULE.id, table.place.child("id"), message, help)
    };
    unused.map(finding).collect()
}
