use rustc_hash::FxHashMap;

use super::resolution::Resolution;
use super::resolver::Resolver;
use crate::diagnostic::words::grouped;
use crate::diagnostic::{Cursor, Finding, Part, RuleId};
use crate::model::authored::{self, Expression, Side, Written};
use crate::model::catalog::{Catalog, Check, Outcome, Rung};
use crate::model::dice::Dice;
use crate::model::{Id, Kind};
use crate::parse;

const MOST_PAIRINGS: usize = 10_000;

impl Resolver<'_> {
    pub(super) fn check(&mut self, written: &Written<authored::Check>) -> Check {
        let check = &written.body;
        let at = written.at();
        let rolls = self.side(&check.roll, &at.key("roll"));
        let mut againsts = match &check.against {
            Some(side) => self.side(side, &at.key("against")),
            None => vec![Rung { name: None, dice: Dice::default() }],
        };
        if rolls.len() * againsts.len() > MOST_PAIRINGS {
            let message = format!("this ladder has over the limit of {} pairings", grouped(MOST_PAIRINGS));
            self.fail(RuleId::Limit, at.value_of("roll"), message, "split it into several checks");
            againsts.clear();
        }
        Check {
            rolls,
            againsts,
            outcomes: check.outcomes.iter().map(outcome).collect(),
            meta: check.common.notes.meta.clone(),
        }
    }

    fn side(&mut self, side: &Side, at: &Cursor<'_>) -> Vec<Rung> {
        let ladder = match side {
            Side::One(text) => return vec![Rung { name: None, dice: self.dice(text, at) }],
            Side::Ladder(ladder) => ladder,
        };
        let names: Vec<_> = ladder.iter().map(|(name, _)| Id::new(name)).collect();
        if names.is_empty() || names.iter().any(|name| name.is_empty()) {
            self.fail(
                RuleId::Schema,
                at.place(),
                "a ladder needs a name for each of its dice",
                "write `{ easy: 10, hard: 15 }`",
            );
        }
        self.distinct(names.iter(), "rename one of them", |index| at.index(index).place().part(Part::Key));
        let rungs = names.into_iter().zip(ladder).enumerate();
        rungs
            .map(|(index, (name, (_, text)))| Rung {
                name: Some(name),
                dice: self.dice(text, &at.index(index)),
            })
            .collect()
    }

    pub(super) fn dice(&mut self, text: &Expression, at: &Cursor<'_>) -> Dice {
        if let Some((low, high)) = parse::dice::band(&text.0).filter(|(low, high)| low < high) {
            let message = format!("this looks like a band, but dice would take {high} from {low}");
            let help = format!("for any number from {low} to {high}, write `{}`", die_between(low, high));
            self.fail(RuleId::Schema, at.place(), message, help);
        }
        self.parsed(parse::dice::parse(&text.0), at).unwrap_or_default()
    }
}

fn die_between(low: u32, high: u32) -> String {
    let sides = u64::from(high - low) + 1;
    match low {
        0 => format!("d{sides} - 1"),
        1 => format!("d{sides}"),
        _ => format!("d{sides} + {}", low - 1),
    }
}

fn outcome(typed: &authored::Outcome) -> Outcome {
    let near = |bound: Option<i64>| bound.map(Outcome::within_reach);
    // An inverted band collapses to its minimum.
    let upper = |min, max| near(max).map(|max| near(min).map_or(max, |min| max.max(min)));
    Outcome {
        name: typed.name.clone(),
        margin_min: near(typed.margin_min),
        margin_max: upper(typed.margin_min, typed.margin_max),
        roll_min: near(typed.roll_min),
        roll_max: upper(typed.roll_min, typed.roll_max),
        meta: typed.notes.meta.clone(),
    }
}

/// A ladder's pairings are checks too, and their ids may meet another's.
pub fn check_pairing_ids(
    checks: &[Written<authored::Check>],
    catalog: &Catalog,
    resolution: &mut Resolution,
) {
    let mut owners = FxHashMap::default();
    for written in checks {
        if resolution.has_failed(Kind::Check, &written.id) {
            continue;
        }
        let mut pairings = catalog.checks[&written.id].pairings(&written.id);
        let clash =
            pairings.find_map(|pairing| Some((owners.insert(pairing.id.clone(), written)?, pairing.id)));
        let Some((owner, id)) = clash else { continue };
        let message = format!("two checks come to be named {}, and the game could use only one", id.quoted());
        let help = "rename one; `/` joins a ladder's names";
        let finding = Finding::new(RuleId::DuplicateId, written.place.child("id"), message, help);
        resolution.fail(Kind::Check, &written.id, finding.related(owner.place.child("id"), "also made here"));
    }
}
