//! Mistakes that a JSON Schema cannot see or would describe badly. Each is reported, then made
//! harmless in place so that the schema does not report it again.

use rustc_hash::FxHashMap;

use super::{Allow, Validated};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Cursor, Finding, Part, RuleId};
use crate::model::Decimal;
use crate::parse::spelling::is_id_key;
use crate::tree::{Edit, Key, Value};

/// The key of a member that was reported and set aside. Removing it would move the members after it.
const SET_ASIDE: &str = "\0";

fn set_aside(member: &mut (Key, Value)) {
    *member = (SET_ASIDE.into(), Value::Null);
}

pub fn is_set_aside(key: &str) -> bool {
    key == SET_ASIDE
}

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

fn walk_members(members: &mut [(Key, Value)], at: &Cursor<'_>, region: Region, out: &mut Validated) {
    let is_content = region == Region::Content;
    if is_content {
        join_split_numbers(members, at, out);
    }
    drop_repeated_keys(members, at, out);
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

fn drop_repeated_keys(members: &mut [(Key, Value)], at: &Cursor<'_>, out: &mut Validated) {
    const FEW: usize = 16;
    let mut first_seen = FxHashMap::default();
    for index in 0..members.len() {
        let key = &members[index].0;
        let first = if members.len() <= FEW {
            members[..index].iter().position(|(earlier, _)| earlier == key)
        } else {
            Some(*first_seen.entry(key.clone()).or_insert(index)).filter(|&first| first != index)
        };
        let Some(first) = first.filter(|_| !is_set_aside(key)) else { continue };
        let place = at.index(index).place().part(Part::Key);
        let earlier = at.index(first).place().part(Part::Key);
        let message = format!("{} is given twice, so one of the two would be lost", quoted(key));
        let help = "delete one of them; if a new entry was meant to start here, put `- ` before it";
        out.findings.push(
            Finding::new(RuleId::DuplicateKey, place, message, help).related(earlier, "first given here"),
        );
        set_aside(&mut members[index]);
    }
}

/// In YAML's braces, `chance_pct: 0,3` is `chance_pct: 0` and a key `3` with no value.
fn join_split_numbers(members: &mut [(Key, Value)], at: &Cursor<'_>, out: &mut Validated) {
    for index in 1..members.len() {
        let groups: Vec<_> = members[index..].iter().map_while(stray_digits).take(MOST_GROUPS).collect();
        if groups.is_empty() {
            continue;
        }
        let (key, before_comma) = &members[index - 1];
        let whole = match before_comma {
            Value::Int(whole) => whole.to_string(),
            Value::Text(text) if text.starts_with("1/") => text.to_string(),
            _ => continue,
        };
        out.findings.push(SplitNumber { key, whole, groups: &groups }.finding(at, index));
        let end = index + groups.len();
        members[index - 1].1 = Value::Int(1);
        members[index..end].iter_mut().for_each(set_aside);
    }
}

/// More than any number has.
const MOST_GROUPS: usize = 16;

/// The digits of a key with no value that looks like the tail of a number.
fn stray_digits((key, value): &(Key, Value)) -> Option<&str> {
    if !matches!(value, Value::Null) {
        return None;
    }
    let digits = key.trim_end_matches(['%', ' ']);
    let is_numeric = digits.bytes().all(|digit| digit.is_ascii_digit() || digit == b'.');
    (is_numeric && !digits.is_empty()).then_some(digits)
}

struct SplitNumber<'m> {
    key: &'m str,
    whole: String,
    /// What follows each comma.
    groups: &'m [&'m str],
}

impl SplitNumber<'_> {
    /// `first_group` is its position in the mapping `at`.
    fn finding(&self, at: &Cursor<'_>, first_group: usize) -> Finding {
        let Self { key, whole, groups } = self;
        let typed = format!("{whole},{}", groups.join(","));
        let place = at.index(first_group - 1).place().part(Part::ValueAndNextKey);
        let (Ok(number), [_]) = (Decimal::read(&typed), groups) else {
            let message = format!("`{typed}` is ambiguous, and between braces its comma starts a new key");
            let help =
                format!("write `{whole}{}` with no separator, or use a decimal point", groups.concat());
            return Finding::new(RuleId::Schema, place, message, help);
        };
        let message = format!("`{typed}` has a decimal comma, which between braces starts a new key");
        let finding = Finding::new(RuleId::Schema, place, message, format!("write `{number}`"));
        // `-0,5` has already lost its sign, so only a number that is never negative is safe.
        let is_never_negative = *key == "weight" || (key.ends_with("_pct") && *key != "drop_bonus_pct");
        if !is_never_negative {
            return finding;
        }
        let set_number = Edit::set(at.place().pointer, key, Value::number(number));
        finding.fix(set_number).fix(Edit::Remove(at.index(first_group).place().pointer))
    }
}
