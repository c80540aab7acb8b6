use serde::Serialize;

use crate::model::authored::Period;
use crate::model::catalog::Reward;

#[derive(Debug, Serialize)]
pub struct PityFigures {
    pub base_pct: f64,
    pub step_pct: f64,
    pub after_failures: u32,
    pub hard_at: Option<u32>,
    pub advertised_pct: Option<f64>,
    pub effective_pct: f64,
    /// Effective over base; null when the base is 0.
    pub inflation: Option<f64>,
    #[serde(flatten)]
    pub attempts: Attempts,
    /// The base alone.
    pub flat: Attempts,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cap: Option<CapFigures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub with_tokens: Option<TokenFigures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub featured: Option<FeaturedFigures>,
    pub tail: Vec<TailPoint>,
}

/// Until the first win. All null if there never is one.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Attempts {
    pub mean_attempts: Option<f64>,
    pub p50: Option<u64>,
    pub p90: Option<u64>,
    pub p99: Option<u64>,
    pub max_attempts: Option<u64>,
}

#[derive(Debug, Serialize)]
pub struct CapFigures {
    pub max: u32,
    pub per: Period,
    pub instead: Reward,
}

#[derive(Debug, Serialize)]
pub struct TokenFigures {
    pub tokens_to_choose: u32,
    #[serde(flatten)]
    pub attempts: Attempts,
}

#[derive(Debug, Serialize)]
pub struct FeaturedFigures {
    pub chance_pct: f64,
    pub guarantee_after: Option<u32>,
    /// Of all wins, with the guarantee.
    pub share_pct: f64,
    #[serde(flatten)]
    pub attempts: Attempts,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
}

/// The players with no win after this many attempts.
#[derive(Debug, Serialize)]
pub struct TailPoint {
    pub attempts: u64,
    pub waiting_pct: f64,
    pub flat_waiting_pct: f64,
}
