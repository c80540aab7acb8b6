use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::NotUnderstood,
    level: Level::Error,
    fixed: true,
    summary: "A cell, property or entry whose meaning is unknown",
    explanation: "lootc does not guess a value that bears on the odds. The help says what to change, or gives \
        the lines for `lootc.toml` that say how to read it.",
    bad: "\
mob_id,item,chance
wolf,pelt,50
bear,claw,20",
    good: "\
table,item,chance
wolf,pelt,50
bear,claw,20",
    language: "csv",
    ..Rule::BASE
};
