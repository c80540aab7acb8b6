//! An id from the command line: `ID`, or `SECTION.ID` where kinds share one.

use super::failure::{Failure, Fallible};
use crate::diagnostic::closest;
use crate::diagnostic::words::{listed, quoted};
use crate::model::catalog::{Catalog, GOLD, Profile, XP};
use crate::model::{Id, Kind};

pub struct Found {
    pub kind: Kind,
    pub id: Id,
    /// The id of one pairing of a ladder, when that is what was named.
    pub pairing: Option<Id>,
}

/// At least one.
pub fn all(catalog: &Catalog, typed: &str, kinds: &[Kind]) -> Fallible<Vec<Found>> {
    if let Some((kind, id)) = in_section(typed)
        && kinds.contains(&kind)
        && let Some(found) = named(catalog, kind, Id::new(id))
    {
        return Ok(vec![found]);
    }
    let found: Vec<_> = kinds.iter().filter_map(|&kind| named(catalog, kind, Id::new(typed))).collect();
    if found.is_empty() { Err(unknown(catalog, typed, kinds)) } else { Ok(found) }
}

fn in_section(typed: &str) -> Option<(Kind, &str)> {
    let (section, id) = typed.split_once('.')?;
    Some((Kind::of_section(section)?, id))
}

fn named(catalog: &Catalog, kind: Kind, id: Id) -> Option<Found> {
    if catalog.get(kind, &id).is_some() {
        return Some(Found { kind, id, pairing: None });
    }
    if kind != Kind::Check {
        return None;
    }
    let (ladder, _) =
        catalog.checks.iter().find(|(own, check)| check.pairings(own).any(|pairing| pairing.id == id))?;
    Some(Found { kind, id: ladder.clone(), pairing: Some(id) })
}

fn unknown(catalog: &Catalog, typed: &str, kinds: &[Kind]) -> Failure {
    let ids: Vec<_> = kinds.iter().flat_map(|&kind| catalog.ids(kind)).collect();
    let bare_id = in_section(typed).map_or(typed, |(_, id)| id);
    let nouns = if kinds == Kind::ALL {
        "definition".to_owned()
    } else {
        listed(kinds.iter().map(|kind| kind.noun().to_owned()), "or")
    };
    let help = match Kind::ALL.iter().find(|&&kind| catalog.get(kind, &Id::new(typed)).is_some()) {
        Some(kind) => format!("{} is of another kind; {}", kind.named(&Id::new(typed)), all_of(&ids)),
        None => alternatives(bare_id, &ids),
    };
    Failure::cannot_run(format!("there is no {nouns} {}", quoted(typed)), help)
}

/// The help for an id that is not one of `known`.
pub fn alternatives(typed: &str, known: &[&Id]) -> String {
    match closest(typed, known.iter().map(|id| id.as_str())) {
        Some(near) => format!("did you mean {}?", quoted(near)),
        None => all_of(known),
    }
}

fn all_of(known: &[&Id]) -> String {
    if known.is_empty() {
        return "the content has none".to_owned();
    }
    format!("the content has {}", listed(known.iter().map(|id| id.quoted()), "and"))
}

/// The one that `--profile` names, or the default.
pub fn profile(catalog: &Catalog, typed: Option<&str>) -> Fallible<Profile> {
    let Some(typed) = typed else { return Ok(catalog.default_profile()) };
    Ok(catalog.profiles[&one(catalog, typed, &[Kind::Profile])?.id].clone())
}

/// Gold and XP are items even where nothing names them.
pub fn item(catalog: &Catalog, typed: &str) -> Fallible<Id> {
    if [GOLD, XP].contains(&typed) {
        return Ok(Id::new(typed));
    }
    Ok(one(catalog, typed, &[Kind::Item])?.id)
}

pub fn one(catalog: &Catalog, typed: &str, kinds: &[Kind]) -> Fallible<Found> {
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
    pub fn single_check(&self, catalog: &Catalog) -> Fallible<Id> {
        let check = &catalog.checks[&self.id];
        if let Some(pairing) = &self.pairing {
            return Ok(pairing.clone());
        }
        if !check.is_ladder() {
            return Ok(self.id.clone());
        }
        let pairings = listed(check.pairings(&self.id).map(|pairing| pairing.id.quoted()), "or");
        Err(Failure::cannot_run(
            format!("check {} is a ladder", self.id.quoted()),
            format!("name one pairing: {pairings}"),
        ))
    }
}
