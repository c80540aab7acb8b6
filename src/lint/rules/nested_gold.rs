use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::NestedGold,
    level: Level::Warning,
    summary: "A nested table whose gold is not paid",
    explanation: "Only the table that the game rolls pays its gold and XP. To pay gold from a nested table, give it an \
        entry for the item `gold`.",
    bad: "\
tables:
  - { id: purse, gold_max: 9, entries: [{ item: gem }] }
  - { id: thief, entries: [{ table: purse }] }",
    good: "\
tables:
  - { id: purse, entries: [{ item: gem }] }
  - { id: thief, gold_max: 9, entries: [{ table: purse }] }",
    check_node: Some(check_node),
    ..Rule::BASE
};

fn check_node(context: &Context<'_>, _: Option<&Table>, node: Node<'_>, at: &Cursor<'_>) -> Option<Finding> {
    let id = node.gives().table?;
    let gold = Some(context.catalog.tables.get(id)?.as_shipped().gold).filter(|gold| gold.max > 0)?;
    let message = format!(
        "table {} has up to {} gold, which is not paid when it is rolled from here",
        id.quoted(),
        grouped(gold.max)
    );
    Some(Finding::new(
        RULE.id,
        at.value_of("table"),
        message,
        "move the gold to this table, or add `allow: [nested-gold]`",
    ))
}
