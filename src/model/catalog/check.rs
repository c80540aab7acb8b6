//! Dice checks and damage models.

use serde::Serialize;

use super::{Meta, Refers};
use crate::model::Id;
use crate::model::dice::Dice;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Check {
    pub rolls: Vec<Rung>,
    pub againsts: Vec<Rung>,
    pub outcomes: Vec<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Meta,
}

/// One skill or difficulty. A side that is no ladder has a single rung with no name.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Rung {
    pub name: Option<Id>,
    pub dice: Dice,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Outcome {
    pub name: Id,
    pub margin_min: Option<i64>,
    pub margin_max: Option<i64>,
    pub roll_min: Option<i64>,
    pub roll_max: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Meta,
}

impl Outcome {
    /// A bound held to just past any total or margin, where adding to it cannot overflow.
    pub fn within_reach(bound: i64) -> i64 {
        bound.clamp(-10_000_000_000, 10_000_000_000)
    }
}

/// A roll and what it is against, by position in their ladders.
pub struct Pairing {
    pub id: Id,
    pub roll: usize,
    pub against: usize,
}

impl Check {
    pub fn is_ladder(&self) -> bool {
        self.rolls.iter().chain(&self.againsts).any(|rung| rung.name.is_some())
    }

    pub fn pairings<'a>(&'a self, id: &'a Id) -> impl Iterator<Item = Pairing> + 'a {
        let positions =
            (0..self.rolls.len()).flat_map(|roll| (0..self.againsts.len()).map(move |at| (roll, at)));
        positions.map(move |(roll, against)| {
            let names = [Some(id), self.rolls[roll].name.as_ref(), self.againsts[against].name.as_ref()];
            let names: Vec<_> = names.into_iter().flatten().map(Id::as_str).collect();
            Pairing { id: Id::new(&names.join("/")), roll, against }
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Damage {
    pub stamina: u32,
    pub hit_points: u32,
    pub threshold: u32,
    pub attacks: Vec<Attack>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Meta,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Attack {
    pub id: Id,
    pub damage: Dice,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Meta,
}

impl Refers for Check {}
impl Refers for Damage {}
