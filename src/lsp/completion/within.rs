//! What may be typed inside a text value: a `when`, a formula, or the path of an `expect`.

use gen_lsp_types::CompletionItemKind as Icon;

use super::candidates::{Candidate, ids, values_of};
use super::slot::Slot;
use crate::analyze::{Analyzer, stat_path};
use crate::lsp::checked::Checked;
use crate::lsp::project::Project;
use crate::lsp::text::is_word_letter;
use crate::model::catalog::Domain;
use crate::model::schema::BARE_KINDS;
use crate::model::{Id, Kind};

const FUNCTIONS: [&str; 5] = ["round", "floor", "ceil", "min", "max"];

pub struct Within {
    pub candidates: Vec<Candidate>,
    /// The bytes before the cursor that a candidate replaces.
    pub replaced: usize,
}

/// `None` for a value that is one name. `stem` is the id of a definition that has none.
pub fn complete(project: &Project, slot: &Slot, typed: &str, stem: &str) -> Option<Within> {
    let checked = project.latest()?;
    let before = typed.trim_end_matches(is_word_letter);
    let path = slot.keys();
    let candidates = match path[..] {
        _ if path.contains(&"meta") => return None,
        [.., "when"] => in_condition(checked, before),
        ["curves" | "tracks", .., "formula"] => in_curve(checked),
        [.., "formula"] => in_formula(checked),
        [.., "expect", "stat"] => return Some(in_path(project, slot, typed, stem)),
        _ => return None,
    };
    Some(Within { candidates, replaced: typed.len() - before.len() })
}

fn keywords(words: &[&str]) -> Vec<Candidate> {
    words.iter().map(|word| Candidate::new(word, Icon::Keyword)).collect()
}

fn in_condition(checked: &Checked, before: &str) -> Vec<Candidate> {
    let before = before.trim_end();
    if let Some(param) = compared_param(before) {
        return values_of(checked, param);
    }
    let awaits_a_test =
        before.is_empty() || before.ends_with('(') || ["and", "or", "not"].contains(&last_word(before));
    if !awaits_a_test {
        return keywords(&["and", "or", "in"]);
    }
    ids(checked, Kind::Param).into_iter().chain(keywords(&["not"])).collect()
}

fn last_word(text: &str) -> &str {
    let text = text.trim_end();
    &text[text.trim_end_matches(is_word_letter).len()..]
}

/// The parameter whose value is due, after `PARAM ==` or within `PARAM in (a,`.
fn compared_param(before: &str) -> Option<&str> {
    let operand = before.trim_end_matches(['=', '!', '<', '>']);
    if operand.len() < before.len() {
        return Some(last_word(operand));
    }
    let (opening, _) = before.rsplit_once('(').filter(|(_, list)| !list.contains(')'))?;
    let operand = opening.trim_end().strip_suffix("in").filter(|_| last_word(opening) == "in")?;
    Some(last_word(operand))
}

fn functions() -> impl Iterator<Item = Candidate> {
    FUNCTIONS.into_iter().map(|name| Candidate::new(name, Icon::Function))
}

fn in_curve(checked: &Checked) -> Vec<Candidate> {
    let level = Candidate::new("level", Icon::Variable);
    [level].into_iter().chain(ids(checked, Kind::Constant)).chain(functions()).collect()
}

fn in_formula(checked: &Checked) -> Vec<Candidate> {
    let is_a_choice = |id: &str| {
        checked.catalog().params.get(id).is_some_and(|param| matches!(param.domain, Domain::Choice { .. }))
    };
    let mut candidates = ids(checked, Kind::Param);
    candidates.retain(|param| !is_a_choice(&param.label));
    candidates.extend(ids(checked, Kind::Constant));
    candidates.extend(functions().chain([Candidate::new("one_in", Icon::Function)]));
    candidates
}

fn in_path(project: &Project, slot: &Slot, typed: &str, stem: &str) -> Within {
    let (parent, last) = typed.rsplit_once('.').unwrap_or(("", typed));
    let mut candidates = next_steps(project, slot, parent, stem).unwrap_or_default();
    // The others need brackets, which cannot follow the dot that was typed.
    candidates
        .retain(|step| step.label.chars().all(|letter| is_word_letter(letter) || "-/ ".contains(letter)));
    Within { candidates, replaced: last.len() }
}

fn next_steps(project: &Project, slot: &Slot, parent: &str, stem: &str) -> Option<Vec<Candidate>> {
    let is_bare_of = |telling: &[&str]| telling.iter().any(|key| slot.nearest(key).is_some());
    let bare_kind = || BARE_KINDS.into_iter().find(|(_, telling)| is_bare_of(telling)).map(|(kind, _)| kind);
    let kind = Kind::of_section(slot.path.first()?).or_else(bare_kind)?;
    let id = Id::new(slot.nearest("id").unwrap_or(stem));
    let checked = project.states().find(|checked| checked.is_sound(kind, &id))?;

    let branches = Analyzer::plain(checked.catalog()).branches(kind, &id);
    let steps = if parent.is_empty() { Vec::new() } else { stat_path::parse(parent)? };
    let group = stat_path::look_up(branches.first()?.figures.node(), &steps).ok()?;
    let mut candidates = Vec::new();
    for (key, figure) in group.members() {
        let detail = figure.as_number().map(|number| number.to_string());
        candidates.push(Candidate { detail, ..Candidate::new(&key, Icon::Field) });
    }
    Some(candidates)
}
