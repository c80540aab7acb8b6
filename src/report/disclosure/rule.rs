//! Each pity rule in words. A sentence appears only where it applies, and promises only what holds.

use indexmap::IndexSet;

use super::model::{Relation, Section, published, rate};
use super::outline::{MetRule, Outline};
use crate::analyze::Analyzer;
use crate::analyze::ceiling::{Ceiling, Goal};
use crate::analyze::figures::pity::PityFigures;
use crate::analyze::rule_uses::RuleUse;
use crate::diagnostic::words::{counted, grouped, listed};
use crate::model::Id;
use crate::model::authored::Period;
use crate::model::catalog::Pity;
use crate::plan::{Attempt, Counter};
use crate::runtime::bonus::{Bonus, percent};

const UNLESS_CAPPED: &str = ", unless a win is over the limit";

/// A rule, as far as it bears on one page.
pub struct Rule<'a> {
    analyzer: &'a Analyzer<'a>,
    outline: &'a Outline,
    met: &'a MetRule,
    rule: &'a Pity,
    figures: PityFigures,
    uses_here: Vec<RuleUse<'a>>,
    uses_elsewhere: Vec<RuleUse<'a>>,
}

impl<'a> Rule<'a> {
    pub fn all(analyzer: &'a Analyzer<'a>, outline: &'a Outline) -> Vec<Self> {
        let mut rules = Vec::new();
        for (id, met) in &outline.rules {
            let (uses_here, uses_elsewhere) =
                analyzer.uses_of(id).into_iter().partition(|used| outline.covers(used.table));
            let rule = &analyzer.catalog.pity[id];
            rules.push(Self {
                analyzer,
                outline,
                met,
                rule,
                figures: analyzer.pity(id),
                uses_here,
                uses_elsewhere,
            });
        }
        rules
    }

    /// Whether what happened before changes the chance of a win, or of a featured one.
    pub fn has_guarantee(&self) -> bool {
        self.rule.ramp.moves() || self.featured().any(|featured| featured.ramp.moves())
    }

    pub fn is_shared_elsewhere(&self) -> bool {
        self.has_guarantee() && !self.uses_elsewhere.is_empty()
    }

    pub fn has_cap(&self) -> bool {
        self.rule.cap.is_some()
    }

    pub fn featured_items(&self) -> IndexSet<&'a Id> {
        self.featured().flat_map(|featured| self.analyzer.featured_items(featured)).collect()
    }

    fn featured(&self) -> impl Iterator<Item = &'a Attempt> {
        self.uses_here.iter().filter_map(RuleUse::featured)
    }

    pub fn section(&self) -> Section {
        let mut sentences = self.chance();
        sentences.extend(self.ceiling_in_rolls());
        sentences.extend(self.featuring());
        sentences.extend(self.featured_ceiling());
        if self.has_guarantee() {
            sentences.extend(self.delay());
            sentences.extend(self.ceiling_with_higher_tiers());
            sentences.extend(self.sharing());
        }
        sentences.extend(self.cap());
        sentences.extend(self.tokens());
        Section::new(format!("The {}", self.met.name), Relation::Rule, sentences, Vec::new())
    }

    fn chance(&self) -> Vec<String> {
        let ramp = self.rule.ramp;
        let first = rate(percent(ramp.chance(0, Bonus::NONE).into()));
        let Some(most) = self.figures.attempts.max_attempts.filter(|_| ramp.moves()) else {
            return vec![format!("Every attempt has a {first} chance to win, with no bonus.")];
        };
        let mut sentences = vec![format!("The first attempt has a {first} chance to win, with no bonus.")];
        let first_raised_attempt = u64::from(ramp.after_failures) + 2;
        if ramp.step > 0 && first_raised_attempt < most {
            let failure = match ramp.after_failures {
                0 => "Each failure in a row".to_owned(),
                failures => format!("After {} in a row, each further failure", counted(failures, "failure")),
            };
            let step = published(self.figures.step_pct);
            sentences.push(format!("{failure} raises the chance by {step} percentage points."));
        }
        sentences.push(format!(
            "A win is certain by attempt {}. Every win starts the count again.",
            grouped(most)
        ));
        sentences.push(format!("The long-run rate is {} of attempts.", rate(self.figures.effective_pct)));
        sentences
    }

    fn counter(&self) -> Option<Counter> {
        Some(self.uses_here.first()?.attempt.counter)
    }

    fn win_ceiling(&self, counters: &[Counter]) -> Option<Ceiling> {
        self.analyzer.ceiling(self.outline.root.as_ref()?, Goal::Win(counters))
    }

    fn ceiling_in_rolls(&self) -> Option<String> {
        let ceiling = self.win_ceiling(&[self.counter()?]).filter(|_| self.rule.ramp.moves())?;
        Some(format!("Here a win is certain {}.", within(ceiling)))
    }

    fn featuring(&self) -> Vec<String> {
        let Some(featured) = self.featured().next() else { return Vec::new() };
        let has_plain_wins = self.featured().count() < self.uses_here.len();
        let win = if has_plain_wins { "Where a win can be featured, it" } else { "A win" };
        let chance = rate(percent(featured.ramp.chance(0, Bonus::NONE).into()));
        let mut sentences = Vec::new();
        sentences.extend(featured_sentence(self.analyzer, &self.featured_items()));
        sentences.push(format!("{win} has a {chance} chance to be featured."));
        if let Some(certain_at) = featured.ramp.hard_at.filter(|_| featured.ramp.moves()) {
            let misses = counted(certain_at - 1, if has_plain_wins { "such win" } else { "win" });
            sentences
                .push(format!("After {misses} in a row with nothing featured, the next one is featured."));
        }
        sentences
    }

    fn featured_ceiling(&self) -> Option<String> {
        if let Some(ceiling) = self.win_ceiling(&[self.featured().next()?.counter]) {
            return Some(format!("Here a featured win is certain {}.", within(ceiling)));
        }
        // A win that cannot be featured would start the count again and bring the featured one no nearer.
        if self.uses_here.iter().chain(&self.uses_elsewhere).any(|used| used.featured().is_none()) {
            return None;
        }
        let most = self.figures.featured.as_ref()?.attempts.max_attempts?;
        let condition = if self.has_cap() { UNLESS_CAPPED } else { "" };
        Some(format!("A featured win is certain by attempt {}{condition}.", grouped(most)))
    }

    fn delay(&self) -> Option<String> {
        let counter = self.counter()?;
        let always_attempts = |table: &Id| {
            let ceiling = self.analyzer.ceiling(table, Goal::Attempt(counter));
            ceiling.is_some_and(|ceiling| ceiling.rolls == 1 && !ceiling.unless_capped)
        };
        let is_never_delayed = match &self.outline.root {
            Some(root) => always_attempts(root),
            None => self.uses_here.iter().all(|used| always_attempts(used.table)),
        };
        if is_never_delayed {
            return None;
        }
        let mut sentence = "Not every roll makes an attempt, so this guarantee can be delayed".to_owned();
        if !self.met.higher_tiers.is_empty() {
            let tiers = listed(self.met.higher_tiers.iter().cloned(), "or");
            sentence += &format!(": {tiers} comes first and takes the attempt's place");
        }
        Some(sentence + ".")
    }

    /// What a lower tier can still promise: itself or better.
    fn ceiling_with_higher_tiers(&self) -> Option<String> {
        let own = self.counter()?;
        let higher: Vec<_> = self.met.higher_rules.iter().filter(|(_, counter)| **counter != own).collect();
        if higher.is_empty() {
            return None;
        }
        let counters: Vec<_> = higher.iter().map(|(_, counter)| **counter).chain([own]).collect();
        let ceiling = self.win_ceiling(&counters)?;
        let names = higher.iter().map(|(id, _)| format!("the {}", self.outline.rules[*id].name));
        let rules = listed(std::iter::once("this rule".to_owned()).chain(names), "or");
        Some(format!("A win under {rules} is certain {}.", within(ceiling)))
    }

    fn sharing(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        if self.uses_here.len() > 1 {
            sentences.push(
                "Several drops share this count. A win by one starts it again for all, which can delay the others."
                    .to_owned(),
            );
        }
        if !self.uses_elsewhere.is_empty() {
            sentences.push(
                "Other loot shares this count. Attempts there count too, and a win there starts it again, \
                 which can delay a win here."
                    .to_owned(),
            );
        }
        sentences
    }

    fn cap(&self) -> Option<String> {
        let cap = self.rule.cap.as_ref()?;
        let period = match cap.per {
            Period::Day => "day (UTC)",
            Period::Session => "session",
        };
        let instead = match &self.met.instead {
            Some(prize) if !prize.quantity.is_empty() => format!("{} ({})", prize.name, prize.quantity),
            _ => "nothing".to_owned(),
        };
        let guaranteed = if self.has_guarantee() { ", even guaranteed ones," } else { "" };
        Some(format!(
            "There is a limit of {} a {period}. Further wins{guaranteed} give {instead} instead.",
            counted(cap.max, "win")
        ))
    }

    fn tokens(&self) -> Option<String> {
        let price = counted(self.rule.tokens_to_choose?, "token");
        Some(format!(
            "Every attempt earns a token. For {price} you can choose any item that this rule can give."
        ))
    }
}

fn within(ceiling: Ceiling) -> String {
    let condition = if ceiling.unless_capped { UNLESS_CAPPED } else { "" };
    match ceiling.rolls {
        1 => format!("in every roll{condition}"),
        rolls => format!("within {}{condition}", counted(rolls, "roll")),
    }
}

pub fn featured_sentence(analyzer: &Analyzer<'_>, items: &IndexSet<&Id>) -> Option<String> {
    let names = listed(items.iter().map(|item| analyzer.catalog.item_name(item).to_owned()), "and");
    match items.len() {
        0 => None,
        1 => Some(format!("The featured item is {names}.")),
        _ => Some(format!("The featured items are {names}.")),
    }
}
