use crate::analyze::stat_path::{look_up, parse, spell};
use crate::diagnostic::closest;
use crate::lint::prelude::*;
use crate::model::authored::{Expectation, Header};
use crate::tree::Step;
use rayon::prelude::*;
use serde_json::Value;

pub const RULE: Rule = Rule {
    id: RuleId::MissedExpectation,
    level: Level::Error,
    summary: "An `expect` that fails",
    explanation: "The figure is outside its bounds, is null, or does not exist. Figures are those of `lootc stats \
        --format json`, with no bonus. On a ladder, a path applies to every pairing unless it starts with \
        one, as in `novice/hard.outcomes_pct.success`.",
    bad: "\
tables:
  - id: wolf
    expect: [{ stat: items.relic.chance_pct, max: 1.5 }]
    entries:
      - { item: relic, chance_pct: 5 }",
    good: "\
tables:
  - id: wolf
    expect: [{ stat: items.relic.chance_pct, max: 1.5 }]
    entries:
      - { item: relic, chance_pct: 1 }",
    check: Some(check),
    ..Rule::BASE
};

fn check(context: &Context<'_>) -> Vec<Finding> {
    let has_figures = |header: &Header<'_>| {
        !header.common.expect.is_empty() && context.catalog.get(header.kind, header.id).is_some()
    };
    let findings = |header: Header<'_>| {
        let (branches, at) = (context.analyzer.branches(header.kind, header.id), Cursor::At(header.place));
        let tests = header.common.expect.iter().enumerate();
        tests
            .filter_map(|(index, expectation)| test(header, expectation, &branches, &at.nth("expect", index)))
            .collect::<Vec<_>>()
    };
    context
        .written
        .headers()
        .filter(has_figures)
        .collect::<Vec<_>>()
        .into_par_iter()
        .flat_map_iter(findings)
        .collect()
}

fn test(
    header: Header<'_>,
    expectation: &Expectation,
    branches: &[(Id, Value)],
    at: &Cursor<'_>,
) -> Option<Finding> {
    let Some(steps) = parse(&expectation.stat) else {
        let help = r#"write it like `items.relic.chance_pct`, with an id that holds a dot as `items["M.A."].chance_pct`"#;
        return Some(Finding::new(
            RuleId::Schema,
            at.value_of("stat"),
            format!("{} is not a path", quoted(&expectation.stat)),
            help,
        ));
    };
    if expectation.min.is_none() && expectation.max.is_none() {
        return Some(Finding::new(
            RuleId::Schema,
            at.place(),
            "this expectation has no bounds, so it could never fail",
            "add `min` or `max`",
        ));
    }
    if expectation.min.zip(expectation.max).is_some_and(|(min, max)| min > max) {
        return Some(Finding::new(
            RuleId::Schema,
            at.value_of("min"),
            "`min` is above `max`, so this could never pass",
            "swap the two",
        ));
    }
    // The whole path, as `diff` prints it, is taken too.
    let own_prefix = [header.kind.section().into(), header.id.as_str().into()];
    let steps = steps.strip_prefix(&own_prefix[..]).filter(|rest| !rest.is_empty()).unwrap_or(&steps);
    let names_pairing = |(id, _): &&(Id, Value)| {
        id != header.id
            && matches!(&steps[0], Step::Key(key) if [key.to_string(), format!("{}/{key}", header.id)].contains(&id.to_string()))
    };
    let (branches, steps) = branches
        .iter()
        .find(names_pairing)
        .map_or((branches, steps), |one| (std::slice::from_ref(one), &steps[1..]));
    branches.iter().find_map(|(id, figures)| {
        let subject = format!("{} of {}", quoted(&spell(steps)), header.kind.named(id));
        let (key, problem, help) = match look_up(figures, steps) {
            Err((depth, parent)) => ("stat", "does not exist".to_owned(), choices(parent, steps.get(depth))),
            Ok(figure @ (Value::Object(_) | Value::Array(_))) => {
                ("stat", "is not one number".to_owned(), choices(figure, None))
            }
            Ok(figure) => {
                let (key, problem) = judge(expectation, figure.as_f64())?;
                let why = expectation.note.as_ref().map(|note| format!("{}; ", note.0)).unwrap_or_default();
                (
                    key,
                    problem,
                    format!("{why}change the content, or the expectation if the new figure is meant"),
                )
            }
        };
        Some(Finding::new(RULE.id, at.value_of(key), format!("{subject} {problem}"), help))
    })
}

/// The bound that fails, and how.
fn judge(expectation: &Expectation, figure: Option<f64>) -> Option<(&'static str, String)> {
    let Some(figure) = figure else {
        return Some(("stat", "has no value: it is unbounded, never happens, or is not known".into()));
    };
    let slack = figure.abs() * 1e-12;
    let low = expectation
        .min
        .filter(|&min| figure + slack < min)
        .map(|min| ("min", "below the expected minimum", min));
    let high = expectation
        .max
        .filter(|&max| figure - slack > max)
        .map(|max| ("max", "above the expected maximum", max));
    let (key, side, bound) = low.or(high)?;
    let digits = if significant(figure, 6) == significant(bound, 6) { 14 } else { 6 };
    Some((key, format!("is {}, {side} of {}", significant(figure, digits), significant(bound, 15))))
}

fn choices(parent: &Value, typed: Option<&Step>) -> String {
    let keys = || parent.as_object().into_iter().flat_map(|figures| figures.keys().map(String::as_str));
    match (typed.and_then(|step| if let Step::Key(key) = step { closest(key, keys()) } else { None }), parent)
    {
        (Some(near), _) => format!("did you mean {}?", quoted(near)),
        (_, Value::Array(list)) => {
            format!("the list there has {}, counted from `[0]`", counted(list.len(), "element"))
        }
        _ if keys().next().is_none() => "`lootc stats --format json` shows every figure".to_owned(),
        _ => format!("the path can go on with {}", listed(keys().map(quoted), "or")),
    }
}
