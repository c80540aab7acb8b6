//! What a roll gives, item by item, built up from its parts.

use super::Analyzer;
use super::pity::{Rising, featured_share};
use crate::model::Id;
use crate::model::catalog::{self, Band, Entry, Pick, Reward, Table, Target};
use crate::probability::Odds;
use crate::runtime::bonus::Bonus;
use crate::runtime::limits::CERTAIN;

#[derive(Clone, Copy, Debug)]
pub struct Share {
    /// Its position in the catalog's items.
    pub item: usize,
    /// Of at least one.
    pub odds: Odds,
    pub mean: f64,
    pub max: u64,
    /// Its chance depends on a pity counter, or on what the player owns.
    pub behind_pity: bool,
    pub behind_ownership: bool,
}

#[derive(Clone, Debug)]
pub struct Yield {
    /// Ordered by item.
    pub shares: Vec<Share>,
    /// Of any item at all.
    pub any: Odds,
    pub uses_pity: bool,
}

impl Share {
    fn weighted(self, weight: f64) -> Self {
        let happens = weight > 0.0;
        Self {
            item: self.item,
            odds: Odds::ZERO.plus_weighted(weight, self.odds),
            mean: weight * self.mean,
            max: if happens { self.max } else { 0 },
            behind_pity: happens && self.behind_pity,
            behind_ownership: happens && self.behind_ownership,
        }
    }

    fn with_flags_of(self, other: &Self) -> Self {
        Self {
            behind_pity: self.behind_pity || other.behind_pity,
            behind_ownership: self.behind_ownership || other.behind_ownership,
            ..self
        }
    }
}

/// Joins the shares of each item, and adds up their weights. It does so as they come, since many
/// entries may each bring all of a large nested table's items.
struct Merger {
    shares: Vec<(f64, Share)>,
    merged: usize,
    join: fn(Share, &Share) -> Share,
}

impl Merger {
    fn new(join: fn(Share, &Share) -> Share) -> Self {
        Self { shares: Vec::new(), merged: 0, join }
    }

    fn add(&mut self, shares: impl Iterator<Item = (f64, Share)>) {
        self.shares.extend(shares);
        if self.shares.len() > 2 * self.merged + 1_024 {
            self.merge();
        }
    }

    fn merge(&mut self) {
        self.shares.sort_by_key(|(_, share)| share.item);
        self.shares.dedup_by(|next, sum| {
            let same = next.1.item == sum.1.item;
            if same {
                *sum = (sum.0 + next.0, (self.join)(sum.1, &next.1));
            }
            same
        });
        self.merged = self.shares.len();
    }

    fn finish(mut self) -> impl Iterator<Item = (f64, Share)> {
        self.merge();
        self.shares.into_iter()
    }
}

impl Yield {
    const NOTHING: Self = Self { shares: Vec::new(), any: Odds::NEVER, uses_pity: false };

    pub fn stack(item: usize, min: u64, max: u64) -> Self {
        let odds = Odds::ALWAYS.repeated_between(min, max);
        let mean = (min as f64 + max as f64) / 2.0;
        let share = Share { item, odds, mean, max, behind_pity: false, behind_ownership: false };
        Self { shares: vec![share], any: odds, uses_pity: false }
    }

    pub fn share(&self, item: usize) -> Option<&Share> {
        self.shares.binary_search_by_key(&item, |share| share.item).ok().map(|index| &self.shares[index])
    }

    /// Of parts that are independent.
    pub fn each(parts: impl IntoIterator<Item = Self>) -> Self {
        let (mut all, mut merger) = (
            Self::NOTHING,
            Merger::new(|sum, next| Share {
                odds: sum.odds.or(next.odds),
                mean: sum.mean + next.mean,
                max: sum.max.saturating_add(next.max),
                ..sum.with_flags_of(next)
            }),
        );
        for part in parts {
            merger.add(part.shares.into_iter().map(|share| (0.0, share)));
            (all.any, all.uses_pity) = (all.any.or(part.any), all.uses_pity || part.uses_pity);
        }
        Self { shares: merger.finish().map(|(_, share)| share).collect(), ..all }
    }

    /// Of exactly one branch. The items of a branch with no weight stay, as never dropping.
    fn one_of(branches: impl IntoIterator<Item = (f64, Self)>) -> Self {
        let (mut total, mut any, mut uses_pity) = (0.0, Odds::ZERO, false);
        let mut merger = Merger::new(|sum, next| Share {
            odds: sum.odds.plus_weighted(1.0, next.odds),
            mean: sum.mean + next.mean,
            max: sum.max.max(next.max),
            ..sum.with_flags_of(next)
        });
        for (weight, branch) in branches {
            merger.add(branch.shares.into_iter().map(|share| (weight, share.weighted(weight))));
            total += weight;
            (any, uses_pity) = (any.plus_weighted(weight, branch.any), uses_pity || branch.uses_pity);
        }
        let mixed = merger.finish().map(|(present, sum)| Share {
            odds: sum.odds.plus_weighted(total - present, Odds::NEVER).normalized(),
            mean: sum.mean / total,
            ..sum
        });
        Self { shares: mixed.collect(), any: any.normalized(), uses_pity }
    }

    fn repeated(mut self, min: u64, max: u64) -> Self {
        for share in &mut self.shares {
            share.odds = share.odds.repeated_between(min, max);
            share.mean *= (min + max) as f64 / 2.0;
            share.max = share.max.saturating_mul(max);
        }
        Self { any: self.any.repeated_between(min, max), ..self }
    }

    /// `whole` times, and once more at the odds of `extra`. With no copy at all, `otherwise` is given.
    pub fn copies(self, whole: u64, extra: Odds, otherwise: Option<Self>) -> Self {
        let otherwise = (if whole == 0 { extra.miss } else { 0.0 }, otherwise.unwrap_or(Self::NOTHING));
        if whole == 0 {
            return Self::one_of([(extra.hit, self), otherwise]);
        }
        let more = self.clone().repeated(whole + 1, whole + 1);
        Self::one_of([(extra.hit, more), (extra.miss, self.repeated(whole, whole)), otherwise])
    }

    fn marked(mut self, mark: impl Fn(&mut Share)) -> Self {
        self.shares.iter_mut().for_each(mark);
        self
    }
}

/// A chance in billionths as its guaranteed copies and the odds of one more.
pub fn split_chance(chance: u64) -> (u64, Odds) {
    let certain = u64::from(CERTAIN);
    let [hit, miss] = [chance % certain, certain - chance % certain].map(|part| part as f64 / certain as f64);
    (chance / certain, Odds { hit, miss })
}

impl Entry {
    pub fn applied(&self, bonus: Bonus) -> Bonus {
        if self.bonus { bonus } else { Bonus::NONE }
    }
}

impl Analyzer<'_> {
    pub(super) fn item_position(&self, item: &Id) -> usize {
        self.catalog.items.get_index_of(item).expect("the catalog holds every item that is named")
    }

    pub(super) fn table_yield(&self, table: &Table, bonus: Bonus) -> Yield {
        Yield::each(table.entries.iter().map(|entry| self.entry_yield(entry, bonus)))
    }

    /// With no bonus, and worked out once however many tables share it.
    pub(super) fn nested_yield(&self, id: &Id) -> &Yield {
        let (position, _, table) =
            self.catalog.tables.get_full(id).expect("the catalog holds every table that is named");
        self.nested[position].get_or_init(|| self.table_yield(table, Bonus::NONE))
    }

    /// An entry's guaranteed copies and its odds of one more. Pity counts at its long-run rate.
    pub(super) fn entry_copies(&self, entry: &Entry, bonus: Bonus) -> (u64, Odds) {
        match &entry.odds {
            catalog::Odds::Flat(chance) => split_chance(entry.applied(bonus).scale(*chance)),
            catalog::Odds::Pity(rule) => {
                let rising = Rising { ramp: self.catalog.pity[rule].ramp, bonus: entry.applied(bonus) };
                (0, Odds::of(self.rates.get(rising, || rising.rate())))
            }
        }
    }

    fn entry_yield(&self, entry: &Entry, bonus: Bonus) -> Yield {
        let (whole, extra) = self.entry_copies(entry, bonus);
        let otherwise = entry.otherwise.as_ref().map(|otherwise| self.entry_yield(otherwise, bonus));
        let mut won = self.reward_yield(&entry.reward);
        let catalog::Odds::Pity(rule) = &entry.odds else { return won.copies(whole, extra, otherwise) };
        if let Some((pick, featured)) = entry.featured.as_ref().zip(self.catalog.pity[rule].featured) {
            let share = featured_share(featured);
            won = Yield::one_of([(share, self.pick_yield(pick)), (1.0 - share, won)]);
        }
        Yield {
            uses_pity: true,
            ..won.copies(whole, extra, otherwise).marked(|share| share.behind_pity = true)
        }
    }

    fn reward_yield(&self, reward: &Reward) -> Yield {
        let Band { min, max } = reward.count;
        match &reward.target {
            Target::Nothing => Yield::NOTHING,
            Target::Item(item) => Yield::stack(self.item_position(item), min.into(), max.into()),
            Target::Table(table) => self.nested_yield(table).clone().repeated(min.into(), max.into()),
            Target::Pick(pick) => self.pick_yield(pick).repeated(min.into(), max.into()),
        }
    }

    /// At its plain weights, which is how `prefer_unowned` picks once the player owns everything.
    fn pick_yield(&self, pick: &Pick) -> Yield {
        let options =
            pick.options.iter().map(|option| (option.weight.into(), self.reward_yield(&option.reward)));
        let prefers =
            pick.prefer_unowned && pick.options.iter().filter(|option| option.weight > 0).count() > 1;
        Yield::one_of(options).marked(|share| share.behind_ownership |= prefers)
    }
}
