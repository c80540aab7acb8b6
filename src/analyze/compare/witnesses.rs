//! The values at which an edited table differs most, which may lie between its listed cases.

use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::shared_params::SharedParams;
use crate::analyze::cases::{Reached, nested_in, reached_parts, values_where};
use crate::model::catalog::{
    Catalog, Condition, Given, Lookup, Number, Part, Reference, Search, Table, Target, Trigger,
    nearest_defaults,
};
use crate::model::{Id, Kind};

/// Two ratios this near each other are the same but for rounding.
const ROUNDING: f64 = 1e-5;

/// For each of the differing tables.
pub fn witnesses<'c>(
    old: &Catalog,
    new: &Catalog,
    shared: &SharedParams,
    differing: &[Reference<'c>],
) -> FxHashMap<&'c Id, Vec<Given>> {
    if shared.params.is_empty() {
        return FxHashMap::default();
    }
    let finder = WitnessFinder { old, new, shared, known: Mutex::default() };
    let is_on_both_sides = |id: &Id| old.tables.contains_key(id) && new.tables.contains_key(id);
    let tables = differing.par_iter().filter(|(kind, id)| *kind == Kind::Table && is_on_both_sides(id));
    tables.map(|&(_, id)| (id, finder.witnesses(id))).collect()
}

struct WitnessFinder<'w> {
    old: &'w Catalog,
    new: &'w Catalog,
    shared: &'w SharedParams,
    /// An inherited number is met in every heir.
    known: Mutex<FxHashMap<[Varied; 2], Vec<Given>>>,
}

/// A number on one side, and the values under which a roll gets to it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Varied {
    number: Number,
    when: Option<Condition>,
}

/// Tells which part on one side is which on the other.
#[derive(PartialEq, Eq, Hash)]
struct Identity<'c> {
    is_entry: bool,
    gives: Option<&'c Id>,
}

impl WitnessFinder<'_> {
    /// For a table that both sides have. The values are those of the shared parameters.
    fn witnesses(&self, table: &Id) -> Vec<Given> {
        let old = self.old.tables[table].as_shipped();
        let new = self.new.tables[table].as_shipped();
        let mut witnesses = Vec::new();
        for (before, after) in pay(old).into_iter().zip(pay(new)) {
            witnesses.extend(self.extremes([before, after].map(|number| Varied { number, when: None })));
        }
        let mut old_parts = by_identity(old);
        for (identity, new_parts) in by_identity(new) {
            let mut earlier = old_parts.remove(&identity).unwrap_or_default().into_iter();
            for after in &new_parts {
                match earlier.next() {
                    Some(before) => witnesses.extend(self.between(&before, after)),
                    None => witnesses.extend(self.peaks(after, self.new)),
                }
            }
            witnesses.extend(earlier.flat_map(|removed| self.peaks(&removed, self.old)));
        }
        witnesses.extend(old_parts.values().flatten().flat_map(|removed| self.peaks(removed, self.old)));
        witnesses.sort();
        witnesses.dedup();
        witnesses
    }

    fn between(&self, before: &Reached<'_>, after: &Reached<'_>) -> Vec<Given> {
        let mut witnesses = self.where_one_holds(before.when.as_ref(), after.when.as_ref());
        for (old_number, new_number) in numbers(before.part).into_iter().zip(numbers(after.part)) {
            witnesses.extend(self.extremes([
                Varied { number: old_number, when: before.when.clone() },
                Varied { number: new_number, when: after.when.clone() },
            ]));
        }
        // Those extremes know nothing of the part's other numbers, which may be 0 there.
        let shows_it = |given: &Given| {
            after.gives_at(&self.shared.on_side(given, self.new))
                || before.gives_at(&self.shared.on_side(given, self.old))
        };
        if before.part != after.part {
            if !witnesses.iter().any(shows_it) {
                witnesses.extend(self.peak(after, self.new));
            }
            witnesses.extend(self.nested_peaks(after, self.new));
        }
        witnesses
    }

    /// For a part that only one side has.
    fn peaks(&self, reached: &Reached<'_>, side: &Catalog) -> Vec<Given> {
        self.peak(reached, side).into_iter().chain(self.nested_peaks(reached, side)).collect()
    }

    /// `None` too for a part with no varying number, which the usual cases show.
    fn peak(&self, reached: &Reached<'_>, side: &Catalog) -> Option<Given> {
        if reached.factors.is_empty() {
            return None;
        }
        Some(self.shared.of_side(&reached.peak(&side.params)?, side))
    }

    /// Those of what the part's nested tables give, leaving out all that they give by default.
    fn nested_peaks(&self, outer: &Reached<'_>, side: &Catalog) -> Vec<Given> {
        let mut rolled = Vec::new();
        outer.part.walk(&mut |part| rolled.extend(nested_in(side, part).map(|table| (Kind::Table, table))));
        let tables = side.reached_from(rolled).into_iter().filter(|(kind, _)| *kind == Kind::Table);
        let templates = tables.filter_map(|(_, id)| side.tables[id].template.as_deref());
        let hidden = templates.flat_map(reached_parts).filter(|inner| !inner.gives_at(&side.values));
        hidden.filter_map(|inner| self.peak(&inner.under(outer), side)).collect()
    }

    /// Values under which one of the two holds and the other does not.
    fn where_one_holds(&self, old: Option<&Condition>, new: Option<&Condition>) -> Vec<Given> {
        // Two conditions can be joined only while their numbers stand for the same values.
        if old == new || self.old.params != self.new.params {
            return Vec::new();
        }
        let only = |holds: Option<&Condition>, fails: Option<&Condition>| {
            let fails = fails.filter(|when| !when.tests.is_empty())?.clone().negated();
            values_where(&Condition::both(holds.cloned(), Some(fails))?, &self.new.params, &Given::default())
        };
        only(old, new).into_iter().chain(only(new, old)).collect()
    }

    /// Where the number rises most, and where it falls most.
    fn extremes(&self, pair: [Varied; 2]) -> Vec<Given> {
        if pair[0].number == pair[1].number && self.old.params == self.new.params {
            return Vec::new();
        }
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(pair).or_insert_with_key(|[old, new]| self.find_extremes(old, new)).clone()
    }

    fn find_extremes(&self, old: &Varied, new: &Varied) -> Vec<Given> {
        let mut moves = Vec::new();
        for given in self.cases_of(old, self.old).into_iter().chain(self.cases_of(new, self.new)) {
            let before = old.number.at(&self.shared.on_side(&given, self.old));
            let after = new.number.at(&self.shared.on_side(&given, self.new));
            if before != after {
                moves.push((after as f64 / before as f64, given));
            }
        }
        // A number that is only scaled differs most wherever rounding has it, which tells nothing.
        if let Some((first, given)) = moves.first()
            && moves.iter().all(|(ratio, _)| ratio == first || (ratio / first - 1.0).abs() < ROUNDING)
        {
            return vec![given.clone()];
        }
        moves.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        moves.first().into_iter().chain(moves.last()).map(|(_, given)| given.clone()).collect()
    }

    /// Each of the number's cases that a roll can get to.
    fn cases_of(&self, varied: &Varied, side: &Catalog) -> Vec<Given> {
        let regions = match varied.number.lookup() {
            Some(lookup) => lookup.regions_where(|_| true).collect(),
            None => vec![Default::default()],
        };
        let mut cases = Vec::new();
        for region in regions {
            let nearest = nearest_defaults(&side.params, &region);
            let given = match varied.when.as_ref().map(|when| when.search(&side.params, region)) {
                Some(Search::Never) => continue,
                Some(Search::Found(given)) => given,
                Some(Search::Unknown) | None => nearest,
            };
            cases.push(self.shared.of_side(&given, side));
        }
        cases
    }
}

fn by_identity(template: &Table) -> FxHashMap<Identity<'_>, Vec<Reached<'_>>> {
    let mut parts = FxHashMap::<_, Vec<_>>::default();
    for reached in reached_parts(template) {
        let gives = match &reached.part.reward().target {
            Target::Item(id) | Target::Table(id) => Some(id),
            Target::Nothing | Target::Pick(_) => None,
        };
        let is_entry = matches!(reached.part, Part::Entry(_));
        parts.entry(Identity { is_entry, gives }).or_default().push(reached);
    }
    parts
}

fn pay(table: &Table) -> [Number; 3] {
    match table.varying_pay.as_deref().cloned() {
        Some(pay) => [pay.gold_min, pay.gold_max, pay.xp_base],
        None => [table.gold.min, table.gold.max, table.xp_base].map(|amount| Number::Fixed(amount.into())),
    }
}

/// Its chance or weight, and the ends of its count.
fn numbers(part: Part<'_>) -> [Number; 3] {
    let either =
        |lookup: &Option<Arc<Lookup>>, fixed| lookup.clone().map_or(Number::Fixed(fixed), Number::Varying);
    let share = match part {
        Part::Entry(entry) => match entry.trigger {
            Trigger::Flat(chance) => either(&entry.varying_chance, chance),
            Trigger::Pity(_) => Number::Fixed(0),
        },
        Part::Choice(option) => either(&option.varying_weight, option.weight.into()),
    };
    let reward = part.reward();
    match &reward.varying_count {
        Some(count) => [share, count.min.clone(), count.max.clone()],
        None => [share, Number::Fixed(reward.count.min.into()), Number::Fixed(reward.count.max.into())],
    }
}
