use super::over_cap::LARGEST_XP_FACTOR;
use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::InvertedBand,
    level: Level::Warning,
    summary: "A minimum above its maximum",
    explanation: "The band collapses to its minimum. An end that is left out has its default, so `count_min: 5` alone \
        is inverted too.",
    bad: "\
tables:
  - id: wolf
    entries:
      - { item: pelt, count_min: 5, count_max: 2 }",
    good: "\
tables:
  - id: wolf
    entries:
      - { item: pelt, count_min: 2, count_max: 5 }",
    check: Some(check),
    ..Rule::BASE
};

/// Counts and gold may vary, so those are judged as they are resolved.
fn check(context: &Context<'_>) -> Vec<Finding> {
    let written = context.written;
    let mut findings = Vec::new();
    for profile in &written.profiles {
        let ends = [profile.body.xp_band_min_pct, profile.body.xp_band_max_pct];
        // A percentage typed for a factor is its own finding.
        if ends[0].is_none_or(|min| min <= LARGEST_XP_FACTOR)
            || ends[1].is_some_and(|max| max > LARGEST_XP_FACTOR)
        {
            findings.extend(band(&profile.at(), ["xp_band_min_pct", "xp_band_max_pct"], ends, 1.0));
        }
    }
    for check in &written.checks {
        for (index, outcome) in check.body.outcomes.iter().enumerate() {
            let margins = (["margin_min", "margin_max"], outcome.margin_min.zip(outcome.margin_max));
            for (keys, ends) in [margins, (["roll_min", "roll_max"], outcome.roll_min.zip(outcome.roll_max))]
            {
                let at = check.at();
                findings.extend(ends.and_then(|(min, max)| {
                    band(&at.nth("outcomes", index), keys, [min, max].map(|end| Some(end as f64)), 0.0)
                }));
            }
        }
    }
    findings
}

fn band(
    at: &Cursor<'_>,
    [min_key, max_key]: [&str; 2],
    typed: [Option<f64>; 2],
    default: f64,
) -> Option<Finding> {
    let [min, max] = typed.map(|end| end.unwrap_or(default));
    (min > max).then(|| {
        let (key, help) = match typed {
            [Some(_), Some(_)] => (min_key, "swap the two".to_owned()),
            [Some(_), None] => {
                (min_key, format!("`{max_key}` defaults to {default}; set it to {min} or more"))
            }
            [None, _] => (max_key, format!("`{min_key}` defaults to {default}; set it too")),
        };
        let message =
            format!("`{min_key}` is {min}, above `{max_key}` at {max}, so the game always uses {min}");
        Finding::new(RULE.id, at.value_of(key), message, help)
    })
}
