//! A goal's wait, from every way that the real runtime can roll from every state.
//!
//! Every draw must be decided by one of [`QUARTERS`]: chances are multiples of 25 %, and weights and
//! counts have 1, 2 or 4 equal cases.

use std::collections::BTreeMap;

use lootc::{Content, Player, PlayerState};
use serde_json::{Value, json};

/// Outputs that fall in each quarter of a chance, and leave each remainder of 2 and of 4 equally often.
const QUARTERS: [u32; 4] = [1_000_000_000, 1_250_000_001, 1_500_000_002, 1_750_000_003];
const MOST_DRAWS: usize = 5;
const MOST_ROLLS: usize = 6_000;
const MOST_TRIES: u64 = 2_000;
/// From these on, no chance in the random content changes, and more tokens buy nothing that is wanted.
const CEILINGS: [(&str, u64); 3] = [("failures", 3), ("featured_misses", 1), ("tokens", 18)];

pub struct TooLarge;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    /// A `PlayerState`'s counters by rule, as JSON.
    counters: BTreeMap<String, BTreeMap<&'static str, u64>>,
    held: BTreeMap<String, u64>,
    runs_today: u64,
}

type Crowd = BTreeMap<State, f64>;

pub struct Game<'c> {
    pub content: &'c Content<'c>,
    /// Each table, and the chance that a run rolls it.
    pub sources: Vec<(&'c str, f64)>,
    pub want: BTreeMap<String, u64>,
    pub runs_per_day: u64,
    /// The rules whose cap is for a session, which is one run.
    pub session_rules: Vec<String>,
    pub rolls: usize,
}

pub struct Answer {
    /// After each number of tries.
    pub waiting: Vec<f64>,
    pub max: Option<u64>,
}

impl Game<'_> {
    pub fn solve(&mut self) -> Result<Answer, TooLarge> {
        let mut states = vec![State::default()];
        let mut moves: Vec<Vec<(usize, f64)>> = Vec::new();
        while let Some(state) = states.get(moves.len()).cloned() {
            let mut onward = Vec::new();
            for (next, chance) in self.run(state)? {
                if self.is_done(&next) {
                    continue;
                }
                let number = states.iter().position(|known| *known == next).unwrap_or(states.len());
                states.extend((number == states.len()).then_some(next));
                onward.push((number, chance));
            }
            moves.push(onward);
        }
        Ok(follow(&moves))
    }

    fn run(&mut self, state: State) -> Result<Crowd, TooLarge> {
        let mut crowd = Crowd::from([(state, 1.0)]);
        for (table, chance) in self.sources.clone() {
            let mut after = Crowd::new();
            for (state, share) in crowd {
                self.roll(table, &state, share * chance, &mut after)?;
                if chance < 1.0 {
                    *after.entry(state).or_default() += share * (1.0 - chance);
                }
            }
            crowd = after;
        }
        let mut rested = Crowd::new();
        for (mut state, share) in crowd {
            state.runs_today = (state.runs_today + 1) % self.runs_per_day;
            for (rule, counters) in &mut state.counters {
                if state.runs_today == 0 || self.session_rules.contains(rule) {
                    counters.insert("cap_wins", 0);
                }
            }
            *rested.entry(state).or_default() += share;
        }
        Ok(rested)
    }

    fn roll(&mut self, table: &str, state: &State, share: f64, after: &mut Crowd) -> Result<(), TooLarge> {
        let before = self.stored(state);
        let owns = |item: &str| state.held.contains_key(item);
        // Which quarter each draw falls in. It is counted up like a number with as many digits as the roll draws.
        let mut script: Vec<usize> = Vec::new();
        loop {
            let mut draws = 0;
            let mut rng = || {
                draws += 1;
                script.resize(script.len().max(draws), 0);
                QUARTERS[script[draws - 1]]
            };
            let mut stored = before.clone();
            let mut drops = Vec::new();
            let mut player = Player::new(&mut stored, 0).owning(&owns);
            self.content.table(table).unwrap().roll_drops_for(&mut player, &mut rng, 0.0, &mut drops);
            self.rolls += 1;
            if script.len() > MOST_DRAWS || self.rolls > MOST_ROLLS {
                return Err(TooLarge);
            }
            let mut next = State { counters: counters_of(&stored), ..state.clone() };
            for stack in drops {
                let held = next.held.entry(stack.item.to_owned()).or_default();
                *held = (*held + u64::from(stack.count)).min(self.want.get(stack.item).copied().unwrap_or(1));
            }
            *after.entry(next).or_default() += share * 0.25_f64.powi(script.len() as i32);

            while script.last() == Some(&(QUARTERS.len() - 1)) {
                script.pop();
            }
            let Some(last) = script.last_mut() else { return Ok(()) };
            *last += 1;
        }
    }

    /// It is always day 0 and session 0; the end of a run clears the tallies instead.
    fn stored(&self, state: &State) -> PlayerState {
        let mut rules = json!(state.counters);
        for (rule, counters) in rules.as_object_mut().unwrap() {
            counters[if self.session_rules.contains(rule) { "cap_session" } else { "cap_day" }] = 0.into();
        }
        serde_json::from_value(json!({ "version": 1, "pity": rules })).unwrap()
    }

    fn is_done(&self, state: &State) -> bool {
        let mut missing = Vec::new();
        for (item, amount) in &self.want {
            let held = state.held.get(item).copied().unwrap_or(0);
            missing.extend((held..*amount).map(|_| item.as_str()));
        }
        let rules: Vec<_> = state.counters.keys().map(String::as_str).collect();
        self.can_buy(&missing, &rules, &self.stored(state))
    }

    /// Tries every way to spend the tokens.
    fn can_buy(&self, missing: &[&str], rules: &[&str], stored: &PlayerState) -> bool {
        let [item, rest @ ..] = missing else { return true };
        rules.iter().any(|rule| {
            let mut left = stored.clone();
            self.content.pity(rule).unwrap().redeem(&mut left, item).is_ok()
                && self.can_buy(rest, rules, &left)
        })
    }
}

fn counters_of(stored: &PlayerState) -> BTreeMap<String, BTreeMap<&'static str, u64>> {
    let stored = serde_json::to_value(stored).unwrap();
    let kept = |counters: &Value| {
        let ceilings = CEILINGS.into_iter().chain([("cap_wins", u64::MAX)]);
        ceilings.map(|(name, most)| (name, counters[name].as_u64().unwrap().min(most))).collect()
    };
    stored["pity"]
        .as_object()
        .unwrap()
        .iter()
        .map(|(rule, counters)| (rule.clone(), kept(counters)))
        .collect()
}

fn follow(moves: &[Vec<(usize, f64)>]) -> Answer {
    let mut shares = vec![0.0; moves.len()];
    shares[0] = 1.0;
    let mut answer = Answer { waiting: vec![1.0], max: None };
    for tries in 1..=MOST_TRIES {
        let mut next = vec![0.0; moves.len()];
        for (share, onward) in shares.iter().zip(moves) {
            onward.iter().for_each(|&(to, chance)| next[to] += share * chance);
        }
        shares = next;
        let waiting = shares.iter().sum();
        answer.waiting.push(waiting);
        if waiting == 0.0 {
            answer.max = Some(tries);
        }
        // A bounded wait passes no state twice.
        if waiting == 0.0 || (waiting < 1e-18 && tries > moves.len() as u64) {
            break;
        }
    }
    answer
}
