//! The values of the parameters at which a table, scenario or goal is looked at.
//!
//! They are every flag and choice that it reads, and for a number its ends, its default and both sides of each
//! threshold. Where no formula reads a number, all values between two thresholds are one case.
//! A table has one more for each of its parts that gives nothing in any of those.

mod excerpt;
mod grid;
mod peak;
mod reach;
mod reads;
pub mod variation;

use std::collections::BTreeSet;

pub use self::excerpt::excerpt;
use self::grid::Grid;
pub use self::grid::{Group, name_case};
pub use self::reach::{Reached, reached_parts, values_where};
pub use self::reads::{Reads, nested_in};
use crate::model::catalog::{ById, Catalog, Given, Param, Reference, Table};
use crate::model::{Id, Kind};

/// Past this many combinations, parameters are varied one at a time.
pub const MOST_COMBINATIONS: usize = 256;
/// This many definitions in a row share the work on their cases, and all their figures are held at once.
pub const NEIGHBOURS: usize = 8;

#[derive(Default)]
pub struct Cases {
    /// Empty if no parameter is read. A parameter that one leaves out has the catalog's value.
    pub givens: Vec<Given>,
    /// Whether every combination is there.
    pub is_complete: bool,
    /// Their cells, one grid after the other, are `givens`.
    grids: Vec<Grid>,
}

impl Cases {
    pub fn of(catalog: &Catalog, definition: Reference<'_>) -> Self {
        Self::up_to(MOST_COMBINATIONS, catalog, definition)
    }

    pub fn up_to(most_combinations: usize, catalog: &Catalog, definition: Reference<'_>) -> Self {
        let reads = Reads::of(catalog, definition);
        let mut cases = Self::over(&reads, &catalog.params, &catalog.values, most_combinations);
        if !cases.is_complete {
            cases.meet_every_when(catalog, &reads);
        }
        if let (Kind::Table, table) = definition
            && let Some(template) = catalog.tables.get(table).and_then(|table| table.template.as_ref())
        {
            cases.let_every_part_give(catalog, template);
        }
        cases
    }

    /// `usual` has the value that each parameter keeps while another is varied.
    pub fn over(reads: &Reads<'_>, params: &ById<Param>, usual: &Given, most_combinations: usize) -> Self {
        let whole = Grid::new(reads, params, usual);
        let mut cases = Self { is_complete: whole.combinations() <= most_combinations, ..Self::default() };
        if !cases.is_complete {
            whole.one_at_a_time().for_each(|line| cases.add_grid(line, usual));
        } else if !reads.splits.is_empty() {
            cases.add_grid(whole, usual);
        }
        cases
    }

    fn add_grid(&mut self, grid: Grid, usual: &Given) {
        self.givens.extend(grid.cells(usual));
        self.grids.push(grid);
    }

    /// Adds one case, unless another already stands for it.
    pub fn add(&mut self, given: &Given, params: &ById<Param>, usual: &Given) {
        let values = given.over(usual);
        if !self.grids.iter().any(|grid| grid.covers(&values, usual)) {
            self.add_grid(Grid::point(given, params), usual);
        }
    }

    fn meet_every_when(&mut self, catalog: &Catalog, reads: &Reads<'_>) {
        for (table, fixed) in &reads.rolled {
            for when in reach::conditions_within(catalog, table) {
                let holds = |given: &Given| when.holds(&fixed.over(&given.over(&catalog.values)));
                if !self.givens.iter().any(holds)
                    && let Some(given) = values_where(&when, &catalog.params, fixed)
                {
                    let open = given.iter().filter(|(param, _)| fixed.get(param).is_none());
                    self.add(
                        &open.map(|(param, value)| (param.clone(), value)).collect(),
                        &catalog.params,
                        &catalog.values,
                    );
                }
            }
        }
    }

    /// A chance may be 0 in every case so far, as one that rises and falls again between a number's ends is.
    fn let_every_part_give(&mut self, catalog: &Catalog, template: &Table) {
        for reached in reached_parts(template).iter().filter(|reached| !reached.factors.is_empty()) {
            if !self.givens.iter().any(|given| reached.gives_at(&given.over(&catalog.values)))
                && let Some(peak) = reached.peak(&catalog.params)
            {
                self.add(&peak, &catalog.params, &catalog.values);
            }
        }
    }

    /// Those that are read.
    pub fn params(&self) -> BTreeSet<&Id> {
        self.grids.iter().flat_map(Grid::params).collect()
    }

    /// The cases in named groups. `are_alike` compares two positions among `givens`.
    pub fn groups(&self, params: &ById<Param>, are_alike: impl Fn(usize, usize) -> bool) -> Vec<Group> {
        let mut groups = Vec::new();
        let mut first = 0;
        for grid in &self.grids {
            groups.extend(grid.groups(first, params, &are_alike));
            first += grid.size();
        }
        groups
    }
}
