use serde::Serialize;

use super::Analyzer;
use crate::model::Id;

#[derive(Debug, Serialize)]
pub struct ItemFigures {
    pub value: Option<f64>,
}

impl Analyzer<'_> {
    /// A free name has no figures.
    pub fn item(&self, id: &Id) -> Vec<(Id, ItemFigures)> {
        let item = &self.catalog.items[id];
        item.declared.then(|| (id.clone(), ItemFigures { value: item.value })).into_iter().collect()
    }
}
