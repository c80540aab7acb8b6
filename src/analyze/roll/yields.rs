//! What a roll gives, item by item, built up from parts that are independent.

use super::behind::Behind;
use crate::probability::{Copies, Count, Gain, Mixture, Odds};

/// One item's part of a yield.
#[derive(Clone, Copy, Debug)]
pub struct Share<G = Gain> {
    /// Its position in the catalog's items, unless the yield is of groups or of attachments.
    pub item: usize,
    pub gain: G,
    pub behind: Behind,
}

#[derive(Clone, Debug)]
pub struct Yield {
    /// Ordered by item.
    pub shares: Vec<Share>,
    /// Of any item at all.
    pub any: Odds,
    pub any_behind: Behind,
    pub uses_pity: bool,
    pub attaches: bool,
}

impl Yield {
    pub const NOTHING: Self = Self {
        shares: Vec::new(),
        any: Odds::NEVER,
        any_behind: Behind::NOTHING,
        uses_pity: false,
        attaches: false,
    };

    pub fn stack(item: usize, gain: Gain) -> Self {
        let share = Share { item, gain, behind: Behind::NOTHING };
        Self { shares: vec![share], any: gain.odds, ..Self::NOTHING }
    }

    pub fn share(&self, item: usize) -> Option<&Share> {
        let index = self.shares.binary_search_by_key(&item, |share| share.item).ok()?;
        Some(&self.shares[index])
    }

    pub fn gain(&self, item: usize) -> Gain {
        self.share(item).map_or(Gain::NONE, |share| share.gain)
    }

    pub fn each(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut all = Self::NOTHING;
        let mut merger = Merger::new(|sum: Share, next| Share {
            item: sum.item,
            gain: sum.gain.plus(next.gain),
            behind: sum.behind.and(next.behind),
        });
        for part in parts {
            merger.add(part.shares);
            all.any = all.any.or(part.any);
            all.any_behind = all.any_behind.and(part.any_behind);
            all.uses_pity |= part.uses_pity;
            all.attaches |= part.attaches;
        }
        Self { shares: merger.finish(), ..all }
    }

    /// Of exactly one branch. The items of a branch with no weight stay, as never dropping.
    pub fn one_of(branches: impl IntoIterator<Item = (f64, Self)>) -> Self {
        let mut total = 0.0;
        let mut any = Odds::ZERO;
        let mut any_behind = Behind::NOTHING;
        let mut uses_pity = false;
        let mut attaches = false;
        let mut merger = Merger::new(|sum: Share<Mixture>, next| Share {
            item: sum.item,
            gain: sum.gain.or(next.gain),
            behind: sum.behind.or(next.behind),
        });
        for (weight, branch) in branches {
            merger.add(branch.shares.iter().map(|share| Share {
                item: share.item,
                gain: Mixture::of(weight, share.gain),
                behind: if weight > 0.0 { share.behind } else { Behind::NOTHING },
            }));
            total += weight;
            any = any.plus_weighted(weight, branch.any);
            any_behind = any_behind.or(branch.any_behind);
            uses_pity |= branch.uses_pity;
            attaches |= branch.attaches;
        }
        let mixed =
            |sum: Share<Mixture>| Share { item: sum.item, gain: sum.gain.out_of(total), behind: sum.behind };
        Self {
            shares: merger.finish().into_iter().map(mixed).collect(),
            any: any.normalized(),
            any_behind,
            uses_pity,
            attaches,
        }
    }

    pub fn repeated(mut self, times: &Count) -> Self {
        for share in &mut self.shares {
            share.gain = share.gain.repeated(times);
        }
        if times.max() > 1 {
            self.change_behind(|behind| behind.and(behind));
        }
        Self { any: times.tries(self.any), ..self }
    }

    pub fn change_behind(&mut self, change: impl Fn(Behind) -> Behind) {
        for share in &mut self.shares {
            share.behind = change(share.behind);
        }
        self.any_behind = change(self.any_behind);
    }

    /// With no copy at all, `otherwise` is given.
    pub fn copies(self, copies: Copies, otherwise: Self) -> Self {
        let Copies { sure, one_more } = copies;
        if sure == 0 {
            return Self::one_of([(one_more.hit, self), (one_more.miss, otherwise)]);
        }
        let more = self.clone().repeated(&Count::exactly(sure + 1));
        let fewer = self.repeated(&Count::exactly(sure));
        Self::one_of([(one_more.hit, more), (one_more.miss, fewer), (0.0, otherwise)])
    }
}

/// Joins the shares of each item. It does so as they come, since many entries may each bring all
/// of a large nested table's items.
struct Merger<G, J> {
    shares: Vec<Share<G>>,
    /// How many were left by the last merge.
    merged: usize,
    join: J,
}

impl<G: Copy, J: Fn(Share<G>, Share<G>) -> Share<G>> Merger<G, J> {
    fn new(join: J) -> Self {
        Self { shares: Vec::new(), merged: 0, join }
    }

    fn add(&mut self, shares: impl IntoIterator<Item = Share<G>>) {
        self.shares.extend(shares);
        if self.shares.len() > 2 * self.merged + 1_024 {
            self.merge();
        }
    }

    fn merge(&mut self) {
        self.shares.sort_by_key(|share| share.item);
        self.shares.dedup_by(|next, sum| {
            let same = next.item == sum.item;
            if same {
                *sum = (self.join)(*sum, *next);
            }
            same
        });
        self.merged = self.shares.len();
    }

    fn finish(mut self) -> Vec<Share<G>> {
        self.merge();
        self.shares
    }
}
