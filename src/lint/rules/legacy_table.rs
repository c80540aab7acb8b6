use crate::lint::prelude::*;
use crate::model::settings::Weights;

pub const RULE: Rule = Rule {
    id: RuleId::LegacyTable,
    level: Level::Error,
    fixed: true,
    summary: "A weighted version 1 table",
    explanation: "Version 1 picks one entry by weight, `rolls` times; version 2 rolls each entry on its own. `lootc \
        migrate` converts a table and reports how its odds move, and `--exact` keeps them all.",
    bad: "\
tables:
  - id: wolf
    entries:
      - { item: pelt, weight: 3 }
      - { item: null, weight: 1 }",
    good: "\
tables:
  - id: wolf
    entries:
      - { item: pelt, chance_pct: 75 }",
    check: Some(check),
    ..Rule::BASE
};

fn check(context: &Context<'_>) -> Vec<Finding> {
    let legacy = context.written.tables.iter().filter(|table| table.body.is_legacy());
    let legacy = legacy.filter(|table| table.body.is_mixed() || context.settings.weights != Weights::Pick);
    let finding = |table: &Written<Table>| {
        let (at, entries, name) = (table.at(), &table.body.entries, table.id.quoted());
        let weighted = entries.iter().position(|entry| entry.weight.is_some());
        let place = match (table.body.rolls, weighted) {
            (Some(_), _) => at.value_of("rolls").part(Part::Key),
            (_, Some(index)) => at.nth("entries", index).value_of("weight").part(Part::Key),
            _ => at.value_of("id"),
        };
        if let Some(key) = entries.iter().find_map(Entry::version_2_key) {
            let message =
                format!("table {name} mixes version 1 weights with `{key}`, so its odds have no meaning");
            let help = "weights belong to the options of a `one_of`; `lootc migrate` converts only a table that is all weights";
            return Finding::new(RULE.id, place, message, help);
        }
        let file = context.sources[table.place.file].name();
        let file = if file.contains(' ') { format!("\"{file}\"") } else { file };
        let message = format!("table {name} is a weighted version 1 table, which the game cannot roll");
        Finding::new(RULE.id, place, message, format!("run `lootc migrate {file} --write`"))
    };
    legacy.map(finding).collect()
}
