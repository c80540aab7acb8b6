//! The whole preview at a size that grows with the content. Where thousands of tables nest one large
//! one, their pages lead to it and do not each repeat its items.

mod layout;
mod reaches;
mod sources;

use rustc_hash::{FxHashMap, FxHashSet};

use self::layout::Layout;
use self::reaches::Reaches;
use self::sources::{Source, UnlistedSources};
use super::page::{Cell, Page, row};
use super::preview::Preview;
use super::preview::chances::{columns_with_odds, row_with_odds};
use super::style::{Style, whole};
use crate::analyze::batches::in_batches;
use crate::analyze::figures::table::TableFigures;
use crate::analyze::{Analyzer, Figures};
use crate::diagnostic::words::counted;
use crate::model::catalog::Reference;
use crate::model::{Id, Kind};

pub struct Digest<'c> {
    analyzer: &'c Analyzer<'c>,
    layout: Layout<'c>,
    /// A table's items are only those that its page lists. Their figures count every way that they come.
    figures: Figures,
    /// By item.
    unlisted_sources: FxHashMap<Id, UnlistedSources<'c>>,
}

impl<'c> Digest<'c> {
    /// `visit` sees each table's figures whole, before the items of shared tables are taken out.
    pub fn new(analyzer: &'c Analyzer<'c>, visit: impl FnMut(&Id, &TableFigures)) -> Self {
        Self::of_wanted(analyzer, |_, _| true, visit)
    }

    /// With the figures of only these definitions. An item's page needs every table that can drop it.
    pub fn of_some(analyzer: &'c Analyzer<'c>, wanted: &FxHashSet<Reference<'_>>) -> Self {
        Self::of_wanted(analyzer, |kind, id| wanted.contains(&(kind, id)), |_, _| ())
    }

    fn of_wanted(
        analyzer: &'c Analyzer<'c>,
        wanted: impl Fn(Kind, &Id) -> bool + Sync,
        mut visit: impl FnMut(&Id, &TableFigures),
    ) -> Self {
        let mut digest = Self {
            analyzer,
            layout: Layout::of(analyzer.catalog),
            figures: analyzer.figures(|kind, id| kind != Kind::Table && wanted(kind, id)),
            unlisted_sources: FxHashMap::default(),
        };
        let tables = analyzer.catalog.tables.keys().filter(|id| wanted(Kind::Table, id));
        for (id, figures) in in_batches(tables, |id| (id, analyzer.table(id))) {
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
        let reaches = Reaches::of(self.analyzer, &self.layout, |_| true);
        self.preview(style).map_pages(|kind, id, mut page| {
            match kind {
                Kind::Table => reaches.add_to(&mut page, id, style),
                Kind::Item => self.add_unlisted_sources(&mut page, id, style),
                _ => {}
            }
            render(kind, id, page)
        })
    }

    /// One of those pages.
    pub fn page(&self, kind: Kind, id: &Id, style: Style) -> Option<Page> {
        let mut page = self.preview(style).page(kind, id)?;
        let is_on_page = |table: &Id| table == id || self.layout.listing(table).shared.contains(id);
        match kind {
            Kind::Table => Reaches::of(self.analyzer, &self.layout, is_on_page).add_to(&mut page, id, style),
            Kind::Item => self.add_unlisted_sources(&mut page, id, style),
            _ => {}
        }
        Some(page)
    }

    fn preview(&self, style: Style) -> Preview<'_> {
        Preview::new(self.analyzer, &self.figures, style).among_tables(self.analyzer.catalog.tables.len())
    }

    fn add_unlisted_sources(&self, page: &mut Page, item: &Id, style: Style) {
        let Some(sources) = self.unlisted_sources.get(item) else { return };
        let rows = sources.best.iter().map(|Source { table, drop }| {
            let names = row![Cell::linked(Kind::Table, table), self.way_to(item, table)];
            let mut cells = row_with_odds(names, drop.chance_pct, drop.expected_count, style);
            cells.extend(row![whole(drop.rolls_p50), whole(drop.rolls_p99)]);
            cells
        });
        page.heading("Through shared tables");
        page.grid(columns_with_odds(&["drops from", "through"], &["mean", "rolls for half", "99 %"]), rows);
        if sources.left_out > 0 {
            page.note(format!(
                "And {}, no likelier than these. A shared table's page lists all that roll it.",
                counted(sources.left_out, "more table")
            ));
        }
    }

    /// The shared tables on a table's page that lead to the item.
    fn way_to(&self, item: &Id, table: &Id) -> Cell {
        let shared = self.layout.listing(table).shared.iter();
        let mut ways = shared.filter(|shared| self.layout.leads_to(shared, item));
        let mut cell = ways.next().map(|first| Cell::linked(Kind::Table, first)).unwrap_or_default();
        if let others @ 1.. = ways.count() {
            cell.text += &format!(" and {}", counted(others, "other"));
        }
        cell
    }
}

#[cfg(test)]
mod tests;
