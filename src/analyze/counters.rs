//! One item's way through a table, with the pity counters followed exactly and not averaged.

use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Analyzer;
use super::pity::Rising;
use super::yields::Share;
use crate::model::catalog::{self, Entry, Pick, Reward, Table, Target};
use crate::probability::chain::{self, Chain};
use crate::probability::waiting::{Schedule, wait};
use crate::probability::{Odds, TooCostly};
use crate::runtime::bonus::Bonus;

pub type Event = chain::Event<Rising>;

pub const TOO_COSTLY: &str = "following its pity counters exactly would take too long";
const OWNERSHIP: &str = "it depends on what the player already owns";
/// Entries and options visited in all, for the items of one table or scenario.
const MOST_VISITS: usize = 20_000_000;
/// The work of all their chains, since each item may have one of its own.
const MOST_WORK: u64 = 6_000_000_000;
/// What a byte of a chain's description counts for, which bounds the memory of the memo.
const WORK_PER_BYTE: u64 = 50;

/// Results shared between threads.
pub struct Memo<K, V>(Mutex<FxHashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Copy> Memo<K, V> {
    pub fn get(&self, key: K, compute: impl FnOnce() -> V) -> V {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = lock().get(&key).copied();
        known.unwrap_or_else(|| {
            let value = compute();
            lock().insert(key, value);
            value
        })
    }
}

/// How long a new player waits for an item.
#[derive(Clone, Copy, Debug, Default)]
pub struct Waits {
    /// Of the very first roll or run.
    pub first: Option<Odds>,
    pub percentiles: [Option<u64>; 3],
    /// The share of rolls that give it in the long run, where attempts within one roll share a counter.
    pub long_run: Option<f64>,
    /// Why the figures that are missing could not be given.
    pub unknown: Option<&'static str>,
    work: u64,
}

pub fn follow(event: &Event) -> Waits {
    let known = |first, percentiles| Waits { first: Some(first), percentiles, ..Waits::default() };
    if let Event::Fixed(odds) = event {
        return known(*odds, odds.percentiles());
    }
    if let Some(rising) = lone_rule(event) {
        return known(rising.odds(0), wait(&rising).map_or([None; 3], |wait| wait.percentiles));
    }
    let mut work = 0;
    let first = ask(event, &mut work, Chain::first_trial).ok();
    let percentiles = ask(event, &mut work, Chain::percentiles);
    let long_run =
        event.reuses_a_counter().then(|| ask(event, &mut work, Chain::long_run_rate)).and_then(Result::ok);
    Waits {
        first,
        percentiles: percentiles.unwrap_or_default(),
        long_run,
        unknown: percentiles.err().map(|_| TOO_COSTLY),
        work,
    }
}

fn ask<'e, T>(
    event: &'e Event,
    work: &mut u64,
    question: fn(&mut Chain<'e, Rising>) -> Result<T, TooCostly>,
) -> Result<T, TooCostly> {
    let mut chain = Chain::new(event)?;
    let answer = question(&mut chain);
    *work += chain.work() as u64;
    answer
}

/// The rule, if the event is just one attempt that gives the item when it wins. That has a closed form.
pub fn lone_rule(event: &Event) -> Option<Rising> {
    match event {
        Event::Attempt { schedule, won, lost, .. }
            if **won == Event::Fixed(Odds::ALWAYS) && **lost == Event::NEVER =>
        {
            Some(*schedule)
        }
        _ => None,
    }
}

/// Turns tables into events for one item after another.
pub struct Tracer<'a> {
    analyzer: &'a Analyzer<'a>,
    item: usize,
    visited: usize,
    attempts: usize,
    /// Each event is paid for once here, whether or not another thread solved it first.
    followed: FxHashSet<String>,
    work: u64,
}

impl<'a> Tracer<'a> {
    pub fn new(analyzer: &'a Analyzer<'a>) -> Self {
        Self { analyzer, item: 0, visited: 0, attempts: 0, followed: FxHashSet::default(), work: 0 }
    }

    /// `event` is only built for an item behind pity.
    pub fn waits(
        &mut self,
        share: &Share,
        event: impl FnOnce(&mut Self) -> Result<Event, TooCostly>,
    ) -> Waits {
        let waits = if share.behind_pity && share.odds.hit > 0.0 {
            let followed = event(self).and_then(|event| self.follow_within_budget(&event.simplified()));
            followed.unwrap_or(Waits { unknown: Some(TOO_COSTLY), ..Waits::default() })
        } else {
            follow(&Event::Fixed(share.odds))
        };
        if share.behind_ownership {
            Waits { percentiles: [None; 3], unknown: Some(OWNERSHIP), ..waits }
        } else {
            waits
        }
    }

    fn follow_within_budget(&mut self, event: &Event) -> Result<Waits, TooCostly> {
        let key = format!("{event:?}");
        let is_free =
            matches!(event, Event::Fixed(_)) || lone_rule(event).is_some() || self.followed.contains(&key);
        if !is_free && self.work > MOST_WORK {
            // Building the key was work too; counting it soon stops the tracing as well.
            self.visited += key.len() / 10;
            return Err(TooCostly);
        }
        let waits = self.analyzer.waits.get(key.clone(), || follow(event));
        if !is_free {
            self.work += waits.work + WORK_PER_BYTE * key.len() as u64;
            self.followed.insert(key);
        }
        Ok(waits)
    }

    pub fn trace(&mut self, item: usize, table: &Table, bonus: Bonus) -> Result<Event, TooCostly> {
        (self.item, self.attempts) = (item, 0);
        self.table(table, bonus)
    }

    fn table(&mut self, table: &Table, bonus: Bonus) -> Result<Event, TooCostly> {
        table
            .entries
            .iter()
            .map(|entry| self.entry(entry, bonus))
            .collect::<Result<Vec<_>, _>>()
            .map(Event::each)
    }

    fn entry(&mut self, entry: &Entry, bonus: Bonus) -> Result<Event, TooCostly> {
        const MOST_ATTEMPTS: usize = 10_000;
        let lost =
            entry.otherwise.as_ref().map_or(Ok(Event::NEVER), |otherwise| self.entry(otherwise, bonus))?;
        let before = self.attempts;
        let mut won = self.reward(&entry.reward)?;
        let catalog::Odds::Pity(id) = &entry.odds else {
            let (whole, extra) = self.analyzer.entry_copies(entry, bonus);
            if whole == 0 {
                return Ok(Event::one_of([(extra.hit, won), (extra.miss, lost)]));
            }
            self.attempts += self.attempts - before;
            let one_more = Event::one_of([(extra.hit, won.clone()), (extra.miss, Event::NEVER)]);
            return (self.attempts <= MOST_ATTEMPTS)
                .then(|| Event::each([won.repeat(whole, whole), one_more]))
                .ok_or(TooCostly);
        };
        self.attempts += 1;
        let found = self.analyzer.catalog.pity.get_full(id).filter(|_| self.attempts <= MOST_ATTEMPTS);
        let (position, _, rule) = found.ok_or(TooCostly)?;
        if let Some((pick, featured)) = entry.featured.as_ref().zip(rule.featured) {
            won = Event::attempt(2 * position + 1, Rising::of_featured(featured), self.pick(pick)?, won);
        }
        Ok(Event::attempt(2 * position, Rising { ramp: rule.ramp, bonus: entry.applied(bonus) }, won, lost))
    }

    fn reward(&mut self, reward: &Reward) -> Result<Event, TooCostly> {
        self.visited += 1;
        let analyzer = self.analyzer;
        let once = match &reward.target {
            _ if self.visited > MOST_VISITS => return Err(TooCostly),
            Target::Item(item) if *item == analyzer.catalog.items.keys()[self.item] => {
                Event::Fixed(Odds::ALWAYS)
            }
            Target::Item(_) | Target::Nothing => return Ok(Event::NEVER),
            Target::Pick(pick) => self.pick(pick)?,
            Target::Table(id) => match analyzer.nested_yield(id) {
                nested if nested.uses_pity => self.table(&analyzer.catalog.tables[id], Bonus::NONE)?,
                nested => Event::Fixed(nested.share(self.item).map_or(Odds::NEVER, |share| share.odds)),
            },
        };
        Ok(once.repeat(reward.count.min.into(), reward.count.max.into()))
    }

    fn pick(&mut self, pick: &Pick) -> Result<Event, TooCostly> {
        let options =
            pick.options.iter().map(|option| Ok((option.weight.into(), self.reward(&option.reward)?)));
        options.collect::<Result<Vec<_>, _>>().map(Event::one_of)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::catalog::Catalog;
    use crate::runtime::pity::Ramp;

    /// Attempts on one counter that wins every third time; only the last gives the item.
    fn last_of(attempts: usize) -> Event {
        let rising = Rising {
            ramp: Ramp { base: 0, step: 0, after_failures: 0, hard_at: Some(3) },
            bonus: Bonus::NONE,
        };
        let won = |attempt| Event::Fixed(if attempt == attempts { Odds::ALWAYS } else { Odds::NEVER });
        Event::each((1..=attempts).map(|attempt| Event::attempt(0, rising, won(attempt), Event::NEVER)))
    }

    #[test]
    fn the_items_of_a_table_share_one_budget() {
        let catalog = Catalog::default();
        let analyzer = Analyzer::plain(&catalog);
        // The second time, the memo already holds the answers.
        for _ in 0..2 {
            let mut tracer = Tracer { work: MOST_WORK, ..Tracer::new(&analyzer) };
            let medians = [3, 2, 3, 1].map(|attempts| {
                tracer.follow_within_budget(&last_of(attempts)).ok().and_then(|waits| waits.percentiles[0])
            });
            assert_eq!(medians, [Some(1), None, Some(1), Some(3)]);
        }
    }
}
