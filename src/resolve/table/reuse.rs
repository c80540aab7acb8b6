//! Tables from the last compilation that need not be resolved again.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::model::authored::{self, Written};
use crate::model::catalog::{Catalog, Reference, Refers, Table};
use crate::model::{Id, Kind};
use crate::resolve::resolver::Resolver;
use crate::runtime::limits::Workload;

/// Only tables that follow from their own text, given that the items and tables they name exist.
#[derive(Default)]
pub struct ReusableTables(FxHashMap<Id, Reusable>);

pub struct Reusable {
    written: Arc<authored::Table>,
    table: Table,
    summary: Arc<Summary>,
}

/// What later passes ask of a table, so that they need not walk its entries after every edit.
pub struct Summary {
    items: Box<[Id]>,
    /// The tables and pity rules that it names.
    pub others: Box<[(Kind, Id)]>,
    pub measured: OnceLock<Measured>,
}

/// `work` holds for as long as the tables that it rolls do as much as `inner` says.
pub struct Measured {
    pub inner: Vec<Workload>,
    pub work: Workload,
}

impl Summary {
    fn of(table: &Table) -> Self {
        let mut items = Vec::new();
        let mut others = Vec::new();
        table.each_reference(&mut |(kind, id)| match kind {
            Kind::Item => items.push(id.clone()),
            _ => others.push((kind, id.clone())),
        });
        Self { items: items.into(), others: others.into(), measured: OnceLock::new() }
    }
}

impl ReusableTables {
    /// `None` for a table that is not reusable, such as the first of two with one id.
    pub fn summary(&self, id: &Id, table: &Table) -> Option<&Summary> {
        let reusable = self.0.get(id)?;
        Arc::ptr_eq(&reusable.table.entries, &table.entries).then_some(&reusable.summary)
    }

    /// All that a definition names, except items.
    pub fn each_dependency<'c>(
        &'c self,
        catalog: &'c Catalog,
        (kind, id): Reference<'_>,
        visit: &mut dyn FnMut(Reference<'c>),
    ) {
        let table = catalog.tables.get(id).filter(|_| kind == Kind::Table);
        if let Some(summary) = table.and_then(|table| self.summary(id, table)) {
            summary.others.iter().for_each(|(kind, id)| visit((*kind, id)));
        } else if let Some(definition) = catalog.get(kind, id) {
            definition.each_reference(&mut |reference| {
                if reference.0 != Kind::Item {
                    visit(reference);
                }
            });
        }
    }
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
        let reused = unchanged.filter(|earlier| self.still_finds_its_names(&earlier.summary));
        let table = reused.map_or_else(|| resolve(self), |earlier| earlier.table.clone());
        if self.is_self_contained() {
            let summary =
                reused.map_or_else(|| Arc::new(Summary::of(&table)), |earlier| earlier.summary.clone());
            let reusable = Reusable { written: written.body.clone(), table: table.clone(), summary };
            self.notes.reusable.push((written.id.clone(), reusable));
        }
        table
    }

    fn still_finds_its_names(&mut self, summary: &Summary) -> bool {
        summary.items.iter().all(|item| self.accepts(Kind::Item, item))
            && summary.others.iter().all(|(kind, id)| self.accepts(*kind, id))
    }
}
