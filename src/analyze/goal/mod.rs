//! How long a new player takes to get what they want.

use super::Analyzer;
use super::figures::declaration::figures;
use crate::model::Id;

figures! {
    #[derive(Debug)]
    pub struct GoalFigures {
        pub price: Option<f64> => shown(Currency, "price of a try for {id}"),
    }
}

impl Analyzer<'_> {
    pub fn goal(&self, id: &Id) -> GoalFigures {
        GoalFigures { price: self.catalog.goals[id].price }
    }
}
