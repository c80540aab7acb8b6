//! A page for each kind, on which its definitions can be compared.

use super::best_sources::BestSources;
use crate::analyze::Figures;
use crate::model::Kind;
use crate::model::catalog::Catalog;
use crate::report::page::{Cell, Column, Page, row};
use crate::report::preview::chance;
use crate::report::style::{Style, UNKNOWN, whole};

const STYLE: Style = Style::Full;

pub fn plural(kind: Kind) -> &'static str {
    match kind {
        Kind::Pity => "pity rules",
        Kind::Damage => "damage models",
        Kind::Param => "parameters",
        _ => kind.section(),
    }
}

/// `None` if the content has none of the kind.
pub fn page(kind: Kind, catalog: &Catalog, figures: &Figures, best_sources: &BestSources) -> Option<Page> {
    let ids = catalog.ids(kind);
    if ids.is_empty() {
        return None;
    }
    let mut page = Page::default();
    page.title(format!("All {}", plural(kind)));
    match kind {
        Kind::Table => {
            page.grid(columns("table", ["no item", "worth", "mean gold", "mean XP"]), tables(figures))
        }
        Kind::Item => add_items(&mut page, catalog, best_sources),
        Kind::Pity => page.grid(pity_columns(), pity_rules(figures)),
        Kind::Goal => page.grid(goal_columns(), goals(catalog, figures)),
        _ => page.grid([Column::text(kind.noun())], ids.into_iter().map(|id| row![Cell::linked(kind, id)])),
    }
    Some(page)
}

/// A column of names, then columns of figures.
pub fn columns<const N: usize>(name: &str, figures: [&str; N]) -> Vec<Column> {
    [Column::text(name)].into_iter().chain(figures.map(Column::number)).collect()
}

fn tables(figures: &Figures) -> impl Iterator<Item = Vec<Cell>> {
    figures.tables.iter().map(|(id, table)| {
        row![
            Cell::linked(Kind::Table, id),
            chance(table.empty_pct, STYLE),
            STYLE.optional(table.expected_value),
            STYLE.number(table.gold.mean),
            STYLE.number(table.xp.mean),
        ]
    })
}

fn add_items(page: &mut Page, catalog: &Catalog, best_sources: &BestSources) {
    let rows = catalog.items.iter().map(|(id, item)| {
        let best = best_sources.of(id);
        row![
            Cell::linked(Kind::Item, id),
            best.map_or(UNKNOWN.into(), |best| Cell::linked(Kind::Table, &best.table)),
            chance(best.map(|best| best.chance_pct), STYLE),
            STYLE.optional(item.value),
        ]
    });
    let columns = [
        Column::text("item"),
        Column::text("best source"),
        Column::number("chance"),
        Column::number("value in gold"),
    ];
    page.grid(columns, rows);
}

pub fn pity_columns() -> Vec<Column> {
    columns("pity rule", ["base", "effective rate", "attempts for half", "99 %", "ceiling"])
}

pub fn pity_rules(figures: &Figures) -> impl Iterator<Item = Vec<Cell>> {
    figures.pity.iter().map(|(id, rule)| {
        row![
            Cell::linked(Kind::Pity, id),
            STYLE.pct(rule.base_pct),
            STYLE.pct(rule.effective_pct),
            whole(rule.attempts.p50),
            whole(rule.attempts.p99),
            whole(rule.attempts.max_attempts),
        ]
    })
}

pub fn goal_columns() -> Vec<Column> {
    let mut columns = columns("goal", ["tries for half", "90 %", "99 %", "ceiling"]);
    columns.insert(1, Column::text("by repeating"));
    columns
}

pub fn goals(catalog: &Catalog, figures: &Figures) -> impl Iterator<Item = Vec<Cell>> {
    figures.goals.iter().map(|(id, goal)| {
        let (kind, activity) = catalog.goals[id].activity.reference();
        row![
            Cell::linked(Kind::Goal, id),
            Cell::linked(kind, activity),
            whole(goal.p50),
            whole(goal.p90),
            whole(goal.p99),
            whole(goal.max),
        ]
    })
}
