//! Every way that the real runtime can roll a table, from every state that a player can get into.

use std::collections::BTreeMap;

use lootc::{Content, Loot, Player, PlayerState, Table};
use serde_json::{Value, json};

use super::content::{LAST_FAILURE, LAST_FEATURED_MISS};

/// Outputs that fall in each quarter of a chance, and leave each remainder of 2 and of 4 equally often.
const QUARTERS: [u32; 4] = [1_000_000_000, 1_250_000_001, 1_500_000_002, 1_750_000_003];
/// Past these, the content is too large to enumerate quickly.
const MOST_DRAWS: usize = 6;
const MOST_ROLLS: usize = 8_000;
const MOST_STATES: usize = 40;

pub struct TooLarge;

/// By item, and by [`pair`] for what is attached.
pub type Drops = BTreeMap<String, u64>;

pub const WITH: &str = " with ";

pub fn pair(item: &str, attached: &str) -> String {
    format!("{item}{WITH}{attached}")
}

/// The chance of each next state and drops.
pub type Outcomes = BTreeMap<(usize, Drops), f64>;

/// Numbers the states as they are met. State 0 is a new player's.
pub struct Enumerator<'c> {
    content: &'c Content<'c>,
    bonus_pct: f64,
    pub states: Vec<PlayerState>,
    known: BTreeMap<(String, usize), Outcomes>,
    rolls: usize,
}

impl<'c> Enumerator<'c> {
    pub fn new(content: &'c Content<'c>, bonus_pct: f64) -> Self {
        Self { content, bonus_pct, states: vec![PlayerState::default()], known: BTreeMap::new(), rolls: 0 }
    }

    pub fn roll(&mut self, table: &str, state: usize) -> Result<Outcomes, TooLarge> {
        let key = (table.to_owned(), state);
        if !self.known.contains_key(&key) {
            let outcomes = self.enumerate(self.content.table(table).unwrap(), state)?;
            self.known.insert(key.clone(), outcomes);
        }
        Ok(self.known[&key].clone())
    }

    fn enumerate(&mut self, table: Table<'c>, state: usize) -> Result<Outcomes, TooLarge> {
        let mut outcomes = Outcomes::new();
        let mut numbered: Vec<(PlayerState, usize)> = Vec::new();
        // Which quarter each draw falls in. It is counted up like a number with as many digits as the roll draws.
        let mut script = Vec::new();
        loop {
            let (after, drops) = self.play(table, state, &mut script)?;
            let next = match numbered.iter().find(|(known, _)| *known == after) {
                Some((_, number)) => *number,
                None => {
                    let number = self.number(&after)?;
                    numbered.push((after, number));
                    number
                }
            };
            *outcomes.entry((next, drops)).or_default() += 0.25_f64.powi(script.len() as i32);

            while script.last() == Some(&(QUARTERS.len() - 1)) {
                script.pop();
            }
            let Some(last) = script.last_mut() else { return Ok(outcomes) };
            *last += 1;
        }
    }

    /// One roll by a player who owns everything. Draws past the script's end are added to it.
    fn play(
        &mut self,
        table: Table<'c>,
        state: usize,
        script: &mut Vec<usize>,
    ) -> Result<(PlayerState, Drops), TooLarge> {
        let mut draws = 0;
        let mut rng = || {
            draws += 1;
            script.resize(script.len().max(draws), 0);
            QUARTERS[script[draws - 1]]
        };
        let mut after = self.states[state].clone();
        let mut loot = Loot::default();
        table.given(&self.content.context()).unwrap().roll_for(
            &mut Player::new(&mut after, 0).owning(&|_| true),
            &mut rng,
            self.bonus_pct,
            &mut loot,
        );
        self.rolls += 1;
        if script.len() > MOST_DRAWS || self.rolls > MOST_ROLLS {
            return Err(TooLarge);
        }
        let mut drops = Drops::new();
        for (position, stack) in loot.drops().iter().enumerate() {
            for attached in loot.attached_to(position) {
                *drops.entry(pair(stack.item, attached.item)).or_default() += u64::from(attached.count);
            }
            *drops.entry(stack.item.to_owned()).or_default() += u64::from(stack.count);
        }
        Ok((after, drops))
    }

    fn number(&mut self, state: &PlayerState) -> Result<usize, TooLarge> {
        let state = what_matters(state);
        if let Some(number) = self.states.iter().position(|known| *known == state) {
            return Ok(number);
        }
        self.states.push(state);
        if self.states.len() > MOST_STATES { Err(TooLarge) } else { Ok(self.states.len() - 1) }
    }
}

/// Less tokens and caps, and with the counters held at the last value that changes a chance.
fn what_matters(state: &PlayerState) -> PlayerState {
    let mut stored = serde_json::to_value(state).unwrap();
    stored["pity"].as_object_mut().unwrap().retain(|_, counters: &mut Value| {
        let failures = counters["failures"].as_u64().unwrap().min(LAST_FAILURE);
        let misses = counters["featured_misses"].as_u64().unwrap().min(LAST_FEATURED_MISS);
        *counters = json!({ "failures": failures, "featured_misses": misses });
        failures + misses > 0
    });
    serde_json::from_value(stored).unwrap()
}
