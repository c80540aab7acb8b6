//! The values under which a part of a table is rolled at all. What would go wrong under others is no mistake.

use crate::model::catalog::{ById, Condition, Param, Region, Search, nearest_defaults};

/// All the conditions around a part of a table, joined.
#[derive(Clone, Debug, Default)]
pub struct Reach(Option<Condition>);

impl Reach {
    pub fn narrowed(&self, when: Option<&Condition>) -> Self {
        Self(Condition::both(self.0.clone(), when.cloned()))
    }

    pub fn is_never(&self, params: &ById<Param>) -> bool {
        self.example(params, Region::new()).is_none()
    }

    /// The start of a message, such as "at `level=20`, ", for values in the region that are within reach.
    /// `None` if there are none.
    pub fn example(&self, params: &ById<Param>, region: Region) -> Option<String> {
        let values = match self.0.as_ref().map(|condition| condition.search(params, region.clone())) {
            Some(Search::Never) => return None,
            Some(Search::Found(values)) => values,
            Some(Search::Unknown) | None => nearest_defaults(params, &region),
        };
        Some(if values.is_empty() { String::new() } else { format!("at `{}`, ", values.spell(params)) })
    }
}
