//! How often a roll gets to each shared table that its page leads to.

use rustc_hash::FxHashMap;

use super::layout::Layout;
use crate::analyze::Analyzer;
use crate::analyze::figures::table::DropFigures;
use crate::analyze::nesting::Nesting;
use crate::model::{Id, Kind};
use crate::report::page::{Cell, Page, row};
use crate::report::preview::chances::{columns_with_odds, row_with_odds};
use crate::report::style::Style;

struct Reach<'c> {
    user: &'c Id,
    shared: &'c Id,
    /// With each roll of the shared table as one drop.
    figures: DropFigures,
}

#[derive(Default)]
pub struct Reaches<'c> {
    all: Vec<Reach<'c>>,
    /// Positions in `all`.
    by_user: FxHashMap<&'c Id, Vec<usize>>,
    /// Positions in `all`, the likeliest first.
    by_shared: FxHashMap<&'c Id, Vec<usize>>,
}

impl<'c> Reaches<'c> {
    /// From the tables that `wanted` accepts.
    pub fn of(analyzer: &'c Analyzer<'c>, layout: &Layout<'c>, wanted: impl Fn(&Id) -> bool) -> Self {
        let mut nestings = Vec::new();
        for outer in analyzer.catalog.tables.keys().filter(|id| wanted(id)) {
            nestings.extend(layout.listing(outer).shared.iter().map(|&inner| Nesting { outer, inner }));
        }
        let measured = analyzer.nested_rolls(&nestings).into_iter();
        let all =
            measured.map(|(nesting, figures)| Reach { user: nesting.outer, shared: nesting.inner, figures });
        let mut reaches = Self { all: all.collect(), ..Self::default() };
        for (position, reach) in reaches.all.iter().enumerate() {
            reaches.by_user.entry(reach.user).or_default().push(position);
            reaches.by_shared.entry(reach.shared).or_default().push(position);
        }
        for positions in reaches.by_shared.values_mut() {
            positions.sort_by(|&one, &other| {
                reaches.all[one].figures.likeliest_first(&reaches.all[other].figures)
            });
        }
        reaches
    }

    pub fn add_to(&self, page: &mut Page, table: &Id, style: Style) {
        if let Some(positions) = self.by_user.get(table) {
            page.heading("Shared tables");
            page.text("A roll can also give what these give. Their items are on their own pages.");
            let rows = positions.iter().map(|&at| &self.all[at]).map(|reach| reach.row(reach.shared, style));
            page.grid(columns_with_odds(&["table"], &["mean rolls"]), rows);
        }
        if let Some(positions) = self.by_shared.get(table) {
            page.heading("Tables that roll it");
            let rows = positions.iter().map(|&at| &self.all[at]).map(|reach| reach.row(reach.user, style));
            page.grid(columns_with_odds(&["rolled by"], &["mean rolls"]), rows);
        }
    }
}

impl Reach<'_> {
    fn row(&self, table: &Id, style: Style) -> Vec<Cell> {
        let name = row![Cell::linked(Kind::Table, table)];
        row_with_odds(name, self.figures.chance_pct, self.figures.expected_count, style)
    }
}
