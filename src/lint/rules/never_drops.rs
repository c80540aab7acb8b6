use crate::lint::prelude::*;
use crate::model::authored::{Chance, Count};
use crate::plan::BoostedRamp;
use crate::resolve::read_chance;
use crate::runtime::limits::CERTAIN;

pub const RULE: Rule = Rule {
    id: RuleId::NeverDrops,
    level: Level::Warning,
    summary: "Something that can never drop",
    explanation: "Its chance, weight or count is 0; it is the `else` of an entry that always succeeds; or its pity \
        rule can never win. No bonus raises a chance of 0.",
    bad: "\
tables:
  - id: wolf
    entries:
      - { item: crown, chance_pct: 0 }",
    good: "\
tables:
  - id: wolf
    entries:
      - { item: crown, chance_pct: 0.5 }",
    check: Some(check),
    check_node: Some(check_node),
    ..Rule::BASE
};

const HELP: &str = "raise it, delete it, or add `allow: [never-drops]` while it is switched off";

fn check_node(_: &Context<'_>, table: &Written<Table>, node: Node<'_>, at: &Cursor<'_>) -> Option<Finding> {
    let gives = node.gives();
    let key = match node {
        _ if gives.is_nothing() => return None,
        Node::Entry(Entry { chance_pct: Some(chance), .. }) if is_zero(chance) => "chance_pct",
        // When all are 0, that is an error of its own.
        Node::Entry(Entry { weight: Some(0.0), .. })
            if table.body.entries.iter().any(|other| other.weight != Some(0.0)) =>
        {
            "weight"
        }
        Node::Choice(choice, siblings)
            if choice.weight == Some(0.0) && siblings.iter().any(|other| other.weight != Some(0.0)) =>
        {
            "weight"
        }
        _ if matches!(gives.count_min, Some(Count(0))) && matches!(gives.count_max, Some(Count(0))) => {
            "count_max"
        }
        Node::Entry(entry)
            if entry.otherwise.is_some()
                && entry.pity.is_none()
                && entry.chance_pct.as_ref().is_none_or(is_certain) =>
        {
            let message = "the entry that holds this `else` always succeeds, so the `else` is never rolled";
            return Some(Finding::new(
                RULE.id,
                at.value_of("else").part(Part::Key),
                message,
                "give that entry a `chance_pct` under 100",
            ));
        }
        _ => return None,
    };
    let subject = gives.item.or(gives.table).map_or("this pick".to_owned(), Id::quoted);
    Some(Finding::new(
        RULE.id,
        at.value_of(key),
        format!("{subject} never drops here, whatever the bonus: its `{key}` is 0"),
        HELP,
    ))
}

fn is_zero(chance: &Chance) -> bool {
    match chance {
        Chance::Number(pct) => *pct == 0.0,
        Chance::Text(_) => read_chance(chance).is_ok_and(|read| read.billionths == 0 && !read.moved),
    }
}

fn is_certain(chance: &Chance) -> bool {
    read_chance(chance).is_ok_and(|read| read.billionths >= CERTAIN.into())
}

fn check(context: &Context<'_>) -> Vec<Finding> {
    let finding = |(written, rule): (&Written<authored::Pity>, &catalog::Pity)| {
        let (at, name) = (written.at(), written.id.quoted());
        if rule.ramp.base == 0
            && is_zero(&written.body.base_pct)
            && BoostedRamp::plain(rule.ramp).rate() == 0.0
        {
            let message =
                format!("pity rule {name} can never win: its chance starts at 0 and nothing raises it");
            return Some(Finding::new(
                RULE.id,
                at.value_of("base_pct"),
                message,
                "raise `base_pct`, or add `step_pct` or `hard_at`",
            ));
        }
        let message = format!("pity rule {name} is capped at 0 wins, so it never gives its reward");
        rule.cap
            .as_ref()
            .filter(|cap| cap.max == 0)
            .map(|_| Finding::new(RULE.id, at.key("cap").value_of("max"), message, HELP))
    };
    resolved(&context.written.pity, &context.catalog.pity).filter_map(finding).collect()
}
