use std::collections::BTreeMap;

use serde::Serialize;

use super::Analyzer;
use crate::model::Id;

#[derive(Debug, Serialize)]
pub struct CurveFigures {
    /// By level.
    pub values: BTreeMap<u32, u64>,
}

impl Analyzer<'_> {
    pub fn curve(&self, id: &Id) -> CurveFigures {
        CurveFigures { values: self.catalog.curves[id].levels().collect() }
    }
}
