//! Mistakes that a JSON Schema cannot see or would describe badly. Each is reported, then made
//! harmless in place so that the schema does not report it again.

use rustc_hash::FxHashMap;

use super::{Allow, Validated};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Cursor, Finding, Part, RuleId};
use crate::model::Decimal;
use crate::tree::{Edit, Key, Value};

/// Stands in for a key that was dealt with. Removing it would move the members after it.
pub const HANDLED: &str = "\0";

pub fn scrub(value: &mut Value, at: &Cursor<'_>, out: &mut Validated) {
    walk(value, at, false, out);
}

fn walk(value: &mut Value, at: &Cursor<'_>, in_meta: bool, out: &mut Validated) {
    match value {
        Value::Float(number) if !number.is_finite() => {
            out.findings.push(Finding::new(
                RuleId::Schema,
                at.place(),
                "this is not a finite number",
                "write an ordinary number",
            ));
            *value = Value::Int(1);
        }
        Value::List(elements) => {
            elements
                .iter_mut()
                .enumerate()
                .for_each(|(index, element)| walk(element, &at.index(index), in_meta, out));
        }
        Value::Map(members) => {
            if !in_meta {
                join_split_numbers(members, at, out);
            }
            drop_repeated_keys(members, at, out);
            for (key, value) in
                members.iter_mut().filter(|(_, value)| !matches!(value, Value::Int(_) | Value::Text(_)))
            {
                if key == "allow" && !in_meta {
                    let names = value
                        .elements()
                        .iter()
                        .enumerate()
                        .filter_map(|(at, name)| Some((at, name.as_text()?)));
                    out.allows.extend(names.map(|(position, rule)| Allow {
                        scope: at.place(),
                        position,
                        rule: rule.into(),
                    }));
                }
                walk(value, &at.key(key), in_meta || key == "meta", out);
            }
        }
        _ => {}
    }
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
        let Some(first) = first.filter(|_| key != HANDLED) else { continue };
        let [place, earlier] = [index, first].map(|member| at.index(member).place().part(Part::Key));
        let message = format!("{} is given twice, so one of the two would be lost", quoted(key));
        let help = "delete one of them; if a new entry was meant to start here, put `- ` before it";
        out.findings.push(
            Finding::new(RuleId::DuplicateKey, place, message, help).related(earlier, "first given here"),
        );
        members[index] = (HANDLED.into(), Value::Null);
    }
}

/// In YAML's braces, `chance_pct: 0,3` is `chance_pct: 0` and a key `3` with no value.
fn join_split_numbers(members: &mut [(Key, Value)], at: &Cursor<'_>, out: &mut Validated) {
    fn digits((key, value): &(Key, Value)) -> Option<&str> {
        let digits = matches!(value, Value::Null).then(|| key.trim_end_matches(['%', ' ']))?;
        (!digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit() || digit == b'.'))
            .then_some(digits)
    }
    for index in 1..members.len() {
        let (key, whole) = match &members[index - 1] {
            _ if digits(&members[index]).is_none() => continue,
            (key, Value::Int(whole)) => (key.clone(), whole.to_string()),
            (key, Value::Text(text)) if text.starts_with("1/") => (key.clone(), text.to_string()),
            _ => continue,
        };
        let groups: Vec<_> = members[index..].iter().map_while(digits).collect();
        let (typed, joined) =
            (format!("{whole},{}", groups.join(",")), format!("{whole}{}", groups.concat()));
        let place = at.index(index - 1).place().part(Part::ValueAndNextKey);
        out.findings.push(match Decimal::read(&typed) {
            Ok(number) if groups.len() == 1 => {
                let message = format!("`{typed}` has a decimal comma, which between braces starts a new key");
                let finding = Finding::new(RuleId::Schema, place, message, format!("write `{number}`"));
                // `-0,5` has already lost its sign, so only a number that is never negative is safe.
                if key == "weight" || (key.ends_with("_pct") && key != "drop_bonus_pct") {
                    let edit = Edit::set(at.place().pointer, &key, Value::number(number));
                    finding.fix(edit).fix(Edit::Remove(at.index(index).place().pointer))
                } else {
                    finding
                }
            }
            _ => {
                let message =
                    format!("`{typed}` is ambiguous, and between braces its comma starts a new key");
                Finding::new(
                    RuleId::Schema,
                    place,
                    message,
                    format!("write `{joined}` with no separator, or use a decimal point"),
                )
            }
        });
        let count = groups.len();
        members[index - 1].1 = Value::Int(1);
        members[index..index + count].iter_mut().for_each(|(key, _)| *key = HANDLED.into());
    }
}
