//! A value of the wrong type, named for the slip that most likely made it.

use serde_json::Value as Schema;

use super::Field;
use crate::diagnostic::Finding;
use crate::diagnostic::words::{listed, quoted, shortened};
use crate::model::{Decimal, NumberTextError};
use crate::tree::{Edit, Step, Value};

pub const NON_BREAKING: &str = "a non-breaking space follows the colon; retype it with the space bar";
const QUOTE_A_NAME: &str = "put quotes around it if it is a name";

pub fn wrong_type(field: &Field<'_>) -> Finding {
    let wanted = Wanted::by(field);
    let description = field.description;
    match field.value {
        Value::Null => field.finding(
            format!("{} has no value", field.name),
            format!("give it {}, or delete it", wanted.in_words()),
        ),
        Value::Text(text) => wanted.but_is_text(text),
        Value::List(_) if wanted.has_key("values") && !wanted.has_key("by") => {
            wanted.but_is("a list", "write `{ values: […] }`")
        }
        Value::List(_) => wanted.but_is("a list", description),
        Value::Map(members) if wanted.allows("array") => {
            let help = if members.iter().any(|(key, _)| key.starts_with("-\u{a0}")) {
                "a non-breaking space follows the dash; retype it with the space bar"
            } else {
                "start each element with `- `; in TOML, use `[[double.brackets]]`"
            };
            wanted.but_is("a mapping", help)
        }
        Value::Map(_) => wanted.but_is("a mapping", description),
        _ if wanted.allows("array") => wanted.but_is("a single value", "put it in square brackets"),
        Value::Bool(_) if wanted.allows("string") => wanted.but_is("true or false", QUOTE_A_NAME),
        Value::Float(_) if wanted.allows("string") => wanted.but_is("a decimal number", QUOTE_A_NAME),
        Value::Float(number) if wanted.allows("integer") => wanted.but_is(&number.to_string(), description),
        Value::Bool(_) => wanted.but_is("true or false", description),
        Value::Int(_) | Value::Huge(_) | Value::Float(_) => wanted.but_is("a number", description),
    }
}

/// What the schema would take in a field.
struct Wanted<'f> {
    field: &'f Field<'f>,
    /// As JSON Schema names them, less `null`.
    types: Vec<&'static str>,
}

impl<'f> Wanted<'f> {
    fn by(field: &'f Field<'f>) -> Self {
        let mut types = Vec::new();
        // That a number could also be a lookup or a formula would only distract from a slip in it.
        let is_a_working = |branch: &&&Schema| branch["properties"].get("by").is_some();
        for &branch in field.branches.iter().filter(|branch| !is_a_working(branch)) {
            match &branch["type"] {
                Schema::Array(several) => types.extend(several.iter().filter_map(Schema::as_str)),
                one => types.extend(one.as_str()),
            }
        }
        types.retain(|name| *name != "null");
        types.dedup();
        Self { field, types }
    }

    fn allows(&self, name: &str) -> bool {
        self.types.contains(&name)
    }

    fn has_key(&self, key: &str) -> bool {
        self.field.branches.iter().any(|branch| branch["properties"].get(key).is_some())
    }

    fn in_words(&self) -> String {
        listed(self.types.iter().map(|name| type_in_words(name).to_owned()), "or")
    }

    fn but_is(&self, found: &str, help: &str) -> Finding {
        self.field
            .finding(format!("{} must be {}, but this is {found}", self.field.name, self.in_words()), help)
    }

    fn but_is_text(&self, text: &str) -> Finding {
        if text.contains(":\u{a0}") {
            self.but_is("text", NON_BREAKING)
        } else if self.allows("number") || self.allows("integer") {
            match Decimal::read(text) {
                Ok(number) => self.but_is_number_as_text(text, number),
                Err(error) => self.but_is_no_number(text, error),
            }
        } else if self.allows("boolean") {
            self.but_is_flag_as_text(text)
        } else if self.has_key("item") {
            self.but_is("text", &format!("write `{{ item: {} }}`", shortened(text)))
        } else {
            self.but_is("text", self.field.description)
        }
    }

    fn but_is_number_as_text(&self, text: &str, number: f64) -> Finding {
        if number.fract() != 0.0 && !self.allows("number") {
            return self.but_is(&quoted(text), self.field.description);
        }
        // Such as the `000` of `[1,000]`.
        if text.len() == 3 && text.starts_with('0') && !text.contains(['.', ',']) {
            let help =
                "write no leading zeros, and no comma between thousands: in a list it starts a new element";
            return self.but_is(&quoted(text), help);
        }
        let cause = if text.contains(',') { "text, because of its comma" } else { "text" };
        let finding = self.but_is(cause, &format!("write `{number}`, with no quotes"));
        if Decimal::has_thousands(text, '.') { finding } else { fixed_by(finding, Value::number(number)) }
    }

    fn but_is_no_number(&self, text: &str, error: NumberTextError) -> Finding {
        let shown = quoted(text);
        match error {
            NumberTextError::Ambiguous if !self.allows("number") => self.field.finding(
                format!("{shown} is ambiguous: the comma may mark thousands or decimals"),
                format!("write `{}`, with no separator", text.replace(',', "")),
            ),
            NumberTextError::Ambiguous => self.field.finding(
                format!("{shown} is ambiguous: the comma may mark thousands or decimals"),
                format!("write `{}` or `{}`", text.replace(',', ""), text.replace(',', ".")),
            ),
            NumberTextError::Date => self.but_is(
                &format!("the date {shown}"),
                "a spreadsheet such as Excel turns `1-3` into a date; format the cell as a number and retype it, \
                 with a count's two ends in `count_min` and `count_max`",
            ),
            NumberTextError::NotANumber if text.split('-').all(|end| end.trim().parse::<u32>().is_ok()) => {
                self.but_is(&format!("the range {shown}"), "put its two ends in the `_min` and `_max` keys")
            }
            NumberTextError::NotANumber => self.but_is(&format!("the text {shown}"), self.field.description),
        }
    }

    fn but_is_flag_as_text(&self, text: &str) -> Finding {
        let flag = match text.to_lowercase().as_str() {
            "true" | "yes" | "on" => true,
            "false" | "no" | "off" => false,
            _ => return self.but_is("text", self.field.description),
        };
        fixed_by(self.but_is("text", &format!("write `{flag}`, with no quotes")), Value::Bool(flag))
    }
}

/// Only a mapping's member can be set.
fn fixed_by(finding: Finding, value: Value) -> Finding {
    let Some((Step::Key(key), map)) = finding.place.pointer.split_last() else { return finding };
    let edit = Edit::set(map.to_vec(), key, value);
    finding.fix(edit)
}

fn type_in_words(name: &str) -> &'static str {
    match name {
        "string" => "text",
        "integer" => "a whole number",
        "number" => "a number",
        "boolean" => "`true` or `false`",
        "array" => "a list",
        _ => "a mapping of keys to values",
    }
}
