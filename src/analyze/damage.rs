use std::collections::BTreeMap;

use super::check::{DiceFigures, distribution};
use super::figures::declaration::figures;
use super::{Analyzer, Bar, histogram, pct, tidy};
use crate::model::Id;
use crate::model::catalog::{ById, Damage};
use crate::model::dice::Dice;
use crate::probability::{Distribution, TooCostly};

/// Multiplications, for one attack.
const BUDGET: usize = 400_000_000;
/// Shares of fights below this are no longer followed; `longer_pct` reports them.
const NEGLIGIBLE: f64 = 1e-24;

figures! {
    #[derive(Debug)]
    pub struct DamageFigures {
        pub stamina: u32 => shown(Count, "stamina of {id}"),
        pub hit_points: u32 => shown(Count, "hit points of {id}"),
        pub threshold: u32 => shown(Count, "threshold of {id}"),
        pub attacks: ById<AttackFigures> => group("{id} with {key}"),
    }

    /// The hits are null if the attack never does damage.
    #[derive(Debug)]
    pub struct AttackFigures {
        pub damage: DiceFigures => group("damage to {group}"),
        pub mean_hits: Option<f64> => gated(Count, "hits to down {group}"),
        pub min_hits: Option<u64> => detail(Count, "fewest hits to down {group}"),
        /// Null if a hit can do nothing.
        pub max_hits: Option<u64> => detail(Count, "most hits to down {group}").role(Role::Bound),
        pub one_hit_pct: f64 => detail(Percent, "one hit downs {group}"),
        /// The chance of going down on exactly each number of hits.
        pub hits_pct: Option<BTreeMap<i64, f64>> => chart("{key} hits down {group}"),
        /// The fights that outlast the last number in `hits_pct`.
        pub longer_pct: Option<f64> => detail(Percent, "longer fights of {group}"),
        pub histogram: Vec<Bar> => chart("hits to down {group}"),
        pub reason: Option<&'static str> => reason(),
    }
}

impl Analyzer<'_> {
    pub fn damage(&self, id: &Id) -> DamageFigures {
        let target = &self.catalog.damage[id];
        let attacks =
            target.attacks.iter().map(|attack| (attack.id.clone(), attack_figures(target, &attack.damage)));
        let Damage { stamina, hit_points, threshold, .. } = *target;
        DamageFigures { stamina, hit_points, threshold, attacks: attacks.collect() }
    }
}

fn attack_figures(target: &Damage, dice: &Dice) -> AttackFigures {
    let totals = distribution(dice);
    let (weakest, strongest) = dice.range();
    let min_hits = hits_at(target, strongest);
    let max_hits = hits_at(target, weakest);
    let fight = Fight { target, hits: totals.iter().map(|(total, chance)| (total.max(0), chance)).collect() };
    let course = min_hits.map(|fewest| match max_hits {
        Some(most) if most == fewest => Ok((Distribution::constant(most as i64), 0.0)),
        _ => fight.course(),
    });
    let known = course.as_ref().and_then(|course| course.as_ref().ok());
    let mean = known.map(|(hits, _)| hits.iter().map(|(hits, chance)| hits as f64 * chance).sum());
    let decisive = i64::from(target.hit_points) + i64::from(target.threshold.min(target.stamina));
    AttackFigures {
        damage: DiceFigures::new(dice, &totals),
        mean_hits: mean.or_else(|| min_hits.and_then(|_| fight.mean_hits().ok())).map(tidy),
        min_hits,
        max_hits,
        one_hit_pct: pct(totals
            .iter()
            .filter(|(total, _)| *total >= decisive)
            .map(|(_, chance)| chance)
            .sum()),
        hits_pct: known.map(|(hits, _)| hits.iter().map(|(hits, chance)| (hits, pct(chance))).collect()),
        longer_pct: known.map(|(_, longer)| pct(*longer)),
        histogram: known.map(|(hits, _)| histogram(hits)).unwrap_or_default(),
        reason: matches!(course, Some(Err(TooCostly)))
            .then_some("the fight is too long to follow exactly; `lootc sim` measures it"),
    }
}

/// With the same damage each time, the target goes down when the hits have used up everything, or
/// when what passes the threshold has used up the hit points.
fn hits_at(target: &Damage, damage: i64) -> Option<u64> {
    let hits = |pool: u64, each: i64| {
        u64::try_from(each).ok().filter(|&each| each > 0).map(|each| pool.div_ceil(each))
    };
    let everything = hits(u64::from(target.stamina) + u64::from(target.hit_points), damage)?;
    Some(
        hits(target.hit_points.into(), damage - i64::from(target.threshold))
            .map_or(everything, |hits| hits.min(everything)),
    )
}

struct Fight<'t> {
    target: &'t Damage,
    /// Each damage and its chance.
    hits: Vec<(i64, f64)>,
}

impl Fight<'_> {
    fn absorbed(&self, stamina: i64, damage: i64) -> i64 {
        damage.min(self.target.threshold.into()).min(stamina)
    }

    /// The hit on which the target goes down, and the share of fights left over when following stopped.
    fn course(&self) -> Result<(Distribution, f64), TooCostly> {
        let none = || Distribution { first: 1, chances: Vec::new() };
        // For each stamina left, the chances of the hit points left.
        let mut standing = BTreeMap::from([(
            i64::from(self.target.stamina),
            Distribution::constant(self.target.hit_points.into()),
        )]);
        let mut ends = none();
        let mut work = 0;
        loop {
            let mut next = BTreeMap::new();
            let mut down = 0.0;
            for (&stamina, hit_points) in &standing {
                work += (hit_points.chances.len() + 200) * self.hits.len();
                if work > BUDGET {
                    return Err(TooCostly);
                }
                for &(damage, chance) in &self.hits {
                    let absorbed = self.absorbed(stamina, damage);
                    let lowest = hit_points.first - (damage - absorbed);
                    let (fallen, alive) = hit_points
                        .chances
                        .split_at((1 - lowest).clamp(0, hit_points.chances.len() as i64) as usize);
                    down += chance * fallen.iter().sum::<f64>();
                    if !alive.is_empty() {
                        next.entry(stamina - absorbed).or_insert_with(none).add_run(
                            lowest.max(1),
                            alive,
                            chance,
                        );
                    }
                }
            }
            ends.chances.push(down);
            let rows =
                next.into_iter().map(|(stamina, row)| (stamina, row.without_tails(NEGLIGIBLE * NEGLIGIBLE)));
            standing = rows.filter(|(_, row)| !row.chances.is_empty()).collect();
            let left: f64 = standing.values().flat_map(|row| &row.chances).sum();
            if left < NEGLIGIBLE {
                return Ok((ends.trimmed(), left));
            }
        }
    }

    /// The mean alone, backward from the weakest state. It does not grow with the fight's length.
    fn mean_hits(&self) -> Result<f64, TooCostly> {
        let rows = self.target.stamina as usize + 1;
        let width = self.target.hit_points as usize + 1;
        let states = Some(rows.saturating_mul(width)).filter(|&states| states <= 20_000_000);
        let mut means =
            vec![0.0; states.filter(|states| states * self.hits.len() <= BUDGET).ok_or(TooCostly)?];
        let harmful: Vec<_> = self.hits.iter().filter(|(damage, _)| *damage > 0).collect();
        let harmful_share: f64 = harmful.iter().map(|(_, chance)| chance).sum();
        for state in (0..means.len()).filter(|state| state % width > 0) {
            let stamina = (state / width) as i64;
            let hit_points = (state % width) as i64;
            let after = harmful.iter().map(|&&(damage, chance)| {
                let absorbed = self.absorbed(stamina, damage);
                chance
                    * means[(stamina - absorbed) as usize * width
                        + (hit_points - damage + absorbed).max(0) as usize]
            });
            means[state] = (1.0 + after.sum::<f64>()) / harmful_share;
        }
        Some(means[means.len() - 1]).filter(|mean| mean.is_finite()).ok_or(TooCostly)
    }
}
