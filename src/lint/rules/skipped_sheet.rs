use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::SkippedSheet,
    level: Level::Warning,
    summary: "A workbook's sheet of data, or a block of settings for one, that is passed over",
    explanation: "The sheet has no header that lootc knows, while another in the workbook does. In a `[[sheets]]` \
        block, map its `columns`, or set `skip = true` if it is not content. The rule also fires on a block that \
        is hidden by an earlier one, since only the first that matches is used.",
    bad: "\
Monster,Reward,Odds
dragon,crown,2",
    good: "\
table,item,chance
dragon,crown,2",
    language: "csv",
    applies_to: Subject::SecondSheet,
    ..Rule::BASE
};
