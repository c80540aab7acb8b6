//! Which figures moved between two catalogs, and which edit moved them.

mod causes;
mod change;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::causes::{CauseTracer, is_unedited};
pub use self::change::Change;
use super::figures::declaration::{Importance, Unit};
use super::figures::differences::each_difference;
use super::figures::node::Node;
use super::{Analyzer, stat_path};
use crate::model::catalog::{Catalog, GOLD, XP};
use crate::model::{Id, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Added,
    Removed,
    Edited,
    KnockOn,
}

#[derive(Debug)]
pub struct Moved {
    pub kind: Kind,
    pub id: Id,
    pub status: Status,
    pub changes: Vec<Change>,
}

/// Only definitions that were edited, or that depend on one that was, are analyzed at all.
pub fn compare(old: &Catalog, new: &Catalog) -> Vec<Moved> {
    let mut tracer = CauseTracer::new(old, new);
    let removed = old.all().filter(|(kind, id)| new.get(*kind, id).is_none());
    let touched: Vec<_> =
        new.all().filter(|&found| !tracer.causes(found).is_empty()).chain(removed).collect();
    let sides = [old, new].map(Analyzer::plain);
    let mut moved: Vec<_> = touched.par_iter().map(|(kind, id)| moved(&sides, *kind, id)).collect();

    // Of the tables that changed below, an item comes through those in which it moved too.
    let mut changed_items = FxHashSet::default();
    for table in moved.iter().filter(|moved| moved.kind == Kind::Table && moved.status != Status::KnockOn) {
        let items = table.changes.iter().filter_map(|change| change.trail.item());
        changed_items.extend(items.map(|item| (table.id.clone(), Id::verbatim(item))));
    }
    for (moved, definition) in
        moved.iter_mut().zip(touched).filter(|(moved, _)| moved.status == Status::KnockOn)
    {
        let all: Vec<_> =
            tracer.causes(definition).into_iter().map(|(kind, id)| (kind, id.clone())).collect();
        for change in &mut moved.changes {
            let explains = |(kind, id): &&(Kind, Id)| match (kind, change.trail.item()) {
                (Kind::Table, Some(item)) => {
                    [GOLD, XP].contains(&item) || changed_items.contains(&(id.clone(), Id::verbatim(item)))
                }
                (Kind::Profile, item) => item == Some(XP) || change.trail.unit() == Unit::Xp,
                (Kind::Item, _) => change.trail.unit() == Unit::Worth,
                (Kind::Track, Some(_)) => false,
                _ => true,
            };
            let likely: Vec<_> = all.iter().filter(explains).cloned().collect();
            change.through = if likely.is_empty() { all.clone() } else { likely };
        }
    }
    moved.retain(|moved| !moved.changes.is_empty());
    moved
}

fn moved(sides: &[Analyzer<'_>; 2], kind: Kind, id: &Id) -> Moved {
    let [before, after] = sides
        .each_ref()
        .map(|side| side.catalog.get(kind, id).map(|_| side.branches(kind, id)).unwrap_or_default());
    let status = match [before.is_empty(), after.is_empty()] {
        [true, _] => Status::Added,
        [_, true] => Status::Removed,
        _ if is_unedited(sides[0].catalog, sides[1].catalog, kind, id) => Status::KnockOn,
        _ => Status::Edited,
    };
    let mut changes = Vec::new();
    let mut compare_branch = |branch: &Id, old: Option<Node<'_>>, new: Option<Node<'_>>| {
        each_difference(old.as_ref(), new.as_ref(), Importance::Detail, &mut |trail, before, after| {
            if before.has_value() || after.has_value() {
                let root = [kind.section().into(), branch.as_str().into()];
                let stat = stat_path::spell(&root.into_iter().chain(trail.steps()).collect::<Vec<_>>());
                let trail = trail.clone();
                changes.push(Change {
                    stat,
                    before,
                    after,
                    through: Vec::new(),
                    trail,
                    branch: branch.clone(),
                });
            }
        });
    };
    let mut unmatched: FxHashMap<_, _> = before.iter().map(|old| (&old.id, old.figures.node())).collect();
    for new in &after {
        compare_branch(&new.id, unmatched.remove(&new.id), Some(new.figures.node()));
    }
    for old in &before {
        compare_branch(&old.id, unmatched.remove(&old.id), None);
    }
    Moved { kind, id: id.clone(), status, changes }
}
