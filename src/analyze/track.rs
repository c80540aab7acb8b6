use serde::Serialize;

use super::Analyzer;
use crate::model::Id;

#[derive(Debug, Serialize)]
pub struct TrackFigures {
    pub key: Option<Id>,
    pub currency: Id,
    /// From level 1.
    pub costs: Vec<u64>,
    pub total_cost: u64,
    /// From level 0.
    pub effects: Vec<f64>,
}

impl Analyzer<'_> {
    pub fn track(&self, id: &Id) -> TrackFigures {
        let track = self.catalog.tracks[id].clone();
        let total_cost = track.costs.iter().sum();
        TrackFigures {
            key: track.key,
            currency: track.currency,
            costs: track.costs,
            total_cost,
            effects: track.effects,
        }
    }
}
