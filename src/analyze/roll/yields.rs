//! What a roll gives, item by item, built up from parts that are independent.

use crate::probability::{Copies, Count, Gain, Mixture, Odds};

/// What, beside plain draws, decides whether something comes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Behind {
    pub pity: bool,
    pub ownership: bool,
}

impl Behind {
    fn or(self, other: Self) -> Self {
        Self { pity: self.pity || other.pity, ownership: self.ownership || other.ownership }
    }
}

/// One item's part of a yield.
#[derive(Clone, Copy, Debug)]
pub struct Share<G = Gain> {
    /// Its position in the catalog's items.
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
    pub uses_pity: bool,
}

impl Yield {
    pub const NOTHING: Self = Self { shares: Vec::new(), any: Odds::NEVER, uses_pity: false };

    pub fn stack(item: usize, gain: Gain) -> Self {
        let share = Share { item, gain, behind: Behind::default() };
        Self { shares: vec![share], any: gain.odds, uses_pity: false }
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
            behind: sum.behind.or(next.behind),
        });
        for part in parts {
            merger.add(part.shares);
            all.any = all.any.or(part.any);
            all.uses_pity |= part.uses_pity;
        }
        Self { shares: merger.finish(), ..all }
    }

    /// Of exactly one branch. The items of a branch with no weight stay, as never dropping.
    pub fn one_of(branches: impl IntoIterator<Item = (f64, Self)>) -> Self {
        let mut total = 0.0;
        let mut any = Odds::ZERO;
        let mut uses_pity = false;
        let mut merger = Merger::new(|sum: Share<Mixture>, next| Share {
            item: sum.item,
            gain: sum.gain.or(next.gain),
            behind: sum.behind.or(next.behind),
        });
        for (weight, branch) in branches {
            merger.add(branch.shares.iter().map(|share| Share {
                item: share.item,
                gain: Mixture::of(weight, share.gain),
                behind: if weight > 0.0 { share.behind } else { Behind::default() },
            }));
            total += weight;
            any = any.plus_weighted(weight, branch.any);
            uses_pity |= branch.uses_pity;
        }
        let mixed =
            |sum: Share<Mixture>| Share { item: sum.item, gain: sum.gain.out_of(total), behind: sum.behind };
        Self { shares: merger.finish().into_iter().map(mixed).collect(), any: any.normalized(), uses_pity }
    }

    pub fn repeated(mut self, times: Count) -> Self {
        for share in &mut self.shares {
            share.gain = share.gain.repeated(times);
        }
        Self { any: times.tries(self.any), ..self }
    }

    /// With no copy at all, `otherwise` is given.
    pub fn copies(self, copies: Copies, otherwise: Self) -> Self {
        let Copies { sure, one_more } = copies;
        if sure == 0 {
            return Self::one_of([(one_more.hit, self), (one_more.miss, otherwise)]);
        }
        let more = self.clone().repeated(Count::exactly(sure + 1));
        let fewer = self.repeated(Count::exactly(sure));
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
