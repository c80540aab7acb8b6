use super::chances::chance;
use super::progression::shortened;
use crate::analyze::figures::scenario::ScenarioFigures;
use crate::model::Kind;
use crate::report::page::{Cell, Page, row};
use crate::report::style::Style;

pub fn scenario(page: &mut Page, figures: &ScenarioFigures, style: Style) {
    let bonus = if figures.drop_bonus_pct == 0.0 {
        String::new()
    } else {
        format!(" · drop bonus {}", style.pct(figures.drop_bonus_pct))
    };
    page.text(format!("{} minutes a run{bonus}", style.number(figures.minutes)));
    let rows = figures.items.iter().map(|(item, income)| {
        // What nearly every run pays is no wait.
        let is_rare = income.runs_p99 != Some(1);
        let [p50, p99] = [income.hours_p50, income.hours_p99]
            .map(|hours| if is_rare { style.optional(hours) } else { String::new() });
        row![
            Cell::linked(Kind::Item, item),
            style.optional(income.expected_count),
            style.optional(income.per_hour),
            chance(income.chance_pct, style),
            p50,
            p99
        ]
    });
    page.grid(["<item", "a run", "an hour", "in the first run", "hours for half", "99 %"], rows);
    if let Some(reason) = figures.items.values().find_map(|income| income.reason) {
        let all_earnings_known = figures.items.values().all(|income| income.expected_count.is_some());
        let what = if all_earnings_known { "wait" } else { "figure" };
        page.note(format!("A {what} is left out where {reason}."));
    }
    if figures.tracks.is_empty() {
        return;
    }
    let rows = figures.tracks.iter().map(|(track, grind)| {
        let first = grind.hours_to_level.first().copied();
        row![
            Cell::linked(Kind::Track, track),
            style.optional(first),
            style.optional(grind.runs_to_max),
            style.optional(grind.hours_to_max)
        ]
    });
    let all = row![
        "all tracks",
        "",
        style.optional(figures.runs_to_max_all),
        style.optional(figures.hours_to_max_all)
    ];
    page.grid(["<upgrade", "hours to level 1", "runs to max", "hours to max"], rows.chain([all]));
    if style == Style::Full {
        let levels = figures.tracks.iter().flat_map(|(track, grind)| {
            let steps = grind.runs_to_level.iter().zip(&grind.hours_to_level).zip(1..);
            steps.map(move |((&runs, &hours), level)| {
                row![
                    if level == 1 { track } else { "" },
                    level.to_string(),
                    style.number(runs),
                    style.number(hours)
                ]
            })
        });
        shortened(page, &["<upgrade", "level", "runs", "hours"], levels.collect(), style);
    }
    page.note("Each track is timed as if all of its currency went to it.");
}
