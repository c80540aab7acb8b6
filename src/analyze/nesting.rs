//! How often a roll of a table gets to tables nested in it, by all routes together.
//!
//! In a stand-in catalog, a nested table drops itself as an item. Were all of them items at once, every
//! table would have figures for every table beneath it, so they are taken one height at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::figures::table::DropFigures;
use super::{Analyzer, groups};
use crate::model::catalog::{Catalog, Given};
use crate::model::{Id, Kind};

/// A table, and one that it rolls directly or through others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Nesting<'c> {
    pub outer: &'c Id,
    pub inner: &'c Id,
}

impl<'c> Analyzer<'c> {
    /// In order, with each roll of the inner table as one drop. The waits are left null.
    pub fn nested_rolls(&self, wanted: &[Nesting<'c>]) -> Vec<(Nesting<'c>, DropFigures)> {
        if wanted.is_empty() {
            return Vec::new();
        }
        let needed = reached_by(self.catalog, wanted);
        let mut heights = Heights { catalog: self.catalog, known: FxHashMap::default() };
        let mut layers = BTreeMap::<_, Layer<'_, '_>>::new();
        for &nesting in wanted {
            layers.entry(heights.of(nesting.inner)).or_default().nestings.push(nesting);
        }
        // A table that tries a pity counter bears on the others that try it, whatever it leads to.
        let behind_pity = needed.with_users(needed.pity.keys().map(|rule| (Kind::Pity, rule)).collect());
        for table in needed.tables.keys().filter(|&table| !behind_pity.contains(&(Kind::Table, table))) {
            if let Some((_, layer)) = layers.range_mut(heights.of(table)..).next() {
                layer.dead_ends.push(table);
            }
        }

        let mut stand_in = groups::items_as_groups(&needed, |_| None);
        let mut measured = Vec::new();
        for Layer { nestings, dead_ends } in layers.into_values() {
            for table in dead_ends {
                stand_in.tables[table].entries = Arc::default();
            }
            measured.extend(self.rolls_in(&stand_in, &nestings));
        }
        measured.sort_unstable_by_key(|(nesting, _)| *nesting);
        measured
    }

    fn rolls_in(&self, stand_in: &Catalog, wanted: &[Nesting<'c>]) -> Vec<(Nesting<'c>, DropFigures)> {
        let mut inner_by_outer = BTreeMap::<_, BTreeSet<_>>::new();
        for nesting in wanted {
            inner_by_outer.entry(nesting.outer).or_default().insert(nesting.inner);
        }
        let inner_tables: BTreeSet<_> = wanted.iter().map(|nesting| nesting.inner).collect();
        let marked = groups::tables_as_items(&reached_by(stand_in, wanted), inner_tables);
        let analyzer = self.over(&marked).without_waits();
        let measured = inner_by_outer.par_iter().flat_map_iter(|(&outer, inner_tables)| {
            let reached = analyzer.table(outer).items.into_iter();
            reached.filter_map(move |(inner, figures)| {
                Some((Nesting { outer, inner: inner_tables.get(&inner)? }, figures))
            })
        });
        measured.collect()
    }
}

fn reached_by(catalog: &Catalog, nestings: &[Nesting<'_>]) -> Catalog {
    let tables = nestings.iter().flat_map(|nesting| [nesting.outer, nesting.inner]);
    catalog.case(&Given::default(), tables.map(|table| (Kind::Table, table)))
}

/// The work for the inner tables of one height.
#[derive(Default)]
struct Layer<'c, 'n> {
    nestings: Vec<Nesting<'c>>,
    /// Tables too low to lead to those of this layer or a later one.
    dead_ends: Vec<&'n Id>,
}

/// A table's height is the length of the longest chain of tables beneath it.
struct Heights<'c> {
    catalog: &'c Catalog,
    known: FxHashMap<&'c Id, u32>,
}

impl<'c> Heights<'c> {
    fn of(&mut self, table: &'c Id) -> u32 {
        if let Some(&height) = self.known.get(table) {
            return height;
        }
        let references = self.catalog.references((Kind::Table, table));
        let nested = references.into_iter().filter(|(kind, _)| *kind == Kind::Table);
        let height = nested.map(|(_, inner)| 1 + self.of(inner)).max().unwrap_or(0);
        self.known.insert(table, height);
        height
    }
}
