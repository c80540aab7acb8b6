//! An id from the command line: `ID`, or `SECTION.ID` where kinds share one.

use super::failure::{Failure, Outcome};
use crate::diagnostic::closest;
use crate::diagnostic::words::{listed, quoted};
use crate::model::catalog::Catalog;
use crate::model::{Id, Kind};

pub struct Found {
    pub kind: Kind,
    pub id: Id,
    /// The id of one pairing of a ladder, when that is what was named.
    pub pairing: Option<Id>,
}

/// At least one.
pub fn all(catalog: &Catalog, typed: &str, kinds: &[Kind]) -> Outcome<Vec<Found>> {
    let named = |kind: Kind, id: Id| {
        if catalog.get(kind, &id).is_some() {
            return Some(Found { kind, id, pairing: None });
        }
        let ladder = catalog
            .checks
            .iter()
            .filter(|_| kind == Kind::Check)
            .find(|(own, check)| check.pairings(own).any(|pairing| pairing.id == id));
        ladder.map(|(own, _)| Found { kind, id: own.clone(), pairing: Some(id) })
    };
    let prefixed = typed.split_once('.').and_then(|(section, id)| Some((Kind::of_section(section)?, id)));
    let in_section =
        prefixed.filter(|(kind, _)| kinds.contains(kind)).and_then(|(kind, id)| named(kind, Id::new(id)));
    let found: Vec<_> = in_section.map_or_else(
        || kinds.iter().filter_map(|&kind| named(kind, Id::new(typed))).collect(),
        |found| vec![found],
    );
    if !found.is_empty() {
        return Ok(found);
    }
    let ids = || kinds.iter().flat_map(|&kind| catalog.ids(kind));
    let help = match closest(prefixed.map_or(typed, |(_, id)| id), ids().map(Id::as_str)) {
        Some(near) => format!("did you mean {}?", quoted(near)),
        None if ids().next().is_none() => "the content has none".to_owned(),
        None => format!("the content has {}", listed(ids().map(Id::quoted), "and")),
    };
    let nouns = if kinds == Kind::ALL {
        "definition".to_owned()
    } else {
        listed(kinds.iter().map(|kind| kind.noun().to_owned()), "or")
    };
    Err(Failure::cannot_run(format!("there is no {nouns} {}", quoted(typed)), help))
}

pub fn one(catalog: &Catalog, typed: &str, kinds: &[Kind]) -> Outcome<Found> {
    let mut found = all(catalog, typed, kinds)?;
    if found.len() > 1 {
        let choices =
            listed(found.iter().map(|found| quoted(&format!("{}.{typed}", found.kind.section()))), "or");
        return Err(Failure::cannot_run(
            format!("{} names more than one definition", quoted(typed)),
            format!("write {choices}"),
        ));
    }
    Ok(found.remove(0))
}

impl Found {
    /// The id that the runtime knows a check by. A whole ladder has none.
    pub fn single_check(&self, catalog: &Catalog) -> Outcome<Id> {
        let check = &catalog.checks[&self.id];
        self.pairing.clone().or_else(|| (!check.is_ladder()).then(|| self.id.clone())).ok_or_else(|| {
            let pairings = listed(check.pairings(&self.id).map(|pairing| pairing.id.quoted()), "or");
            Failure::cannot_run(
                format!("check {} is a ladder", self.id.quoted()),
                format!("name one pairing: {pairings}"),
            )
        })
    }
}
