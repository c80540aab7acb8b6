//! One item's way through a table, with the pity counters followed exactly and not averaged.

use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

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
const BUDGET: usize = 20_000_000;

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
}

impl Analyzer<'_> {
    /// `event` is only built for an item behind pity.
    pub(super) fn waits(&self, share: &Share, event: impl FnOnce() -> Result<Event, TooCostly>) -> Waits {
        let waits = if share.behind_pity && share.odds.hit > 0.0 {
            match event().map(|event| event.simplified()) {
                Ok(event) => self.waits.get(format!("{event:?}"), || follow(&event)),
                Err(TooCostly) => Waits { unknown: Some(TOO_COSTLY), ..Waits::default() },
            }
        } else {
            follow(&Event::Fixed(share.odds))
        };
        if share.behind_ownership {
            Waits { percentiles: [None; 3], unknown: Some(OWNERSHIP), ..waits }
        } else {
            waits
        }
    }
}

pub fn follow(event: &Event) -> Waits {
    let known = |first, percentiles| Waits { first: Some(first), percentiles, ..Waits::default() };
    if let Event::Fixed(odds) = event {
        return known(*odds, odds.percentiles());
    }
    if let Some(rising) = lone_rule(event) {
        return known(rising.odds(0), wait(&rising).map_or([None; 3], |wait| wait.percentiles));
    }
    let first = Chain::new(event).and_then(|mut chain| chain.first_trial()).ok();
    let percentiles = Chain::new(event).and_then(|mut chain| chain.percentiles());
    let long_run = event.reuses_a_counter().then(|| Chain::new(event)?.long_run_rate()).and_then(Result::ok);
    Waits {
        first,
        percentiles: percentiles.unwrap_or_default(),
        long_run,
        unknown: percentiles.err().map(|_| TOO_COSTLY),
    }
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
}

impl<'a> Tracer<'a> {
    pub fn new(analyzer: &'a Analyzer<'a>) -> Self {
        Self { analyzer, item: 0, visited: 0, attempts: 0 }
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
            _ if self.visited > BUDGET => return Err(TooCostly),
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
