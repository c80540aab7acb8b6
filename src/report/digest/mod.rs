//! The whole preview at a size that grows with the content. Where thousands of tables nest one large
//! one, their pages lead to it and do not each repeat its items.

mod layout;
mod sources;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::layout::Layout;
use self::sources::{BestSources, Source};
use super::page::{Cell, Column, Page, row};
use super::preview::{Preview, chance};
use super::style::{Style, UNKNOWN, one_in, whole};
use crate::analyze::figures::table::{DropFigures, TableFigures};
use crate::analyze::{Analyzer, Figures, groups};
use crate::diagnostic::words::counted;
use crate::model::catalog::ById;
use crate::model::{Id, Kind};

pub struct Digest<'c> {
    analyzer: &'c Analyzer<'c>,
    layout: Layout<'c>,
    /// A table's items are only those that its page lists. Their figures count every way that they come.
    figures: Figures,
    /// By item.
    unlisted_sources: FxHashMap<Id, BestSources<'c>>,
    /// For each table, how often a roll gets to each shared table on its page.
    reaches: ById<ById<DropFigures>>,
}

impl<'c> Digest<'c> {
    /// `visit` sees each table's figures whole, before the items of shared tables are taken out.
    pub fn new(analyzer: &'c Analyzer<'c>, mut visit: impl FnMut(&Id, &TableFigures)) -> Self {
        let layout = Layout::of(analyzer.catalog);
        let mut digest = Self {
            analyzer,
            figures: analyzer.figures(|kind, _| kind != Kind::Table),
            unlisted_sources: FxHashMap::default(),
            reaches: reaches(analyzer, &layout),
            layout,
        };
        for (id, figures) in analyzer.each_table() {
            visit(id, &figures);
            digest.add_table(id, figures);
        }
        digest
    }

    pub fn figures(&self) -> &Figures {
        &self.figures
    }

    fn add_table(&mut self, table: &'c Id, mut figures: TableFigures) {
        let listed = &self.layout.listing(table).items;
        for (item, drop) in std::mem::take(&mut figures.items) {
            if listed.contains(&item) {
                figures.items.insert(item, drop);
            } else if drop.max_count > 0 {
                self.unlisted_sources.entry(item).or_default().offer(Source { table, drop });
            }
        }
        self.figures.tables.insert(table.clone(), figures);
    }

    /// Each page that there is, turned into something else on all cores.
    pub fn map_pages<T: Send>(&self, style: Style, render: impl Fn(Kind, &Id, Page) -> T + Sync) -> Vec<T> {
        let users = self.users();
        Preview::new(self.analyzer, &self.figures, style).map_pages(|kind, id, mut page| {
            match kind {
                Kind::Table => {
                    self.add_shared_tables(&mut page, id, style);
                    add_users(&mut page, users.get(id).map_or(&[], Vec::as_slice), style);
                }
                Kind::Item => self.add_unlisted_sources(&mut page, id, style),
                _ => {}
            }
            render(kind, id, page)
        })
    }

    /// For each shared table, those whose pages lead to it, the likeliest first.
    fn users(&self) -> FxHashMap<&Id, Vec<(&Id, &DropFigures)>> {
        let mut users = FxHashMap::<_, Vec<_>>::default();
        for (user, reaches) in &self.reaches {
            for (shared, reach) in reaches {
                users.entry(shared).or_default().push((user, reach));
            }
        }
        for tables in users.values_mut() {
            tables.sort_by(|(_, a), (_, b)| a.likeliest_first(b));
        }
        users
    }

    fn add_shared_tables(&self, page: &mut Page, table: &Id, style: Style) {
        let Some(reaches) = self.reaches.get(table) else { return };
        page.heading("Shared tables");
        page.text("A roll can also give what these give. Their items are on their own pages.");
        add_reaches(page, "table", reaches, style);
    }

    fn add_unlisted_sources(&self, page: &mut Page, item: &Id, style: Style) {
        let Some(sources) = self.unlisted_sources.get(item) else { return };
        let mut rows = Vec::new();
        for Source { table, drop } in &sources.best {
            let shared = self.layout.listing(table).shared.iter();
            let mut ways = shared.filter(|shared| self.layout.leads_to(shared, item));
            let mut through = ways.next().map(|first| Cell::linked(Kind::Table, first)).unwrap_or_default();
            if let others @ 1.. = ways.count() {
                through.text += &format!(" and {}", counted(others, "other"));
            }
            let mut cells = row![Cell::linked(Kind::Table, table), through];
            cells.extend(rate_cells(drop, style));
            cells.extend(row![whole(drop.rolls_p50), whole(drop.rolls_p99)]);
            rows.push(cells);
        }
        page.heading("Through shared tables");
        let columns = [
            Column::text("drops from"),
            Column::text("through"),
            Column::number("chance"),
            Column::text("odds"),
            Column::number("mean"),
            Column::number("rolls for half"),
            Column::number("99 %"),
        ];
        page.grid(columns, rows);
        if sources.left_out > 0 {
            page.note(format!(
                "And {}, no likelier than these. A shared table's page lists all that roll it.",
                counted(sources.left_out, "more table")
            ));
        }
    }
}

fn reaches(analyzer: &Analyzer<'_>, layout: &Layout<'_>) -> ById<ById<DropFigures>> {
    let shared_tables = layout.shared_tables();
    if shared_tables.is_empty() {
        return ById::default();
    }
    let marked = groups::tables_as_items(analyzer.catalog, shared_tables);
    let marked_analyzer = Analyzer::new(&marked, analyzer.conditions.clone()).without_waits();
    let users = marked.tables.par_keys().filter(|table| !layout.listing(table).shared.is_empty());
    let reaches = users.map(|table| {
        let listed = &layout.listing(table).shared;
        let reached = marked_analyzer.table(table).items.into_iter();
        (table.clone(), reached.filter(|(shared, _)| listed.contains(shared)).collect())
    });
    reaches.collect()
}

fn add_users(page: &mut Page, users: &[(&Id, &DropFigures)], style: Style) {
    if !users.is_empty() {
        page.heading("Tables that roll it");
        add_reaches(page, "rolled by", users.iter().copied(), style);
    }
}

fn add_reaches<'r>(
    page: &mut Page,
    header: &str,
    reaches: impl IntoIterator<Item = (&'r Id, &'r DropFigures)>,
    style: Style,
) {
    let rows = reaches.into_iter().map(|(table, reach)| {
        let mut cells = row![Cell::linked(Kind::Table, table)];
        cells.extend(rate_cells(reach, style));
        cells
    });
    let columns =
        [Column::text(header), Column::number("chance"), Column::text("odds"), Column::number("mean rolls")];
    page.grid(columns, rows);
}

/// The chance, the odds and the mean.
fn rate_cells(drop: &DropFigures, style: Style) -> Vec<Cell> {
    let odds = drop.chance_pct.map_or(UNKNOWN.to_owned(), one_in);
    row![chance(drop.chance_pct, style), odds, style.optional(drop.expected_count)]
}
