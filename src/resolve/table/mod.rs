//! An expanded table to a resolved one.

mod count;
mod entry;
mod pick;
mod reuse;
mod site;
mod weights;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

pub use self::reuse::{Measured, Reusable, ReusableTables};
use self::site::Site;
pub use self::site::{Patching, WorkedChance};
pub use self::weights::weighted_chances;
use super::item::unless_empty;
use super::resolver::Resolver;
use super::varying::Reach;
use crate::diagnostic::{Part, RuleId};
use crate::expand::{self, Author, BrokenLineage, Form};
use crate::model::authored::{self, Count, Varying, Written};
use crate::model::catalog::{Band, Entry, Number, Table, VaryingPay};
use crate::model::{Id, Kind};
use crate::runtime::limits::MAX_DEPTH;

/// Inherited and added entries, each resolved once for all the tables that have the same patches.
#[derive(Default)]
pub struct SharedEntries(Mutex<FxHashMap<SharedKey, Arc<OnceLock<SharedEntry>>>>);

#[derive(PartialEq, Eq, Hash)]
struct SharedKey {
    author: (Kind, Id),
    position: Option<usize>,
    patches: Vec<usize>,
}

struct SharedEntry {
    entry: Entry,
    failed: bool,
}

impl<'d> Resolver<'d> {
    pub(super) fn table(
        &mut self,
        written: &'d Written<authored::Table>,
        patching: &Patching<'d>,
        shared: &SharedEntries,
        earlier: &ReusableTables,
    ) -> Table {
        let resolve = |resolver: &mut Self| resolver.expanded_table(written, patching, shared);
        let stands_alone =
            written.body.extends.is_none() && patching.expander.patches_of(&[written]).is_empty();
        if stands_alone { self.reused(written, earlier, resolve) } else { resolve(self) }
    }

    fn expanded_table(
        &mut self,
        written: &'d Written<authored::Table>,
        patching: &Patching<'d>,
        shared: &SharedEntries,
    ) -> Table {
        self.check_version(written);
        let expanded = patching.expander.expand(self.lineage(written, patching));
        self.failed |= expanded.lineage.iter().any(|table| !table.whole || table.body.is_mixed());
        self.failed |= expanded.patches.iter().any(|&patch| patching.rules[patch].is_broken);

        let site = Site::new(patching, &expanded.patches);
        let resolve_entry = |entry: &expand::Entry<'_>| match entry.author {
            Author::Own(_) => self.expanded_entry(entry, &site),
            Author::Ancestor(table) => self.shared_entry((Kind::Table, &table.id), entry, &site, shared),
            Author::Patch { written, .. } => {
                self.shared_entry((Kind::Patch, &written.id), entry, &site, shared)
            }
        };
        let entries = expanded.entries.iter().map(resolve_entry).collect();
        let pay = self.pay(&expanded.lineage);
        let varies =
            [&pay.gold_min, &pay.gold_max, &pay.xp_base].iter().any(|number| number.lookup().is_some());
        let template = Table {
            name: unless_empty(written.body.name.as_ref()),
            gold: Band::between(pay.gold_min.largest(), pay.gold_max.largest()),
            xp_base: pay.xp_base.largest() as u32,
            varying_pay: varies.then(|| Box::new(pay)),
            entries,
            template: None,
            meta: written.body.common.notes.meta.clone(),
        };
        template.into_shipped(&self.scope.defaults)
    }

    fn check_version(&mut self, written: &Written<authored::Table>) {
        if written.body.chance_pct.is_some() && !written.body.is_legacy() {
            let message = "only a weighted table has a chance of its own";
            let help = "put `chance_pct` on each entry, or on an entry that rolls this table";
            self.fail(RuleId::Schema, written.place.child("chance_pct").part(Part::Key), message, help);
        }
    }

    /// After a mistake, the table alone.
    fn lineage(
        &mut self,
        written: &'d Written<authored::Table>,
        patching: &Patching<'d>,
    ) -> Vec<&'d Written<authored::Table>> {
        let at = written.at();
        if let Some(parent) = &written.body.extends {
            self.reference(Kind::Table, parent, &at.key("extends"));
        }
        match patching.expander.lineage(written) {
            Ok(lineage) => return lineage,
            // Only one table of a loop tells of it.
            Err(BrokenLineage::Loop(tables))
                if tables.iter().map(|table| &table.id).min() == Some(&written.id) =>
            {
                let names: Vec<_> =
                    tables.iter().chain(&tables[..1]).map(|table| table.id.quoted()).collect();
                let message = format!("table {} extends itself: {}", written.id.quoted(), names.join(" → "));
                self.fail(RuleId::Cycle, at.value_of("extends"), message, "delete one of these `extends`");
            }
            Err(BrokenLineage::TooLong) => {
                let message =
                    format!("table {} has over the limit of {MAX_DEPTH} ancestors", written.id.quoted());
                self.fail(RuleId::Limit, at.value_of("extends"), message, "merge some of them");
            }
            Err(BrokenLineage::Loop(_) | BrokenLineage::Missing) => self.failed = true,
        }
        vec![written]
    }

    fn expanded_entry(&mut self, entry: &expand::Entry<'_>, site: &Site<'_>) -> Entry {
        let added_when = match entry.author {
            Author::Patch { position, .. } => site.patching.rules[position].when.as_deref(),
            Author::Own(_) | Author::Ancestor(_) => None,
        };
        entry.at(|at| match entry.form {
            Form::Written(written) if matches!(entry.author, Author::Patch { .. }) => {
                self.unweighted_entry(written, entry.origin(), added_when, site, at)
            }
            Form::Written(written) => self.entry(written, entry.origin(), added_when, site, at),
            Form::Wheel(weighted) => Entry { origin: entry.origin(), ..self.wheel(weighted, site, at) },
        })
    }

    /// Whichever table comes first makes the entry's findings.
    fn shared_entry(
        &mut self,
        (kind, id): (Kind, &Id),
        entry: &expand::Entry<'_>,
        site: &Site<'_>,
        shared: &SharedEntries,
    ) -> Entry {
        let key = SharedKey {
            author: (kind, id.clone()),
            position: entry.position,
            patches: site.patches.to_vec(),
        };
        let cell = shared.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        let had_failed = std::mem::take(&mut self.failed);
        let resolved =
            cell.get_or_init(|| SharedEntry { entry: self.expanded_entry(entry, site), failed: self.failed });
        self.failed = had_failed || resolved.failed;
        resolved.entry.clone()
    }

    /// Each of the three comes from the nearest table that sets it.
    fn pay(&mut self, lineage: &[&Written<authored::Table>]) -> VaryingPay {
        let mut nearest = |key: &str, field: fn(&authored::Table) -> Option<&Varying<Count>>| {
            let found = lineage.iter().find_map(|table| Some((table, field(&table.body)?)));
            found.map_or(Number::Fixed(0), |(table, amount)| {
                self.amount(amount, &Reach::default(), &table.at().key(key))
            })
        };
        let pay = VaryingPay {
            gold_min: nearest("gold_min", |table| table.gold_min.as_ref()),
            gold_max: nearest("gold_max", |table| table.gold_max.as_ref()),
            xp_base: nearest("xp_base", |table| table.xp_base.as_ref()),
        };
        let own = lineage[0];
        let ends = [("gold_min", &own.body.gold_min), ("gold_max", &own.body.gold_max)];
        // A band that is all inherited has been checked where it was written.
        let lacks_its_parent = own.body.extends.is_some() && lineage.len() == 1;
        if !lacks_its_parent && ends.iter().any(|(_, end)| end.is_some()) {
            let is_set = |field: fn(&authored::Table) -> bool| lineage.iter().any(|table| field(&table.body));
            let band = count::WrittenBand {
                keys: ["gold_min", "gold_max"],
                ends: [&pay.gold_min, &pay.gold_max],
                is_set: [is_set(|table| table.gold_min.is_some()), is_set(|table| table.gold_max.is_some())],
                blames_max: own.body.gold_min.is_none(),
                is_worked_out: lineage
                    .iter()
                    .flat_map(|table| [&table.body.gold_min, &table.body.gold_max])
                    .any(|end| count::is_worked_out(end.as_ref())),
            };
            self.check_band(&band, &Reach::default(), &own.at());
        }
        pay
    }
}
