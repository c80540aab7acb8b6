use serde::Serialize;

use crate::model::catalog::ById;

#[derive(Debug, Serialize)]
pub struct ScenarioFigures {
    pub minutes: f64,
    pub drop_bonus_pct: f64,
    /// `gold` and `xp` are repeated here when the run pays any.
    pub items: ById<Income>,
    pub gold: Income,
    pub xp: Income,
    pub tracks: ById<Grind>,
    /// Null if some track's currency is never earned.
    pub runs_to_max_all: Option<f64>,
    pub hours_to_max_all: Option<f64>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Income {
    pub expected_count: f64,
    /// In a new player's first run.
    pub chance_pct: Option<f64>,
    pub per_hour: f64,
    pub runs_p50: Option<u64>,
    pub runs_p90: Option<u64>,
    pub runs_p99: Option<u64>,
    pub hours_p50: Option<f64>,
    pub hours_p90: Option<f64>,
    pub hours_p99: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
}

/// Cost over expected income, with all of the currency going to this track.
#[derive(Debug, Serialize)]
pub struct Grind {
    pub runs_to_max: Option<f64>,
    pub hours_to_max: Option<f64>,
    /// From the start, to each level from 1.
    pub runs_to_level: Vec<f64>,
    pub hours_to_level: Vec<f64>,
}
