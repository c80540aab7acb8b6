//! A scenario whose sources have values of their own for the parameters, as a plain one.
//!
//! Each source gets a copy of its tables under its own values. The pity rules are not copied, so all
//! sources still share the player's counters.

use std::sync::Arc;

use crate::analyze::Analyzer;
use crate::model::catalog::{Catalog, Entry, Given, Payment, Pick, Reward, Scenario, Table, Target};
use crate::model::{Id, Kind};

impl Analyzer<'_> {
    /// Calls `work` with a scenario that needs no `given`, and an analyzer that has its tables.
    pub(in crate::analyze) fn staged<T>(
        &self,
        scenario: &Scenario,
        work: impl FnOnce(&Analyzer<'_>, &Scenario) -> T,
    ) -> T {
        if scenario.given.is_empty() && scenario.sources.iter().all(|source| source.given.is_empty()) {
            return work(self, scenario);
        }
        let mut staged = scenario.clone();
        let mut catalog = self.catalog.case(&Given::default(), []);
        for source in &mut staged.sources {
            let Payment::Table { table } = &mut source.payment else { continue };
            let given = source.given.over(&scenario.given);
            let case = self.catalog.case(&given, [(Kind::Table, &*table)]);
            let naming = Naming { given: given.spell(&self.catalog.params) };
            naming.copy_tables(case, &mut catalog);
            *table = naming.name(table);
        }
        catalog.tables.sort_unstable_keys();
        let analyzer =
            Analyzer { gives_waits: self.gives_waits, ..Analyzer::new(&catalog, self.conditions.clone()) };
        work(&analyzer, &staged)
    }
}

/// Names the copies of tables after the values that they are under.
struct Naming {
    given: String,
}

impl Naming {
    fn name(&self, table: &Id) -> Id {
        if self.given.is_empty() { table.clone() } else { Id::verbatim(&format!("{table} ({})", self.given)) }
    }

    fn copy_tables(&self, case: Catalog, into: &mut Catalog) {
        for (id, mut table) in case.tables {
            Arc::make_mut(&mut table.entries).iter_mut().for_each(|entry| self.entry(entry));
            into.tables.insert(self.name(&id), Table { template: None, ..table });
        }
    }

    fn entry(&self, entry: &mut Entry) {
        self.reward(&mut entry.reward);
        entry.featured.iter_mut().for_each(|pick| self.pick(pick));
        entry.with.iter_mut().for_each(|attached| self.entry(attached));
        entry.otherwise.iter_mut().for_each(|next| self.entry(next));
    }

    fn pick(&self, pick: &mut Pick) {
        for option in &mut pick.options {
            self.reward(&mut option.reward);
            option.with.iter_mut().for_each(|attached| self.entry(attached));
        }
    }

    fn reward(&self, reward: &mut Reward) {
        match &mut reward.target {
            Target::Table(table) => *table = self.name(table),
            Target::Pick(pick) => self.pick(pick),
            Target::Nothing | Target::Item(_) => {}
        }
    }
}
