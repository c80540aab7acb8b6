//! Tables from the last compilation that need not be resolved again.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::model::Id;
use crate::model::authored::{self, Written};
use crate::model::catalog::{Refers, Table};
use crate::resolve::resolver::Resolver;

/// Only tables that follow from their own text, given that the items and tables they name exist.
#[derive(Default)]
pub struct ReusableTables(FxHashMap<Id, Reusable>);

pub struct Reusable {
    written: Arc<authored::Table>,
    table: Table,
}

impl FromIterator<(Id, Reusable)> for ReusableTables {
    fn from_iter<I: IntoIterator<Item = (Id, Reusable)>>(tables: I) -> Self {
        Self(tables.into_iter().collect())
    }
}

impl Resolver<'_> {
    /// For a table with no parent and no patch. `resolve` is called unless the earlier result still holds.
    pub(super) fn reused(
        &mut self,
        written: &Written<authored::Table>,
        earlier: &ReusableTables,
        resolve: impl FnOnce(&mut Self) -> Table,
    ) -> Table {
        let unchanged =
            earlier.0.get(&written.id).filter(|earlier| Arc::ptr_eq(&earlier.written, &written.body));
        let table = match unchanged.filter(|earlier| self.still_finds_its_names(&earlier.table)) {
            Some(earlier) => earlier.table.clone(),
            None => resolve(self),
        };
        if self.is_self_contained() {
            let reusable = Reusable { written: written.body.clone(), table: table.clone() };
            self.notes.reusable.push((written.id.clone(), reusable));
        }
        table
    }

    fn still_finds_its_names(&mut self, table: &Table) -> bool {
        let mut finds_all = true;
        table.each_reference(&mut |(kind, id)| finds_all &= self.accepts(kind, id));
        finds_all
    }
}
