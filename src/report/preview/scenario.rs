//! What a run pays, and how long upgrades take on it.

use super::chances::chance;
use super::progression::shortened;
use crate::analyze::figures::scenario::ScenarioFigures;
use crate::diagnostic::words::{counted, listed};
use crate::model::{Id, Kind};
use crate::report::page::{Cell, Column, Page, row};
use crate::report::style::{Style, whole};

pub fn scenario(page: &mut Page, figures: &ScenarioFigures, style: Style) {
    let mut facts = vec![format!("{} minutes a run", style.number(figures.minutes))];
    facts.extend(figures.runs_per_day.map(|runs| format!("{} a day", counted(runs, "run"))));
    if figures.drop_bonus_pct != 0.0 {
        facts.push(format!("drop bonus {}", style.pct(figures.drop_bonus_pct)));
    }
    page.text(facts.join(" · "));
    incomes(page, figures, style);
    caps(page, figures, style);
    if figures.tracks.is_empty() {
        return;
    }
    upgrades(page, figures, style);
    if style == Style::Full {
        levels(page, figures, style);
    }
    page.note("Each track is timed as if all of its currency went to it.");
}

fn incomes(page: &mut Page, figures: &ScenarioFigures, style: Style) {
    let items = figures.items.iter().map(|(item, income)| (Cell::linked(Kind::Item, item), income));
    let groups =
        [("rarity", &figures.rarities), ("tag", &figures.tags)].into_iter().filter(|_| style == Style::Full);
    let groups = groups.flat_map(|(kind, group)| {
        group
            .iter()
            .flatten()
            .map(move |(name, income)| (Cell::from(format!("any of {kind} {name}")), income))
    });
    let rows = items.chain(groups).map(|(name, income)| {
        // What nearly every run pays is no wait.
        let is_rare = income.runs_p99 != Some(1);
        let [p50, p99] = [income.hours_p50, income.hours_p99]
            .map(|hours| if is_rare { style.optional(hours) } else { String::new() });
        row![
            name,
            style.optional(income.expected_count),
            style.optional(income.per_hour),
            chance(income.chance_pct, style),
            p50,
            p99
        ]
    });
    page.grid(
        [
            Column::text("item"),
            Column::number("a run"),
            Column::number("an hour"),
            Column::number("in the first run"),
            Column::number("hours for half"),
            Column::number("99 %"),
        ],
        rows,
    );
    if let Some(reason) = figures.items.values().find_map(|income| income.reason) {
        let all_earnings_known = figures.items.values().all(|income| income.expected_count.is_some());
        let what = if all_earnings_known { "wait" } else { "figure" };
        page.note(format!("A {what} is left out where {reason}."));
    }
}

fn caps(page: &mut Page, figures: &ScenarioFigures, style: Style) {
    if figures.caps.is_empty() {
        return;
    }
    let rules = listed(figures.caps.iter().map(Id::to_string), "and");
    if figures.runs_per_day.is_some() {
        page.note(format!("Players can reach the cap of {rules}, and these figures take that in."));
    } else if style != Style::Snapshot {
        page.note(format!(
            "Players can reach the cap of {rules}, which these figures leave out. Set `runs_per_day` to take it in."
        ));
    }
}

fn upgrades(page: &mut Page, figures: &ScenarioFigures, style: Style) {
    let shows_luck = style != Style::Snapshot;
    let mut headers = vec!["hours to level 1", "runs to max", "hours to max"];
    headers.extend(figures.in_days.as_ref().map(|_| "days to max"));
    if shows_luck {
        headers.extend(["runs for half", "90 %", "99 %"]);
    }
    let mut columns = vec![Column::text("upgrade")];
    columns.extend(headers.into_iter().map(Column::number));
    let mut rows = Vec::new();
    for (track, grind) in &figures.tracks {
        let mut cells = row![
            Cell::linked(Kind::Track, track),
            style.optional(grind.hours_to_level.first().copied()),
            style.optional(grind.runs_to_max),
            style.optional(grind.hours_to_max)
        ];
        cells.extend(grind.in_days.as_ref().map(|days| style.optional(days.days_to_max).into()));
        if shows_luck {
            cells.extend([grind.runs_p50, grind.runs_p90, grind.runs_p99].map(|runs| whole(runs).into()));
        }
        rows.push(cells);
    }
    let mut all = row![
        "all tracks",
        "",
        style.optional(figures.runs_to_max_all),
        style.optional(figures.hours_to_max_all)
    ];
    all.extend(figures.in_days.as_ref().map(|days| style.optional(days.days_to_max_all).into()));
    all.resize_with(columns.len(), Cell::default);
    rows.push(all);
    page.grid(columns, rows);
    if let Some(reason) = figures.tracks.values().find_map(|grind| grind.reason).filter(|_| shows_luck) {
        page.note(format!("A time is left out where {reason}."));
    }
}

fn levels(page: &mut Page, figures: &ScenarioFigures, style: Style) {
    let mut rows = Vec::new();
    for (track, grind) in &figures.tracks {
        for ((&runs, &hours), level) in grind.runs_to_level.iter().zip(&grind.hours_to_level).zip(1..) {
            let name = if level == 1 { track.as_str() } else { "" };
            rows.push(row![name, level.to_string(), style.number(runs), style.number(hours)]);
        }
    }
    shortened(
        page,
        [Column::text("upgrade"), Column::number("level"), Column::number("runs"), Column::number("hours")],
        rows,
        style,
    );
}
