//! In YAML's braces, `chance_pct: 0,3` is `chance_pct: 0` and a key `3` with no value.

use crate::diagnostic::{Cursor, Finding, Part, RuleId};
use crate::model::Decimal;
use crate::tree::{Edit, Key, Value};

/// More than any number has.
const MOST_GROUPS: usize = 16;

/// Of the members at the start, those that a comma split from a number.
pub fn digit_groups(members: &[(Key, Value)]) -> Vec<&str> {
    members.iter().map_while(stray_digits).take(MOST_GROUPS).collect()
}

/// The digits of a key with no value that looks like the tail of a number.
fn stray_digits((key, value): &(Key, Value)) -> Option<&str> {
    if !matches!(value, Value::Null) {
        return None;
    }
    let digits = key.trim_end_matches(['%', ' ']);
    let is_numeric = digits.bytes().all(|digit| digit.is_ascii_digit() || digit == b'.');
    (is_numeric && !digits.is_empty()).then_some(digits)
}

pub struct SplitNumber<'m> {
    pub key: &'m str,
    pub whole: String,
    /// What follows each comma.
    pub groups: &'m [&'m str],
}

impl SplitNumber<'_> {
    /// `first_group` is its position in the mapping `at`.
    pub fn finding(&self, at: &Cursor<'_>, first_group: usize) -> Finding {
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
        // Elsewhere it may be two numbers, such as the ends of a count.
        let is_a_share = *key == "weight" || key.ends_with("_pct");
        if !is_a_share {
            return finding;
        }
        let set_number = Edit::set(at.place().pointer, key, Value::number(number));
        finding.fix(set_number).fix(Edit::Remove(at.index(first_group).place().pointer))
    }
}
