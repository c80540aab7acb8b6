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
    let finding = |(written, offer): (&Written<authored::Offer>, &catalog::Offer)| {
        let (bans, choices) = (offer.ban_tokens.most(context.catalog) as usize, offer.choices as usize);
        let left = Some(offer.pool.len().saturating_sub(bans)).filter(|&left| left < choices)?;
        let cause = if bans == 0 {
            "this pool has".to_owned()
        } else {
            format!("after {} this pool has", counted(bans, "ban"))
        };
        let message = format!(
            "{cause} {}, so the screen cannot show its {}",
            counted(left, "item"),
            counted(choices, "choice")
        );
        let help = format!(
            "add {} to the pool, or give fewer bans or choices",
            counted(choices + bans - offer.pool.len(), "item")
        );
        Some(Finding::new(RULE.id, written.place.child("pool"), message, help))
    };
    resolved(&context.written.offers, &context.catalog.offers).filter_map(finding).collect()
}
