use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::PoolExhaustible,
    level: Level::Warning,
    summary: "Bans can leave an offer fewer items than choices",
    explanation: "The screen then shows fewer cards. A `fallback` only takes over once the pool is empty.",
    bad: "\
offers:
  - { id: boon, pool: [a, b, c, d], ban_tokens: 2 }",
    good: "\
offers:
  - { id: boon, pool: [a, b, c, d, e], ban_tokens: 2 }",
    check: Some(check),
    ..Rule::BASE
};

fn check(context: &Context<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (written, offer) in resolved(&context.written.offers, &context.catalog.offers) {
        let bans = offer.ban_tokens.most(context.catalog) as usize;
        let choices = offer.choices as usize;
        let left = offer.pool.len().saturating_sub(bans);
        if left >= choices {
            continue;
        }
        let after_bans = if bans == 0 { String::new() } else { format!("after {} ", counted(bans, "ban")) };
        let message = format!(
            "{after_bans}this pool has {}, so the screen cannot show its {}",
            counted(left, "item"),
            counted(choices, "choice")
        );
        let missing = counted(choices + bans - offer.pool.len(), "item");
        let help = format!("add {missing} to the pool, or give fewer bans or choices");
        findings.push(Finding::new(RULE.id, written.place.child("pool"), message, help));
    }
    findings
}
