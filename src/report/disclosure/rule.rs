//! Each pity rule in words. A sentence appears only where it applies, and promises only what holds.

use indexmap::IndexSet;

use super::model::{Relation, Section, published, rate};
use super::outline::{MetRule, Outline};
use crate::analyze::ceiling::{Ceiling, Goal};
use crate::analyze::figures::pity::PityFigures;
use crate::analyze::rule_uses::RuleUse;
use crate::analyze::{Analyzer, pct};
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
    id: &'a Id,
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
                id,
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
        let mut linked_uses = self.rule.moved_by().flat_map(|rule| self.analyzer.uses_of(rule));
        let is_moved_elsewhere = linked_uses.any(|used| !self.outline.covers(used.table));
        self.has_guarantee() && (!self.uses_elsewhere.is_empty() || is_moved_elsewhere)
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
        if !ramp.moves() {
            return vec![format!("Every attempt has a {first} chance to win, with no bonus.")];
        }
        let mut sentences = vec![format!("The first attempt has a {first} chance to win, with no bonus.")];
        sentences.extend(self.slopes());
        sentences.push(match self.figures.attempts.max_attempts {
            Some(most) if self.rule.reset_by.is_empty() => {
                format!("A win is certain by attempt {}. Every win starts the count again.", grouped(most))
            }
            Some(most) => {
                let failures = counted(most - 1, "failure");
                format!("After {failures} in a row, a win is certain. Every win starts the count again.")
            }
            None => "Every win starts the count again.".to_owned(),
        });
        sentences.extend(self.link(&self.rule.reset_by, "starts this count again too"));
        sentences.extend(self.link(&self.rule.advanced_by, "counts as a failure here"));
        sentences.extend(self.long_run_rate());
        sentences
    }

    /// Those that begin before a win is certain.
    fn slopes(&self) -> Vec<String> {
        let most = self.figures.attempts.max_attempts.unwrap_or(u64::MAX);
        let mut sentences = Vec::new();
        for slope in self.rule.ramp.slopes().filter(|slope| u64::from(slope.after_failures) + 2 < most) {
            let failure = match slope.after_failures {
                0 => "Each failure in a row".to_owned(),
                failures => format!("After {} in a row, each further failure", counted(failures, "failure")),
            };
            let instead = if sentences.is_empty() { "" } else { " instead" };
            if slope.step > 0 {
                let step = published(percent(slope.step.into()));
                sentences.push(format!("{failure} raises the chance by {step} percentage points{instead}."));
            } else if !sentences.is_empty() {
                sentences.push(format!("{failure} leaves the chance as it is."));
            }
        }
        sentences
    }

    fn link(&self, rules: &[Id], effect: &str) -> Option<String> {
        let names = listed(rules.iter().map(|rule| self.name_of(rule)), "or");
        (!rules.is_empty()).then(|| format!("A win under {names}, wherever it comes, {effect}."))
    }

    /// Any rule, whether or not the page has a section for it.
    fn name_of(&self, rule: &Id) -> String {
        match self.outline.rules.get(rule) {
            Some(met) => format!("the {}", met.name),
            None => format!("the {} rule", self.analyzer.catalog.pity[rule].name.as_deref().unwrap_or(rule)),
        }
    }

    fn long_run_rate(&self) -> Option<String> {
        let alone = rate(self.figures.effective_pct);
        if self.rule.moved_by().next().is_none() {
            return Some(format!("The long-run rate is {alone} of attempts."));
        }
        let Some(root) = &self.outline.root else {
            return Some(format!(
                "With no win under another rule in between, the long-run rate is {alone} of attempts."
            ));
        };
        let here = self.analyzer.rate_in(root, self.id).per_attempt?;
        Some(format!("Here the long-run rate is {} of attempts.", rate(pct(here))))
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
        let has_plain_wins =
            self.uses_here.iter().chain(&self.uses_elsewhere).any(|used| used.featured().is_none());
        if has_plain_wins || !self.rule.reset_by.is_empty() {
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
        let mut higher = self.met.higher_rules.clone();
        for rule in self.rule.moved_by().filter(|rule| self.outline.rules.contains_key(*rule)) {
            higher
                .extend(self.analyzer.uses_of(rule).first().map(|used| (rule.clone(), used.attempt.counter)));
        }
        higher.retain(|_, counter| *counter != own);
        if higher.is_empty() {
            return None;
        }
        let counters: Vec<_> = higher.values().copied().chain([own]).collect();
        let ceiling = self.win_ceiling(&counters)?;
        let names = higher.keys().map(|rule| self.name_of(rule));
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
