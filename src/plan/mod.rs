//! What a roll of a table does, as one small tree. [`lower`] is the only code that reads an entry's
//! keys for their meaning; figures, waits, routes, limits and published odds all read the plan.

mod counter;
pub mod dice;
mod fold;
pub mod lower;
mod node;

use std::sync::OnceLock;

pub use self::counter::{BoostedRamp, Counter, Counts, Touch};
pub use self::fold::Fold;
pub use self::node::{Attempt, Chance, Node, Pick, Unique, With};
use crate::model::Id;
use crate::model::catalog::Catalog;
pub use crate::probability::event::Effect;

/// The plans of a catalog's tables. Each is lowered when it is first asked for.
pub struct Plans<'c> {
    catalog: &'c Catalog,
    tables: Vec<OnceLock<Node>>,
}

impl<'c> Plans<'c> {
    pub fn new(catalog: &'c Catalog) -> Self {
        let tables = catalog.tables.keys().map(|_| OnceLock::new()).collect();
        Self { catalog, tables }
    }

    /// Where the table stands among the catalog's.
    pub fn position(&self, table: &Id) -> usize {
        self.catalog.tables.get_index_of(table).expect("the catalog holds every table that is named")
    }

    pub fn table(&self, id: &Id) -> &Node {
        let position = self.position(id);
        self.tables[position].get_or_init(|| lower::table(self.catalog, &self.catalog.tables[position]))
    }
}
