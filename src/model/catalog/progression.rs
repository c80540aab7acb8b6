//! Curves, tracks, scenarios and offers.

use serde::{Serialize, Serializer};

use super::params::Given;
use super::{Catalog, Meta, Reference, Refers};
use crate::model::{Id, Kind};
use crate::runtime::bonus::Bonus;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Curve {
    pub first_level: u32,
    pub values: Vec<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Meta,
}

impl Curve {
    pub fn at(&self, level: u32) -> Option<u64> {
        self.values.get(level.checked_sub(self.first_level)? as usize).copied()
    }

    pub fn levels(&self) -> impl Iterator<Item = (u32, u64)> {
        (self.first_level..).zip(self.values.iter().copied())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Track {
    pub key: Option<Id>,
    pub currency: Id,
    /// Where the costs came from, unless that curve is the track's own.
    pub curve: Option<Id>,
    /// From level 1.
    pub costs: Vec<u64>,
    /// Further prices of each level, each in a currency of its own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<Price>,
    /// Ordered by track.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub requires: Vec<Requirement>,
    /// From level 0; empty if the track has no effect.
    pub effects: Vec<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Meta,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Price {
    pub currency: Id,
    /// Where the costs came from, unless that curve is the price's own.
    pub curve: Option<Id>,
    /// From level 1.
    pub costs: Vec<u64>,
}

/// A level of another track that must be reached before a first purchase.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Requirement {
    pub track: Id,
    /// At least 1.
    pub level: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scenario {
    pub minutes: f64,
    #[serde(rename = "drop_bonus_pct", serialize_with = "as_pct")]
    pub drop_bonus: Option<Bonus>,
    #[serde(skip_serializing_if = "Given::is_empty")]
    pub given: Given,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runs_per_day: Option<u32>,
    pub sources: Vec<ScenarioSource>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Meta,
}

pub(super) fn as_pct<S: Serializer>(bonus: &Option<Bonus>, serializer: S) -> Result<S::Ok, S::Error> {
    bonus.map(Bonus::pct).serialize(serializer)
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ScenarioSource {
    #[serde(flatten)]
    pub payment: Payment,
    pub times: f64,
    /// These go before the scenario's own.
    #[serde(skip_serializing_if = "Given::is_empty")]
    pub given: Given,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Meta,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Payment {
    Table { table: Id },
    Item { item: Id, amount: u64, curve: Option<Id> },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Offer {
    pub choices: u32,
    pub pool: Vec<Id>,
    pub fallback: Vec<Id>,
    pub ban_tokens: Tokens,
    pub reroll_tokens: Tokens,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Meta,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Tokens {
    Fixed(u32),
    Track(Id),
}

impl Tokens {
    /// The most a player can have in one run.
    pub fn most(&self, catalog: &Catalog) -> u32 {
        match self {
            Self::Fixed(count) => *count,
            Self::Track(id) => {
                catalog.tracks[id].effects.iter().map(|&effect| effect as u32).max().unwrap_or(0)
            }
        }
    }
}

impl Refers for Curve {}

impl Refers for Track {
    fn each_reference<'c>(&'c self, visit: &mut dyn FnMut(Reference<'c>)) {
        visit((Kind::Item, &self.currency));
        self.curve.iter().for_each(|curve| visit((Kind::Curve, curve)));
        for price in &self.also {
            visit((Kind::Item, &price.currency));
            price.curve.iter().for_each(|curve| visit((Kind::Curve, curve)));
        }
        self.requires.iter().for_each(|needed| visit((Kind::Track, &needed.track)));
    }
}

impl Refers for Scenario {
    fn each_reference<'c>(&'c self, visit: &mut dyn FnMut(Reference<'c>)) {
        self.given.each_reference(visit);
        for source in &self.sources {
            source.given.each_reference(visit);
            match &source.payment {
                Payment::Table { table } => visit((Kind::Table, table)),
                Payment::Item { item, curve, .. } => {
                    visit((Kind::Item, item));
                    curve.iter().for_each(|curve| visit((Kind::Curve, curve)));
                }
            }
        }
    }
}

impl Refers for Offer {
    fn each_reference<'c>(&'c self, visit: &mut dyn FnMut(Reference<'c>)) {
        self.pool.iter().chain(&self.fallback).for_each(|item| visit((Kind::Item, item)));
        for tokens in [&self.ban_tokens, &self.reroll_tokens] {
            if let Tokens::Track(track) = tokens {
                visit((Kind::Track, track));
            }
        }
    }
}
