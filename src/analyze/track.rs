use super::Analyzer;
use super::figures::declaration::figures;
use crate::model::Id;

figures! {
    #[derive(Debug)]
    pub struct TrackFigures {
        pub key: Option<Id> => shown(Text, "key of {id}"),
        pub currency: Id => shown(Text, "currency of {id}"),
        /// From level 1.
        pub costs: Vec<u64> => gated(Currency, "cost of {id} level {nth}").absent(Absence::Incomparable),
        pub total_cost: u64 => gated(Currency, "total cost of {id}"),
        /// From level 0.
        pub effects: Vec<f64> => gated(Ratio, "effect of {id} level {key}").absent(Absence::Incomparable),
    }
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
