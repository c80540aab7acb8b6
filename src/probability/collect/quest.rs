//! A trial, and the amounts that it is repeated for.

use super::simplify::simplified;
use super::step::{Slot, Slots, Step};
use crate::probability::{Budget, TooCostly};

#[derive(Clone, Debug)]
pub struct Quest {
    pub step: Step,
    /// Each slot's ceiling.
    pub most: Vec<u64>,
    /// It ends when all of these are at their ceilings, or tokens can bring them there.
    pub needs: Vec<Slot>,
    pub shops: Vec<Shop>,
}

#[derive(Clone, Debug)]
pub struct Shop {
    pub tokens: Slot,
    /// Of one of anything that it sells.
    pub price: u64,
    pub sells: Vec<Slot>,
}

/// When a quest ends.
pub struct Finish<'q> {
    pub most: &'q [u64],
    pub needs: &'q [Slot],
    pub shops: &'q [Shop],
}

impl Finish<'_> {
    /// Whether nothing is missing that tokens cannot buy.
    pub fn is_reached(&self, held: impl Fn(Slot) -> u64) -> bool {
        // Hall's theorem: each set of shops must afford what no other shop sells.
        (0..1_u64 << self.shops.len()).all(|set| {
            let shops = |inside: bool| {
                let numbered = self.shops.iter().enumerate();
                numbered.filter(move |(bit, _)| (set >> bit & 1 == 1) == inside).map(|(_, shop)| shop)
            };
            let only_here =
                self.needs.iter().filter(|need| !shops(false).any(|shop| shop.sells.contains(need)));
            let missing: u64 = only_here.map(|&need| self.most[need] - held(need)).sum();
            missing <= shops(true).map(|shop| held(shop.tokens) / shop.price).sum()
        })
    }
}

impl Quest {
    pub(super) fn is_done(&self, held: impl Fn(Slot) -> u64) -> bool {
        Finish { most: &self.most, needs: &self.needs, shops: &self.shops }.is_reached(held)
    }

    /// For these needs alone, and simplified.
    pub(super) fn only(&self, needs: &[Slot], budget: &mut Budget) -> Result<Self, TooCostly> {
        let mut shops = self.shops.clone();
        shops.iter_mut().for_each(|shop| shop.sells.retain(|slot| needs.contains(slot)));
        shops.retain(|shop| !shop.sells.is_empty());
        let wanted = needs.iter().copied().chain(shops.iter().map(|shop| shop.tokens)).collect();
        let step = simplified(&self.step, wanted, &self.most, budget)?;
        Ok(Self { step, most: self.most.clone(), needs: needs.to_vec(), shops })
    }

    /// The needs, in groups that have no draw, counter or shop in common.
    pub(super) fn independent_needs(&self) -> Vec<Vec<Slot>> {
        let mut links: Vec<Slots> = self.needs.iter().map(|&need| [need].into()).collect();
        for shop in &self.shops {
            links.push(shop.sells.iter().copied().chain([shop.tokens]).collect());
        }
        note_links(&self.step, &mut links);

        let mut groups: Vec<Slots> = Vec::new();
        for mut link in links {
            let joined: Vec<_> = groups.extract_if(.., |group| !group.is_disjoint(&link)).collect();
            link.extend(joined.into_iter().flatten());
            groups.push(link);
        }
        let needs_in =
            |group: Slots| self.needs.iter().copied().filter(|need| group.contains(need)).collect();
        groups.into_iter().map(needs_in).filter(|needs: &Vec<_>| !needs.is_empty()).collect()
    }
}

/// Notes the sets of slots that one random choice bears on.
fn note_links(step: &Step, links: &mut Vec<Slots>) {
    match step {
        Step::Each(parts) => parts.iter().for_each(|part| note_links(part, links)),
        Step::Repeat(times, body) if times.as_fixed().is_some() => note_links(body, links),
        step => links.push(step.slots()),
    }
}
