//! The ways to get an item other than as a table's drop.

use crate::analyze::figures::table::TableFigures;
use crate::analyze::{Figures, Spread};
use crate::diagnostic::words::counted;
use crate::model::catalog::{Catalog, GOLD, Reward, Target, XP};
use crate::model::{Id, Kind};
use crate::report::page::{Cell, Column, Page, row};
use crate::report::preview::chance;
use crate::report::preview::table::describe;
use crate::report::style::{Style, range};

/// Gold and XP, where tables pay them although no definition names them.
pub fn unnamed_currencies(catalog: &Catalog, figures: &Figures) -> Vec<Id> {
    let is_paid = |currency: &Id| figures.tables.values().any(|table| pay(table, currency).is_some());
    let currencies = [GOLD, XP].into_iter().map(Id::new);
    currencies.filter(|currency| !catalog.items.contains_key(currency) && is_paid(currency)).collect()
}

pub fn empty_preview(item: &Id) -> Page {
    let mut page = Page::default();
    page.title(item.as_str());
    page
}

pub fn other_sources(item: &Id, catalog: &Catalog, figures: &Figures) -> Page {
    let mut page = Page::default();
    add_scenarios(&mut page, item, figures);
    add_caps(&mut page, item, catalog, figures);
    add_payers(&mut page, item, figures);
    page
}

/// What a table pays by itself, apart from its entries.
fn pay(table: &TableFigures, item: &str) -> Option<Spread> {
    let paid = match item {
        GOLD => table.gold,
        XP => table.xp,
        _ => return None,
    };
    (paid.max > 0).then_some(paid)
}

fn add_payers(page: &mut Page, item: &Id, figures: &Figures) {
    let mut payers: Vec<_> =
        figures.tables.iter().filter_map(|(id, table)| Some((id, pay(table, item)?))).collect();
    payers.sort_by(|(_, a), (_, b)| b.mean.total_cmp(&a.mean));
    let rows = payers.into_iter().map(|(table, paid)| {
        row![Cell::linked(Kind::Table, table), range(paid.min, paid.max), Style::Full.number(paid.mean)]
    });
    let columns = [Column::text("paid by"), Column::number("amount"), Column::number("mean pay")];
    page.section("Tables that pay it", columns, rows.collect());
}

fn add_scenarios(page: &mut Page, item: &Id, figures: &Figures) {
    let style = Style::Full;
    let mut rows = Vec::new();
    for (id, scenario) in &figures.scenarios {
        let Some(income) = scenario.items.get(item) else { continue };
        // What nearly every run pays is no wait.
        let wait = |hours| if income.runs_p99 == Some(1) { String::new() } else { style.optional(hours) };
        rows.push(row![
            Cell::linked(Kind::Scenario, id),
            style.optional(income.expected_count),
            style.optional(income.per_hour),
            chance(income.chance_pct, style),
            wait(income.hours_p50),
            wait(income.hours_p99),
        ]);
    }
    let figures = ["a run", "an hour", "in the first run", "hours for half", "99 %"].map(Column::number);
    page.section("Scenarios that pay it", [Column::text("scenario")].into_iter().chain(figures), rows);
}

fn add_caps(page: &mut Page, item: &Id, catalog: &Catalog, figures: &Figures) {
    let mut rows = Vec::new();
    for (id, rule) in &figures.pity {
        let Some(cap) = rule.cap.as_ref().filter(|cap| can_give(&cap.instead, item, catalog)) else {
            continue;
        };
        let link = if let Target::Table(table) = &cap.instead.target {
            Some((Kind::Table, table.clone()))
        } else {
            None
        };
        rows.push(row![
            Cell::linked(Kind::Pity, id),
            format!("{} a {}", counted(cap.max, "win"), cap.per.name()),
            Cell { link, ..describe(&cap.instead).into() },
        ]);
    }
    page.section(
        "Given in place of a capped win",
        ["pity rule", "after", "a win gives"].map(Column::text),
        rows,
    );
}

fn can_give(reward: &Reward, item: &Id, catalog: &Catalog) -> bool {
    match &reward.target {
        Target::Item(given) => given == item,
        Target::Table(table) => {
            let within = catalog.reached_from([(Kind::Table, table)]);
            let mut tables = within.into_iter().filter(|(kind, _)| *kind == Kind::Table);
            tables.any(|table| catalog.references(table).contains(&(Kind::Item, item)))
        }
        Target::Pick(_) | Target::Nothing => false,
    }
}
