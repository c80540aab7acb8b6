//! Telling of tables that roll one another.

use crate::diagnostic::{Cursor, Finding, Place, RuleId};
use crate::expand::{Expander, Form};
use crate::model::Id;
use crate::model::authored::{self, Node, Written, walk_list};

/// Each table of `path` rolls the next, and the last rolls the first.
pub fn finding(path: &[&Written<authored::Table>], expander: &Expander<'_>) -> Finding {
    const MOST_PLACES: usize = 8;
    let next = |index: usize| &path[(index + 1) % path.len()].id;
    let names: Vec<_> = path.iter().chain(&path[..1]).map(|table| table.id.quoted()).collect();
    let message =
        format!("table {} rolls itself, so a roll might never end: {}", names[0], names.join(" → "));
    let help = "delete one of these references; to roll a table several times, give its entry a count";
    let finding = Finding::new(RuleId::Cycle, reference_to(path[0], next(0), expander), message, help);
    (1..path.len().min(MOST_PLACES)).fold(finding, |finding, index| {
        finding.related(
            reference_to(path[index], next(index), expander),
            format!("{} rolls {}", names[index], names[index + 1]),
        )
    })
}

/// Where `table` names `inner`; failing that, its pity entry, whose cap must be what does.
fn reference_to<'w>(table: &'w Written<authored::Table>, inner: &Id, expander: &Expander<'w>) -> Place {
    let mut direct = None;
    let mut pity = None;
    let mut visit = |node: Node<'_>, at: &Cursor<'_>| {
        if node.gives().table == Some(inner) {
            direct.get_or_insert_with(|| at.value_of("table"));
        } else if matches!(node, Node::Entry(entry) if entry.pity.is_some()) {
            pity.get_or_insert_with(|| at.value_of("pity"));
        }
    };
    for entry in expander.expand(expander.lineage(table).unwrap_or_else(|_| vec![table])).entries {
        entry.at(|at| match entry.form {
            Form::Written(written) => Node::Entry(written).walk(at, &mut visit),
            Form::Wheel(weighted) => walk_list(&weighted.entries, at, "entries", &mut visit),
        });
    }
    direct.or(pity).unwrap_or_else(|| table.place.child("id"))
}
