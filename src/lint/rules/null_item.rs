use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::NullItem,
    level: Level::Warning,
    summary: "An entry that gives nothing",
    explanation: "Entries do not compete, so one with no item changes no odds and `--fix` deletes it. In a pick, an \
        option with no item does take its share: mark it `nothing: true`.",
    bad: "\
tables:
  - id: wolf
    entries:
      - { item: pelt }
      - { item: null, chance_pct: 40 }",
    good: "\
tables:
  - id: wolf
    entries:
      - { item: pelt }",
    check_node: Some(check_node),
    ..Rule::BASE
};

fn check_node(
    _: &FileContext<'_>,
    table: Option<&Table>,
    node: Node<'_>,
    at: &Cursor<'_>,
) -> Option<Finding> {
    if !node.gives().is_nothing() {
        return None;
    }
    match node {
        Node::Choice(choice, _) if !choice.nothing => {
            let message = "this option has no item, so its share of the picks gives nothing";
            Some(Finding::new(
                RULE.id,
                at.value_of("item"),
                message,
                "name an item, or write `nothing: true` if that is meant",
            ))
        }
        // In version 1 a null entry is how "nothing" gets its weight.
        Node::Entry(entry) if entry.is_null() && !table.is_some_and(Table::is_legacy) => {
            let message = "this entry has no item, so it gives nothing and takes no chance from the others";
            let finding =
                Finding::new(RULE.id, at.value_of("item"), message, "name an item, or delete the entry");
            let holds_more = entry.otherwise.is_some()
                || entry.pity.is_some()
                || !entry.with.is_empty()
                || entry.notes.are_worth_keeping();
            Some(if holds_more { finding } else { finding.fix(Edit::Remove(at.place().pointer)) })
        }
        _ => None,
    }
}
