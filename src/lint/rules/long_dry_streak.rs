use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::LongDryStreak,
    level: Level::Off,
    summary: "An item that one player in a hundred waits over 300 rolls for",
    explanation: "A flat 1 % leaves that player with nothing for 459 rolls. A pity rule cuts the tail.",
    bad: "\
tables:
  - id: wolf
    entries:
      - { item: relic, chance_pct: 1 }",
    good: "\
pity:
  - { id: rare, base_pct: 1, hard_at: 200 }
tables:
  - id: wolf
    entries:
      - { item: relic, pity: rare }",
    check: Some(check),
    ..Rule::BASE
};

const LONGEST_WAIT: u64 = 300;

fn check(context: &Context<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (table, _) in resolved(&context.written.tables, &context.catalog.tables) {
        // An item from a nested table is reported there.
        let mut items = context.analyzer.table(&table.id).items;
        table.walk(|node, at| {
            let Some((item, figures)) = node.gives().item.and_then(|item| items.swap_remove_entry(item))
            else {
                return;
            };
            if let Some(rolls) = figures.rolls_p99.filter(|&rolls| rolls > LONGEST_WAIT) {
                let message = format!(
                    "one player in a hundred waits {} or more for {}",
                    counted(rolls, "roll"),
                    item.quoted()
                );
                findings.push(Finding::new(
                    RULE.id,
                    at.value_of("item"),
                    message,
                    "raise the chance, or put it behind a pity rule",
                ));
            }
        });
    }
    findings
}
