//! A value of the wrong type, named for the slip that most likely made it.

use serde_json::Value as Schema;

use super::explain::Field;
use crate::diagnostic::words::{listed, quoted};
use crate::diagnostic::{Finding, RuleId};
use crate::model::{Decimal, NumberTextError};
use crate::tree::{Edit, Step, Value};

pub const NON_BREAKING: &str = "a non-breaking space follows the colon; retype it with the space bar";

pub fn wrong_type(field: &Field<'_>) -> Finding {
    let types = field.branches.iter().flat_map(|branch| match &branch["type"] {
        Schema::Array(types) => types.iter().collect(),
        one => vec![one],
    });
    let mut types: Vec<_> = types.filter_map(Schema::as_str).filter(|name| *name != "null").collect();
    types.dedup();
    let wants = |name| types.contains(&name);
    let wanted = listed(types.iter().map(|name| type_in_words(name).to_owned()), "or");
    let name = &field.name;
    let has_key = |key| field.branches.iter().any(|branch| branch["properties"].get(key).is_some());
    let finding =
        |message: String, help: &str| Finding::new(RuleId::Schema, field.place.clone(), message, help);
    let mismatch =
        |found: &str, help: &str| finding(format!("{name} must be {wanted}, but this is {found}"), help);
    let respelled = |finding: Finding, value: Value| match field.place.pointer.split_last() {
        Some((Step::Key(key), map)) => finding.fix(Edit::set(map.to_vec(), key, value)),
        _ => finding,
    };
    match field.value {
        Value::Null => finding(format!("{name} has no value"), &format!("give it {wanted}, or delete it")),
        Value::Text(text) if text.contains(":\u{a0}") => mismatch("text", NON_BREAKING),
        Value::Text(text) if wants("number") || wants("integer") => match Decimal::read(text) {
            Ok(number) if number.fract() != 0.0 && !wants("number") => {
                mismatch(&quoted(text), field.description)
            }
            Ok(_) if text.len() == 3 && text.starts_with('0') && !text.contains(['.', ',']) => mismatch(
                &quoted(text),
                "write no leading zeros, and no comma between thousands: in a list it starts a new element",
            ),
            Ok(number) => {
                let cause = if text.contains(',') { "text, because of its comma" } else { "text" };
                let finding = mismatch(cause, &format!("write `{number}`, with no quotes"));
                if Decimal::has_thousands(text, '.') {
                    finding
                } else {
                    respelled(finding, Value::number(number))
                }
            }
            Err(NumberTextError::Ambiguous) => finding(
                format!("{} is ambiguous: the comma may mark thousands or decimals", quoted(text)),
                &format!("write `{}` or `{}`", text.replace(',', ""), text.replace(',', ".")),
            ),
            Err(NumberTextError::Date) => mismatch(
                &format!("the date {}", quoted(text)),
                "a spreadsheet such as Excel turns `1-3` into a date; format the cell as a number and retype it, \
                 with a count's two ends in `count_min` and `count_max`",
            ),
            Err(NumberTextError::NotANumber)
                if text.split('-').all(|end| end.trim().parse::<u32>().is_ok()) =>
            {
                mismatch(
                    &format!("the range {}", quoted(text)),
                    "put its two ends in the `_min` and `_max` keys",
                )
            }
            Err(NumberTextError::NotANumber) => {
                mismatch(&format!("the text {}", quoted(text)), field.description)
            }
        },
        Value::Text(text) if wants("boolean") => match text.to_lowercase().as_str() {
            "true" | "yes" | "on" => {
                respelled(mismatch("text", "write `true`, with no quotes"), Value::Bool(true))
            }
            "false" | "no" | "off" => {
                respelled(mismatch("text", "write `false`, with no quotes"), Value::Bool(false))
            }
            _ => mismatch("text", field.description),
        },
        Value::Text(text) if has_key("item") => mismatch("text", &format!("write `{{ item: {text} }}`")),
        Value::List(_) if has_key("values") => mismatch("a list", "write `{ values: […] }`"),
        Value::List(_) => mismatch("a list", field.description),
        Value::Map(_) if wants("array") => {
            mismatch("a mapping", "start each element with `- `; in TOML, use `[[double.brackets]]`")
        }
        Value::Map(_) => mismatch("a mapping", field.description),
        _ if wants("array") => mismatch("a single value", "put it in square brackets"),
        Value::Bool(_) if wants("string") => {
            mismatch("true or false", "put quotes around it if it is a name")
        }
        Value::Float(_) if wants("string") => {
            mismatch("a decimal number", "put quotes around it if it is a name")
        }
        Value::Float(number) if wants("integer") => mismatch(&number.to_string(), field.description),
        Value::Bool(_) => mismatch("true or false", field.description),
        Value::Int(_) | Value::Float(_) => mismatch("a number", field.description),
        Value::Text(_) => mismatch("text", field.description),
    }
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
