//! Goals.

use serde::Serialize;

use super::params::Given;
use super::progression::as_pct;
use super::{Meta, Reference, Refers};
use crate::model::{Id, Kind};
use crate::runtime::bonus::Bonus;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Goal {
    #[serde(flatten)]
    pub activity: Activity,
    /// At least one, ordered by item.
    pub want: Vec<Want>,
    /// Of one roll or run.
    pub price: Option<f64>,
    #[serde(skip_serializing_if = "Given::is_empty")]
    pub given: Given,
    #[serde(rename = "drop_bonus_pct", serialize_with = "as_pct")]
    pub drop_bonus: Option<Bonus>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Meta,
}

/// What a player repeats.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    Table(Id),
    Scenario(Id),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Want {
    pub item: Id,
    /// At least 1.
    pub amount: u32,
}

impl Activity {
    pub fn reference(&self) -> Reference<'_> {
        match self {
            Self::Table(id) => (Kind::Table, id),
            Self::Scenario(id) => (Kind::Scenario, id),
        }
    }
}

impl Refers for Goal {
    fn each_reference<'c>(&'c self, visit: &mut dyn FnMut(Reference<'c>)) {
        visit(self.activity.reference());
        self.want.iter().for_each(|want| visit((Kind::Item, &want.item)));
        self.given.each_reference(visit);
    }
}
