//! Mistakes that a JSON Schema cannot see or would describe badly. Each is reported, then made
//! harmless in place so that the schema does not report it again.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::split_number::{SplitNumber, digit_groups};
use super::validated::{Allow, Validated};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Cursor, Finding, Part, RuleId};
use crate::parse::spelling::is_id_key;
use crate::tree::{Key, Value};

/// The positions of the members that were reported. They go only once all are found, since findings
/// point at members by position.
type Doomed = BTreeSet<usize>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Region {
    Content,
    /// Under `meta`, where keys mean nothing to lootc.
    Meta,
}

pub fn scrub(value: &mut Value, at: &Cursor<'_>, out: &mut Validated) {
    walk(value, at, Region::Content, out);
}

fn walk(value: &mut Value, at: &Cursor<'_>, region: Region, out: &mut Validated) {
    match value {
        Value::Float(number) if !number.is_finite() => {
            let message = "this is not a finite number";
            out.findings.push(Finding::new(RuleId::Schema, at.place(), message, "write an ordinary number"));
            *value = Value::Int(1);
        }
        Value::List(elements) => {
            for (index, element) in elements.iter_mut().enumerate() {
                walk(element, &at.index(index), region, out);
            }
        }
        Value::Map(members) => walk_members(members, at, region, out),
        _ => {}
    }
}

fn walk_members(members: &mut Vec<(Key, Value)>, at: &Cursor<'_>, region: Region, out: &mut Validated) {
    let is_content = region == Region::Content;
    let mut doomed = Doomed::new();
    if is_content {
        find_split_numbers(members, &mut doomed, at, out);
    }
    find_repeated_keys(members, &mut doomed, at, out);
    if !doomed.is_empty() {
        let mut positions = 0..;
        members.retain(|_| positions.next().is_some_and(|position| !doomed.contains(&position)));
    }
    for (key, value) in members {
        match value {
            Value::Int(_) => {}
            Value::Text(text) if is_content => trim_id(key, text, at, out),
            _ => {
                if is_content && key == "allow" {
                    collect_allows(value, at, out);
                }
                walk(value, &at.key(key), if key == "meta" { Region::Meta } else { region }, out);
            }
        }
    }
}

fn collect_allows(names: &Value, scope: &Cursor<'_>, out: &mut Validated) {
    for (position, name) in names.elements().iter().enumerate() {
        if let Some(rule) = name.as_text() {
            out.allows.push(Allow { scope: scope.place(), position, rule: rule.into() });
        }
    }
}

/// A non-breaking space beside an id would make another id that looks the same.
fn trim_id(key: &str, text: &mut Key, at: &Cursor<'_>, out: &mut Validated) {
    let trimmed = text.trim_matches('\u{a0}');
    // A `name` is mostly a label.
    if trimmed.len() == text.len() || trimmed.is_empty() || key == "name" || !is_id_key(key) {
        return;
    }
    let message = format!("a non-breaking space is part of this id, so it is not {}", quoted(trimmed));
    out.findings.push(Finding::new(RuleId::Schema, at.key(key).place(), message, "delete that space"));
    *text = trimmed.into();
}

fn find_repeated_keys(members: &[(Key, Value)], doomed: &mut Doomed, at: &Cursor<'_>, out: &mut Validated) {
    const FEW: usize = 16;
    let mut first_seen = FxHashMap::default();
    for (index, (key, _)) in members.iter().enumerate() {
        if doomed.contains(&index) {
            continue;
        }
        let first = if members.len() <= FEW {
            (0..index).find(|earlier| members[*earlier].0 == *key && !doomed.contains(earlier))
        } else {
            Some(*first_seen.entry(key).or_insert(index)).filter(|&first| first != index)
        };
        let Some(first) = first else { continue };
        let place = at.index(index).place().part(Part::Key);
        let earlier = at.index(first).place().part(Part::Key);
        let message = format!("{} is given twice, so one of the two would be lost", quoted(key));
        let help = "delete one of them; if a new entry was meant to start here, put `- ` before it";
        out.findings.push(
            Finding::new(RuleId::DuplicateKey, place, message, help).related(earlier, "first given here"),
        );
        doomed.insert(index);
    }
}

fn find_split_numbers(
    members: &mut [(Key, Value)],
    doomed: &mut Doomed,
    at: &Cursor<'_>,
    out: &mut Validated,
) {
    for index in 1..members.len() {
        let groups = digit_groups(&members[index..]);
        if groups.is_empty() {
            continue;
        }
        let (key, before_comma) = &members[index - 1];
        let whole = match before_comma {
            Value::Int(whole) => whole.to_string(),
            Value::Text(text) if text.starts_with("1/") || ["-0", "+0"].contains(&text.as_str()) => {
                text.to_string()
            }
            _ => continue,
        };
        out.findings.push(SplitNumber { key, whole, groups: &groups }.finding(at, index));
        doomed.extend(index..index + groups.len());
        members[index - 1].1 = Value::Int(1);
    }
}
