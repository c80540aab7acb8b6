use crate::lint::prelude::*;
use crate::model::authored::Chance;

pub const RULE: Rule = Rule {
    id: RuleId::LooksLikeFraction,
    level: Level::Off,
    summary: "A table whose chances are all at most 1 and total 1",
    explanation: "`chance_pct: 0.25` is a quarter of one percent, not one in four.",
    bad: "\
tables:
  - id: wolf
    entries:
      - { item: pelt, chance_pct: 0.75 }
      - { item: fang, chance_pct: 0.25 }",
    good: "\
tables:
  - id: wolf
    entries:
      - { item: pelt, chance_pct: 75 }
      - { item: fang, chance_pct: 25 }",
    check: Some(check),
    ..Rule::BASE
};

fn check(context: &Context<'_>) -> Vec<Finding> {
    let finding = |table: &Written<Table>| {
        let number = |entry: &Entry| {
            if let Some(Varying::Fixed(Chance::Number(pct))) = entry.chance_pct { Some(pct) } else { None }
        };
        let total: f64 = table.body.entries.iter().map(number).sum::<Option<_>>()?;
        ((total - 1.0).abs() < 1e-6).then(|| {
            let message = format!(
                "the chances of table {} total 1, so it drops something in only 1 % of rolls",
                table.id.quoted()
            );
            let help =
                "chances are percentages: multiply them by 100, or make them the weights of a `one_of`";
            Finding::new(RULE.id, table.at().nth("entries", 0).value_of("chance_pct"), message, help)
        })
    };
    context.written.tables.iter().filter_map(finding).collect()
}
