//! Who uses each definition.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::model::catalog::{Catalog, Reference};
use crate::model::{Id, Kind};

pub struct Users<'c>(FxHashMap<Kind, FxHashMap<&'c Id, BTreeSet<Reference<'c>>>>);

impl<'c> Users<'c> {
    pub fn of(catalog: &'c Catalog) -> Self {
        let mut users = FxHashMap::<_, FxHashMap<_, BTreeSet<_>>>::default();
        for user in catalog.all() {
            for (kind, id) in catalog.references(user) {
                users.entry(kind).or_default().entry(id).or_default().insert(user);
            }
        }
        for (id, patch) in &catalog.patches {
            for table in &patch.tables {
                users.entry(Kind::Table).or_default().entry(table).or_default().insert((Kind::Patch, id));
            }
        }
        Self(users)
    }

    /// Those that name it themselves, ordered by kind and id.
    pub fn naming(&self, kind: Kind, id: &Id) -> Vec<Reference<'c>> {
        let users = self.0.get(&kind).and_then(|of_kind| of_kind.get(id));
        users.into_iter().flatten().copied().collect()
    }

    /// Whether players only get to it through other tables or a cap, as far as the content says.
    pub fn is_shared(&self, table: &Id) -> bool {
        let users = self.naming(Kind::Table, table);
        let is_used_by = |kinds: [Kind; 2]| users.iter().any(|(kind, _)| kinds.contains(kind));
        is_used_by([Kind::Table, Kind::Pity]) && !is_used_by([Kind::Scenario, Kind::Goal])
    }
}
