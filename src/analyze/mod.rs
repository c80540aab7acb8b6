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
mod fight;
pub mod figures;
pub mod goal;
pub mod groups;
pub mod item;
pub mod measure;
pub mod offer;
pub mod pity;
pub mod profile;
pub mod regions;
mod roll;
pub mod routes;
pub mod rule_uses;
pub mod scenario;
pub mod simulate;
pub mod stat_path;
pub mod table;
pub mod track;
pub mod tune;

use serde::Serialize;

pub use self::figures::Figures;
use crate::model::catalog::{Catalog, Profile};
use crate::probability::Odds;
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

    pub fn plain(catalog: &'c Catalog) -> Self {
        Self::new(catalog, Conditions::plain(catalog))
    }

    pub fn with_drop_bonus(catalog: &'c Catalog, pct: f64) -> Self {
        Self::new(catalog, Conditions { drop_bonus: Bonus::from_pct(pct), ..Conditions::plain(catalog) })
    }
}

/// To 14 digits, which drops the noise of the last bits: a chance of exactly 30 % reads as 30.
pub fn tidy(number: f64) -> f64 {
    const POWERS: [f64; 23] = [
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17,
        1e18, 1e19, 1e20, 1e21, 1e22,
    ];
    match POWERS.get(POWERS.partition_point(|power| number.abs() * power < 1e13)) {
        Some(power) => (number * power).round() / power + 0.0,
        None => number + 0.0,
    }
}

pub fn pct(chance: f64) -> f64 {
    // Below this a double has lost its digits, and a long product sticks at the smallest one.
    if chance.abs() < f64::MIN_POSITIVE { 0.0 } else { tidy(chance * 100.0) }
}

/// Stands for any chance that is short of 100 % by less than [`tidy`] keeps. It has one digit more.
pub const NEARLY_CERTAIN_PCT: f64 = 99.999_999_999_999_9;

/// Exactly 100 for a certainty, and for nothing else.
fn hit_pct(odds: Odds) -> f64 {
    if odds.miss == 0.0 { 100.0 } else { pct(odds.hit).min(NEARLY_CERTAIN_PCT) }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Spread {
    pub min: u32,
    pub max: u32,
    pub mean: f64,
}

/// One bar of a histogram: the values from `from` to `to`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Bar {
    pub from: i64,
    pub to: i64,
    pub chance_pct: f64,
}

/// At most about 40 bars. Tails too thin to draw are gathered into the two outer bars.
pub fn histogram(distribution: &crate::probability::Distribution) -> Vec<Bar> {
    const BARS: usize = 40;
    let all: Vec<_> = distribution.iter().collect();
    let peak = distribution.chances.iter().copied().fold(0.0, f64::max);
    let visible = |(_, chance): &(i64, f64)| *chance > peak / 2000.0;
    let start = all.iter().position(visible).unwrap_or(0);
    let end = all.iter().rposition(visible).map_or(0, |last| last + 1);
    let middle = all[start..end].chunks((end - start).div_ceil(BARS).max(1));
    let groups = std::iter::once(&all[..start]).chain(middle).chain([&all[end..]]);
    let bar = |group: &[(i64, f64)]| {
        Some(Bar {
            from: group.first()?.0,
            to: group.last()?.0,
            chance_pct: pct(group.iter().map(|(_, chance)| chance).sum()),
        })
    };
    groups.filter_map(bar).collect()
}
