//! Version 1 tables to version 2.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::apply;
use crate::diagnostic::{FileId, Finding, Place, RuleId, Source};
use crate::model::Id;
use crate::model::authored::{Table, Written};
use crate::parse::{Format, Reader};
use crate::pipeline::Compilation;
use crate::resolve::weighted_chances;
use crate::runtime::bonus::percent;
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
    let tables_of = |file| legacy.get(&file).map_or(&[][..], Vec::as_slice);
    let results: Vec<_> = files
        .par_iter()
        .map(|&file| migrate_file(compilation.inputs.reader(file), tables_of(file), exact))
        .collect();
    let failures: Vec<_> =
        results.iter().filter_map(|result| result.as_ref().err()).flatten().cloned().collect();
    if failures.is_empty() { Ok(results.into_iter().flatten().flatten().collect()) } else { Err(failures) }
}

fn migrate_file(
    reader: Reader<'_>,
    tables: &[&Written<Table>],
    exact: bool,
) -> Result<Option<Migrated>, Vec<Finding>> {
    let root = Value::List(reader.decode().map(|decoded| decoded.documents).unwrap_or_default());
    let (mut edits, mut failures) = (Vec::new(), Vec::new());
    let documents = (0..root.elements().len()).map(|index| vec![index.into()]);
    // A bare table is its own document.
    let listed_tables =
        tables.iter().map(|table| table.place.pointer.clone()).filter(|pointer| pointer.len() > 1);
    for holder in documents.chain(listed_tables) {
        if root.at(&holder).and_then(|value| value.get("version")?.as_number()) == Some(1.0) {
            edits.push(match reader.format {
                Some(Format::Csv) => Edit::Remove(holder.into_iter().chain(["version".into()]).collect()),
                _ => Edit::set(holder, "version", Value::Int(2)),
            });
        }
    }
    for table in tables {
        edits.extend(table.body.rolls.map(|_| Edit::Remove(table.place.child("rolls").pointer)));
        if exact { as_one_pick(table, &mut edits) } else { as_chances(table, &mut edits, &mut failures) }
    }
    if !failures.is_empty() {
        return Err(failures);
    } else if edits.is_empty() {
        return Ok(None);
    }
    let source = apply(reader, &edits).map_err(|refusal| {
        let place = tables.first().map_or(Place::bytes(reader.file, 0..0), |table| table.place.child("id"));
        vec![Finding::new(
            RuleId::LegacyTable,
            place,
            format!("this file cannot be migrated: {}", refusal.reason),
            refusal.help,
        )]
    })?;
    Ok(Some(Migrated {
        file: reader.file,
        source,
        tables: tables.iter().map(|table| table.id.clone()).collect(),
    }))
}

fn rolls(table: &Written<Table>) -> u32 {
    table.body.rolls.map_or(1, |rolls| rolls.0)
}

/// Null entries count in the total and are then deleted.
fn as_chances(table: &Written<Table>, edits: &mut Vec<Edit>, failures: &mut Vec<Finding>) {
    let (at, entries) = (table.at(), &table.body.entries);
    let chances = weighted_chances(entries.iter().map(|entry| entry.weight), rolls(table));
    for (index, (entry, chance)) in entries.iter().zip(chances).enumerate() {
        let at = at.nth("entries", index);
        if entry.is_null() {
            edits.push(Edit::Remove(at.place().pointer));
        } else if chance.billionths == 0 && chance.moved {
            failures.extend(chance.finding(&at.key("weight"), || "this weight's share".into()));
        } else {
            let value = Value::number(percent(chance.billionths));
            edits.push(Edit::Set {
                map: at.place().pointer,
                key: "chance_pct".into(),
                value,
                replacing: Some("weight"),
            });
        }
    }
}

fn as_one_pick(table: &Written<Table>, edits: &mut Vec<Edit>) {
    for (index, _) in table.body.entries.iter().enumerate().filter(|(_, entry)| entry.is_null()) {
        let map = table.at().nth("entries", index).place().pointer;
        edits.push(Edit::Set {
            map,
            key: "nothing".into(),
            value: Value::Bool(true),
            replacing: Some("item"),
        });
    }
    if !table.body.entries.is_empty() {
        edits.push(Edit::WrapInPick { list: table.place.child("entries").pointer, times: rolls(table) });
    }
}
