//! The catalog's figures. They form one tree, which `stats`, `snapshot`, `expect`, `diff` and
//! `report` all read; none of those computes its own.

pub mod audit;
pub mod batches;
pub mod breakdown;
pub mod cases;
pub mod ceiling;
pub mod check;
pub mod compare;
pub mod context;
pub mod curve;
pub mod damage;
mod digits;
mod entries;
mod fight;
pub mod figures;
pub mod goal;
pub mod groups;
pub mod item;
pub mod measure;
pub mod nesting;
pub mod offer;
pub mod pity;
pub mod profile;
pub mod regions;
mod retarget;
mod roll;
pub mod routes;
pub mod rule_uses;
pub mod scenario;
pub mod simulate;
mod spread;
pub mod stat_path;
pub mod table;
mod tally;
pub mod track;
pub mod tune;

use self::digits::hit_pct;
pub use self::digits::{NEARLY_CERTAIN_PCT, pct, tidy};
pub use self::figures::Figures;
use self::spread::histogram;
pub use self::spread::{Bar, Spread};
use crate::model::catalog::{Catalog, Profile};
use crate::runtime::bonus::Bonus;

/// The player whom the figures are for.
#[derive(Clone, Debug)]
pub struct Conditions {
    pub profile: Profile,
    pub drop_bonus: Bonus,
    pub xp_bonus: Bonus,
    /// The base of each profile's own XP figures.
    pub xp_base: u32,
}

impl Conditions {
    pub const XP_BASE: u32 = 100;

    pub fn plain(catalog: &Catalog) -> Self {
        Self {
            profile: catalog.default_profile(),
            drop_bonus: Bonus::NONE,
            xp_bonus: Bonus::NONE,
            xp_base: Self::XP_BASE,
        }
    }
}

/// Computes figures on demand, and remembers what nested tables and pity chains come to.
pub struct Analyzer<'c> {
    pub catalog: &'c Catalog,
    pub conditions: Conditions,
    rolls: roll::Rolls<'c>,
    gives_waits: bool,
}

impl<'c> Analyzer<'c> {
    pub fn new(catalog: &'c Catalog, conditions: Conditions) -> Self {
        Self { catalog, conditions, rolls: roll::Rolls::new(catalog), gives_waits: true }
    }

    /// For a caller that reads no table's `rolls_p50` and the like, which are then left null.
    pub fn without_waits(self) -> Self {
        Self { gives_waits: false, ..self }
    }

    /// Under the same conditions, and giving waits if this one does.
    pub fn over<'o>(&self, catalog: &'o Catalog) -> Analyzer<'o> {
        Analyzer { gives_waits: self.gives_waits, ..Analyzer::new(catalog, self.conditions.clone()) }
    }

    pub fn plain(catalog: &'c Catalog) -> Self {
        Self::new(catalog, Conditions::plain(catalog))
    }

    pub fn with_drop_bonus(catalog: &'c Catalog, pct: f64) -> Self {
        Self::new(catalog, Conditions { drop_bonus: Bonus::from_pct(pct), ..Conditions::plain(catalog) })
    }
}
