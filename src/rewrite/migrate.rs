//! Version 1 tables to version 2.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::apply::apply;
pub use super::godot::godot_advice;
use super::patched;
use super::refusal::Refusal;
use crate::diagnostic::{FileId, Finding, Place, RuleId, Source};
use crate::model::Id;
use crate::model::authored::{Entry, Table, Written};
use crate::model::catalog::{Catalog, Trigger};
use crate::parse::{Format, Reader};
use crate::pipeline::Compilation;
use crate::resolve::weighted_chances;
use crate::runtime::bonus::percent;
use crate::runtime::limits::CERTAIN;
use crate::tree::{Edit, Value};

pub struct Migrated {
    pub file: FileId,
    pub source: Source,
    pub tables: Vec<Id>,
}

/// Each of `files` that changes; or a finding for each that cannot be migrated.
pub fn migrate(
    compilation: &Compilation,
    files: &[FileId],
    exact: bool,
) -> Result<Vec<Migrated>, Vec<Finding>> {
    let mut legacy = FxHashMap::<_, Vec<_>>::default();
    for table in compilation.content.definitions.tables.iter().filter(|table| table.body.is_legacy()) {
        legacy.entry(table.place.file).or_default().push(table);
    }
    let patched = if exact { FxHashMap::default() } else { patched::refusals(compilation) };
    let migrate_file = |file: &FileId| {
        let tables = legacy.get(file).map_or(&[][..], Vec::as_slice);
        let migration = FileMigration::new(compilation.inputs.reader(*file), tables);
        if exact { migration.to_picks() } else { migration.to_chances(&compilation.catalog, &patched) }
    };
    let mut migrated = Vec::new();
    let mut failures = Vec::new();
    for result in files.par_iter().map(migrate_file).collect::<Vec<_>>() {
        match result {
            Ok(file) => migrated.extend(file),
            Err(findings) => failures.extend(findings),
        }
    }
    if failures.is_empty() { Ok(migrated) } else { Err(failures) }
}

/// `None` for a file with nothing to migrate.
type FileResult = Result<Option<Migrated>, Vec<Finding>>;

struct FileMigration<'m> {
    reader: Reader<'m>,
    tables: &'m [&'m Written<Table>],
    /// The file's values before any edit.
    root: Value,
}

impl<'m> FileMigration<'m> {
    fn new(reader: Reader<'m>, tables: &'m [&'m Written<Table>]) -> Self {
        let documents = reader.decode().map(|decoded| decoded.documents).unwrap_or_default();
        Self { reader, tables, root: Value::List(documents) }
    }

    fn to_chances(&self, catalog: &Catalog, patched: &FxHashMap<&Id, Finding>) -> FileResult {
        let mut edits = self.without_version_1_keys();
        let mut failures = Vec::new();
        for table in self.tables {
            match chance_edits(table, spin_chance(table, catalog)) {
                Ok(_) if let Some(refusal) = patched.get(&table.id) => failures.push(refusal.clone()),
                Ok(of_table) => edits.extend(of_table),
                Err(findings) => failures.extend(findings),
            }
        }
        if failures.is_empty() { self.finish(&[edits]) } else { Err(failures) }
    }

    fn to_picks(&self) -> FileResult {
        let mut edits = self.without_version_1_keys();
        // The entry that takes a table's own chance exists only once the others are wrapped in it.
        let mut afterwards = Vec::new();
        for table in self.tables.iter().filter(|table| !table.body.entries.is_empty()) {
            edits.extend(pick_edits(table));
            let chance = self.root.at(&table.place.child("chance_pct").pointer);
            if let Some(chance) = chance.filter(|_| table.body.chance_pct.is_some()) {
                let pick = table.at().nth("entries", 0).place().pointer;
                afterwards.push(Edit::set(pick, "chance_pct", chance.clone()));
            }
        }
        self.finish(&[edits, afterwards])
    }

    fn without_version_1_keys(&self) -> Vec<Edit> {
        let mut edits = Vec::new();
        let documents = (0..self.root.elements().len()).map(|index| vec![index.into()]);
        // A bare table is its own document.
        let pointers = self.tables.iter().map(|table| table.place.pointer.clone());
        for holder in documents.chain(pointers.filter(|pointer| pointer.len() > 1)) {
            if self.root.at(&holder).and_then(|value| value.get("version")?.as_number()) == Some(1.0) {
                edits.push(match self.reader.format {
                    Some(Format::Csv) => Edit::Remove(holder.into_iter().chain(["version".into()]).collect()),
                    _ => Edit::set(holder, "version", Value::Int(2)),
                });
            }
        }
        for table in self.tables {
            let removal = |key: &str| Edit::Remove(table.place.child(key).pointer);
            edits.extend(table.body.rolls.map(|_| removal("rolls")));
            edits.extend(table.body.chance_pct.as_ref().map(|_| removal("chance_pct")));
        }
        edits
    }

    /// Each batch of edits points into the result of the one before.
    fn finish(&self, batches: &[Vec<Edit>]) -> FileResult {
        let mut edited: Option<Source> = None;
        for edits in batches.iter().filter(|edits| !edits.is_empty()) {
            let reader = Reader { source: edited.as_ref().unwrap_or(self.reader.source), ..self.reader };
            edited = Some(apply(reader, edits).map_err(|refusal| vec![self.refused(refusal)])?);
        }
        let tables = self.tables.iter().map(|table| table.id.clone()).collect();
        Ok(edited.map(|source| Migrated { file: self.reader.file, source, tables }))
    }

    fn refused(&self, refusal: Refusal) -> Finding {
        let first = self.tables.first();
        let place = first.map_or(Place::bytes(self.reader.file, 0..0), |table| table.place.child("id"));
        let message = format!("this file cannot be migrated: {}", refusal.reason);
        Finding::new(RuleId::LegacyTable, place, message, refusal.help)
    }
}

/// The tables with a null entry whose `note` or `meta` goes when it is dropped. A sheet keeps the cell.
pub fn losing_notes<'c>(compilation: &'c Compilation, migrated: &[Migrated]) -> Vec<&'c Id> {
    let in_text = migrated.iter().filter(|file| Format::of(&file.source.path) != Some(Format::Csv));
    let ids: FxHashSet<_> = in_text.flat_map(|file| &file.tables).collect();
    let loses = |entry: &Entry| entry.is_null() && entry.notes.are_worth_keeping();
    let tables = compilation.content.definitions.tables.iter().filter(|table| ids.contains(&table.id));
    tables.filter(|table| table.body.entries.iter().any(loses)).map(|table| &table.id).collect()
}

fn rolls(table: &Written<Table>) -> u32 {
    table.body.rolls.map_or(1, |rolls| rolls.0)
}

/// In billionths. A weighted table resolves to one entry, whose chance is the table's own.
fn spin_chance(table: &Written<Table>, catalog: &Catalog) -> u64 {
    let wheel = catalog
        .tables
        .get(&table.id)
        .and_then(|table| table.entries.iter().find(|entry| entry.origin.definition.is_none()));
    match wheel.map(|wheel| &wheel.trigger) {
        Some(Trigger::Flat(chance)) => *chance,
        _ => CERTAIN.into(),
    }
}

/// An edit for each entry. Null entries count in the total and are then deleted.
fn chance_edits(table: &Written<Table>, spin_chance: u64) -> Result<Vec<Edit>, Vec<Finding>> {
    let entries = &table.body.entries;
    let fixed_weight = |entry: &Entry| match &entry.weight {
        _ if entry.when.is_some() => None,
        None => Some(1.0),
        Some(weight) => weight.fixed().map(|weight| weight.0),
    };
    if let Some(position) = entries.iter().position(|entry| fixed_weight(entry).is_none()) {
        let message = "the shares of this table vary with the parameters, so they have no one chance each";
        let place = table.at().nth("entries", position).place();
        return Err(vec![Finding::new(RuleId::LegacyTable, place, message, "migrate it with `--exact`")]);
    }
    let chances = weighted_chances(entries.iter().filter_map(fixed_weight), rolls(table));
    let mut edits = Vec::new();
    let mut too_small = Vec::new();
    for (index, (entry, mut chance)) in entries.iter().zip(chances).enumerate() {
        let when_spun = chance.billionths;
        chance.billionths = product(when_spun, spin_chance);
        chance.moved |= chance.billionths == 0 && when_spun > 0 && spin_chance > 0;
        let table_at = table.at();
        let at = table_at.nth("entries", index);
        if entry.is_null() {
            edits.push(Edit::Remove(at.place().pointer));
        } else if chance.billionths == 0 && chance.moved {
            too_small.extend(chance.finding(at.value_of("weight"), || "this weight's share".into()));
        } else {
            edits.push(Edit::Set {
                map: at.place().pointer,
                key: "chance_pct".into(),
                value: Value::number(percent(chance.billionths)),
                replacing: Some("weight"),
            });
        }
    }
    if too_small.is_empty() { Ok(edits) } else { Err(too_small) }
}

/// Of two chances in billionths, rounded half up.
fn product(first: u64, second: u64) -> u64 {
    let certain = u128::from(CERTAIN);
    u64::try_from((u128::from(first) * u128::from(second) + certain / 2) / certain).unwrap_or(u64::MAX)
}

fn pick_edits(table: &Written<Table>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (index, _) in table.body.entries.iter().enumerate().filter(|(_, entry)| entry.is_null()) {
        edits.push(Edit::Set {
            map: table.at().nth("entries", index).place().pointer,
            key: "nothing".into(),
            value: Value::Bool(true),
            replacing: Some("item"),
        });
    }
    edits.push(Edit::WrapInPick { list: table.place.child("entries").pointer, times: rolls(table) });
    edits
}
