//! The ids within an `expect` path, such as `relic` in `items.relic.chance_pct`.

use super::text::Span;
use crate::analyze::stat_path;
use crate::model::{Id, Kind};
use crate::tree::Step;

pub struct Path {
    pub steps: Vec<Step>,
    /// Where each step is written; `None` for one with escapes.
    pub spans: Vec<Option<Span>>,
}

pub struct NamedStep {
    pub kind: Kind,
    pub id: Id,
    pub step: usize,
    pub span: Option<Span>,
}

pub fn text_of(step: &Step) -> String {
    match step {
        Step::Key(key) => key.to_string(),
        Step::Index(index) => index.to_string(),
    }
}

impl Path {
    pub fn parse(stat: &str) -> Option<Self> {
        let steps = stat_path::parse(stat)?;
        let mut spans = Vec::new();
        let mut passed = 0;
        for text in steps.iter().map(text_of) {
            let span = stat[passed..].find(&text).map(|at| passed + at..passed + at + text.len());
            passed = span.as_ref().map_or(passed, |span| span.end);
            spans.push(span);
        }
        Some(Self { steps, spans })
    }

    /// For the path of an expectation on this definition.
    pub fn names(&self, owner_kind: Kind, owner: &Id) -> Vec<NamedStep> {
        let texts: Vec<_> = self.steps.iter().map(text_of).collect();
        let named = |kind, id: &str, step: usize| NamedStep {
            kind,
            id: Id::new(id),
            step,
            span: self.spans[step].as_ref().map(|span| span.start..span.start + id.len()),
        };
        let mut names = Vec::new();
        let mut step = 0;
        // The path may start with the definition's own, and a ladder's pairing is called `ID/RUNG`.
        let is_own =
            |text: &String| text.strip_prefix(owner.as_str()).is_some_and(|rest| rest.starts_with('/'));
        if texts.len() > 2 && texts[0] == owner_kind.section() && texts[1] == owner.as_str() {
            names.push(named(owner_kind, owner, 1));
            step = 2;
        }
        if owner_kind == Kind::Check {
            names.extend(texts.get(step).filter(|text| is_own(text)).map(|_| named(owner_kind, owner, step)));
        }
        while let Some([key, id, ..]) = texts.get(step..) {
            step += 1;
            if let Some(kind) = kind_under(owner_kind, key) {
                names.push(named(kind, id, step));
                step += 1;
            } else if ["tags", "rarities"].contains(&key.as_str()) {
                step += 1;
            }
        }
        names
    }

    /// Replaces the start of a step.
    pub fn rename(&mut self, step: usize, old: &str, new: &str) {
        self.steps[step] = text_of(&self.steps[step]).replacen(old, new, 1).as_str().into();
    }

    pub fn spell(&self) -> String {
        stat_path::spell(&self.steps)
    }
}

/// The kind whose ids are the keys of a group of figures.
fn kind_under(owner: Kind, group: &str) -> Option<Kind> {
    match (owner, group) {
        (Kind::Table | Kind::Scenario, "items" | "with") | (Kind::Track, "also") => Some(Kind::Item),
        (Kind::Scenario, "tracks") => Some(Kind::Track),
        _ => None,
    }
}
