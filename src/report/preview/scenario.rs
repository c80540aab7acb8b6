//! What a run pays, and how long upgrades take on it.

use super::chances::chance;
use crate::analyze::figures::scenario::{Income, ScenarioFigures};
use crate::diagnostic::words::{counted, listed};
use crate::model::catalog::Catalog;
use crate::model::{Id, Kind};
use crate::report::page::{Cell, Column, Page, row};
use crate::report::style::{Style, whole};

pub(super) fn scenario(page: &mut Page, figures: &ScenarioFigures, style: Style) {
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

/// What the figures take for granted of a player's belongings.
pub(super) fn assumptions(page: &mut Page, catalog: &Catalog, scenario: &Id) {
    let mut prefers_unowned = false;
    let mut pays_tokens = false;
    for (kind, id) in catalog.reached_from([(Kind::Scenario, scenario)]) {
        match kind {
            Kind::Pity => pays_tokens |= catalog.pity[id].tokens_to_choose.is_some(),
            Kind::Table => catalog.tables[id].walk(&mut |part| prefers_unowned |= part.prefers_unowned()),
            _ => {}
        }
    }
    if prefers_unowned {
        page.note("Behind `prefer_unowned`, amounts and mean times are for a player who owns everything.");
    }
    if pays_tokens {
        page.note("Tokens are left out. `--want` takes them in.");
    }
}

pub fn income_columns(name: &str) -> Vec<Column> {
    Column::all(&[name], &["a run", "an hour", "in the first run", "hours for half", "99 %"])
}

pub fn income_row(name: Cell, income: &Income, style: Style) -> Vec<Cell> {
    // What nearly every run pays is no wait.
    let wait = |hours| if income.runs_p99 == Some(1) { String::new() } else { style.optional(hours) };
    row![
        name,
        style.optional(income.expected_count),
        style.optional(income.per_hour),
        chance(income.chance_pct, style),
        wait(income.hours_p50),
        wait(income.hours_p99),
    ]
}

fn incomes(page: &mut Page, figures: &ScenarioFigures, style: Style) {
    let mut rows = Vec::new();
    for (item, income) in &figures.items {
        rows.push(income_row(Cell::linked(Kind::Item, item), income, style));
    }
    if style == Style::Full {
        for (kind, groups) in [("rarity", &figures.rarities), ("tag", &figures.tags)] {
            for (name, income) in groups.iter().flatten() {
                rows.push(income_row(format!("any of {kind} {name}").into(), income, style));
            }
        }
    }
    page.headed_grid("What it pays", income_columns("item"), rows);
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
    let columns = Column::all(&["upgrade"], &headers);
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
    page.headed_grid("Time to max", columns, rows);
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
    page.headed_grid("Level by level", Column::all(&["upgrade"], &["level", "runs", "hours"]), rows);
}
