use serde::Serialize;

use crate::analyze::Spread;
use crate::model::catalog::ById;

#[derive(Debug, Serialize)]
pub struct TableFigures {
    /// No item at all; gold aside.
    pub empty_pct: f64,
    /// In gold: the items' worth and the table's own gold.
    pub expected_value: f64,
    pub gold: Spread,
    pub xp: Spread,
    pub entries: Vec<EntryFigures>,
    pub items: ById<DropFigures>,
    /// What the figures assume.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<&'static str>,
}

#[derive(Debug, Serialize)]
pub struct EntryFigures {
    /// Once the entry is reached.
    pub final_chance_pct: f64,
    /// In one roll of the table.
    pub expected_copies: f64,
    #[serde(rename = "else", skip_serializing_if = "Option::is_none")]
    pub otherwise: Option<Box<EntryFigures>>,
}

impl EntryFigures {
    /// These and those of each `else`, in step with the entry's own chain.
    pub fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |link| link.otherwise.as_deref())
    }
}

#[derive(Debug, Serialize)]
pub struct DropFigures {
    pub chance_pct: f64,
    pub expected_count: f64,
    pub max_count: u64,
    pub rolls_p50: Option<u64>,
    pub rolls_p90: Option<u64>,
    pub rolls_p99: Option<u64>,
    /// Why the rolls are null although the item drops.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
    /// `chance_pct` takes each pity attempt as independent. This is the true share of rolls, where that differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub long_run_chance_pct: Option<f64>,
    #[serde(skip)]
    pub behind_pity: bool,
}

impl DropFigures {
    /// The share of a live game's rolls that give the item.
    pub fn true_chance_pct(&self) -> f64 {
        self.long_run_chance_pct.unwrap_or(self.chance_pct)
    }
}
