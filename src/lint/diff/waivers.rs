//! The checks that a change loosens. A reviewer must see them, since they may be why it passes.

use rustc_hash::FxHashMap;

use super::authorship::{Authorship, Site};
use crate::analyze::compare::Shape;
use crate::diagnostic::{RuleId, Severity};
use crate::lint::{RULES, Rule, Subject};
use crate::model::authored::Expectation;
use crate::model::catalog::Reference;
use crate::model::settings::Settings;
use crate::tree::{Key, Pointer, Value};

pub struct Waiver {
    pub rule: String,
    pub message: String,
    /// `None` for `lootc.toml`.
    pub site: Option<Site>,
}

/// Definitions as they were written.
pub type Texts<'s> = FxHashMap<Reference<'s>, Value>;

/// The texts must hold each definition that has an `allow` within it.
pub fn waivers<'s>(
    old: &Authorship<'s>,
    old_texts: &Texts<'s>,
    new: &Authorship<'s>,
    new_texts: &Texts<'s>,
) -> Vec<Waiver> {
    let mut waivers = Vec::new();
    if let Some((before, after)) = old.settings.zip(new.settings) {
        waivers.extend(RULES.iter().filter_map(|rule| lowered_level(rule, before, after)));
    }
    waivers.extend(added_allows(old, old_texts, new, new_texts));
    waivers.extend(loosened_expectations(old, new));
    // Those that open the gate itself come first.
    waivers.sort_by_key(|waiver| !judges_changes(&waiver.rule));
    waivers
}

fn judges_changes(rule: &str) -> bool {
    RuleId::named(rule).is_some_and(|rule| Rule::of(rule).applies_to == Subject::Diff)
}

fn lowered_level(rule: &Rule, old: &Settings, new: &Settings) -> Option<Waiver> {
    let level = |severity: Option<Severity>| severity.map_or("off", Severity::name);
    let before = rule.severity(old);
    let after = rule.severity(new);
    (after < before).then(|| Waiver {
        rule: rule.name().to_owned(),
        message: format!("[rules] lowers {} from {} to {}", rule.name(), level(before), level(after)),
        site: None,
    })
}

/// What an `allow` covers, by name, so that it is still the same one after entries have moved.
#[derive(PartialEq, Eq, Hash)]
enum Scope {
    Definition,
    Part(Option<Key>),
}

fn scope_of<'s>(texts: &Texts<'s>, owner: Reference<'s>, pointer: &Pointer) -> Scope {
    if pointer.is_empty() {
        return Scope::Definition;
    }
    let part = texts.get(&owner).and_then(|text| text.at(pointer));
    Scope::Part(part.and_then(|part| Shape::verbatim(part).name()))
}

fn added_allows<'s>(
    old: &Authorship<'s>,
    old_texts: &Texts<'s>,
    new: &Authorship<'s>,
    new_texts: &Texts<'s>,
) -> Vec<Waiver> {
    let mut unmatched = FxHashMap::<_, usize>::default();
    for (owner, pointer, allow) in old.each_allow() {
        *unmatched.entry((owner, scope_of(old_texts, owner, &pointer), &allow.rule)).or_default() += 1;
    }
    let mut allows: Vec<_> = new.each_allow().collect();
    allows.sort_by_key(|(owner, pointer, allow)| (*owner, pointer.clone(), allow.position));
    let mut waivers = Vec::new();
    for (owner @ (kind, id), mut pointer, allow) in allows {
        let rule = &allow.rule;
        if let Some(left @ 1..) = unmatched.get_mut(&(owner, scope_of(new_texts, owner, &pointer), rule)) {
            *left -= 1;
            continue;
        }
        let message = match old.settings {
            Some(_) => format!("{} {id} gains allow: [{rule}]", kind.noun()),
            None if judges_changes(rule) => {
                format!(
                    "{} {id} has allow: [{rule}], and compiled content cannot tell since when",
                    kind.noun()
                )
            }
            None => continue,
        };
        pointer.extend(["allow".into(), allow.position.into()]);
        let site = Site { kind, id: id.clone(), pointer, is_gone: false };
        waivers.push(Waiver { rule: rule.clone(), message, site: Some(site) });
    }
    waivers
}

fn loosened_expectations(old: &Authorship<'_>, new: &Authorship<'_>) -> Vec<Waiver> {
    let current: FxHashMap<_, _> =
        new.headers.iter().map(|header| ((header.kind, header.id), &header.common.expect)).collect();
    let mut waivers = Vec::new();
    for header in &old.headers {
        let Some(expectations) = current.get(&(header.kind, header.id)) else { continue };
        for (index, before) in header.common.expect.iter().enumerate() {
            let tested = figure(before);
            let on_same_figure =
                || expectations.iter().enumerate().filter(|(_, after)| figure(after) == tested);
            let keeps_min =
                before.min.is_none() || on_same_figure().any(|(_, after)| after.min >= before.min);
            let keeps_max = before
                .max
                .is_none_or(|old| on_same_figure().any(|(_, after)| after.max.is_some_and(|new| new <= old)));
            if keeps_min && keeps_max {
                continue;
            }
            let after = on_same_figure().next();
            let message = format!(
                "{} {} loosens its expect on {tested}: {} → {}",
                header.kind.noun(),
                header.id,
                bounds(before),
                after.map_or("none".to_owned(), |(_, after)| bounds(after))
            );
            let pointer = vec!["expect".into(), after.map_or(index, |(index, _)| index).into()];
            let site = Site { kind: header.kind, id: header.id.clone(), pointer, is_gone: after.is_none() };
            waivers.push(Waiver {
                rule: RuleId::MissedExpectation.name().to_owned(),
                message,
                site: Some(site),
            });
        }
    }
    waivers
}

/// Its path, and the values that it is tested at.
fn figure(expectation: &Expectation) -> String {
    let mut given: Vec<_> =
        expectation.given.pairs().map(|(param, value)| format!("{param}={value}")).collect();
    if given.is_empty() {
        return expectation.stat.clone();
    }
    given.sort();
    format!("{} given {}", expectation.stat, given.join(","))
}

fn bounds(expectation: &Expectation) -> String {
    let min = expectation.min.map(|min| format!("min {min}"));
    let max = expectation.max.map(|max| format!("max {max}"));
    min.into_iter().chain(max).collect::<Vec<_>>().join(", ")
}
