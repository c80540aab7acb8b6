//! What a roll or a run gives, and how long a new player waits for it: folds over the plan.

mod averages;
mod behind;
mod labels;
mod memo;
mod rates;
mod trace;
mod trial;
mod unique;
mod usage;
mod waits;
mod yields;

use self::averages::Averages;
pub use self::averages::Lens;
pub use self::labels::Label;
use self::memo::Memo;
pub use self::rates::{Rate, Rates};
pub use self::trace::{Event, Tracer, Wanted};
pub use self::trial::{Source, Trial};
pub use self::waits::{TOO_COSTLY, TOO_LARGE, WaitFinder, Waits};
pub use self::yields::{Share, Yield};
use crate::model::catalog::Catalog;

/// What all of a catalog's tables share. Only nested tables and pity rules leave figures here.
pub struct Rolls<'c> {
    pub averages: Averages<'c>,
    waits: Memo<Event, Waits>,
}

impl<'c> Rolls<'c> {
    pub fn new(catalog: &'c Catalog) -> Self {
        Self { averages: Averages::new(catalog), waits: Memo::default() }
    }

    pub fn wait_finder<'a>(&'a self, trial: &'a Trial<'a>) -> WaitFinder<'a> {
        WaitFinder::new(Tracer::new(&self.averages, trial), &self.waits)
    }
}
