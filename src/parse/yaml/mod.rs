//! YAML. serde_yaml is archived, so the compiler uses it only here.

mod events;
mod plain;

use rustc_hash::FxHashSet;
use serde::Deserialize;

pub use self::events::outline;
use super::syntax_error::SyntaxError;
use crate::tree::{Key, TOO_DEEP, Value};

pub const MERGE_KEY: &str = "<<";

pub fn decode(text: &str) -> Result<Vec<Value>, SyntaxError> {
    match plain::decode(text) {
        Some(document) => Ok(vec![document]),
        None => decode_in_full(text),
    }
}

fn decode_in_full(text: &str) -> Result<Vec<Value>, SyntaxError> {
    if may_pass_a_limit(text) {
        events::check_limits(text)?;
    }
    let (mut documents, has_merges) = (Vec::new(), text.contains(MERGE_KEY));
    for document in serde_yaml::Deserializer::from_str(text) {
        let mut value = Value::deserialize(document).map_err(|error| explain(&error))?;
        if has_merges {
            merge(&mut value);
        }
        documents.push(value);
    }
    Ok(documents)
}

/// serde_yaml takes quadratic time on open brackets, holds a whole document before it minds the depth,
/// and expands aliases without a useful bound.
fn may_pass_a_limit(text: &str) -> bool {
    let indent = |line: &str| line.bytes().take_while(|byte| b"-?: \t".contains(byte)).count();
    text.bytes().filter(|byte| matches!(byte, b'[' | b'{')).count() > 2_000
        || text.split(['\n', '\r']).any(|line| indent(line) > 2_000)
        || (text.contains('&') && text.contains('*'))
}

fn explain(error: &serde_yaml::Error) -> SyntaxError {
    let (at, complaint) = (error.location().map_or(0, |location| location.index()), error.to_string());
    if complaint.contains(TOO_DEEP) || complaint.starts_with("recursion limit") {
        SyntaxError::too_deep(at)
    } else if complaint.starts_with("repetition limit") {
        events::too_many_aliases(at..at + 1)
    } else {
        SyntaxError::from_parser("YAML", at, &complaint)
    }
}

/// Inner mappings first, so that a chain of merges works. A `<<` that holds anything but mappings
/// is left to be reported as an unknown key.
fn merge(value: &mut Value) {
    match value {
        Value::List(elements) => elements.iter_mut().for_each(merge),
        Value::Map(members) => {
            members.iter_mut().for_each(|(_, value)| merge(value));
            let is_map = |value: &Value| matches!(value, Value::Map(_));
            let merges = members.extract_if(.., |(key, value)| {
                key == MERGE_KEY
                    && (is_map(value) || matches!(value, Value::List(list) if list.iter().all(is_map)))
            });
            let sources =
                merges.flat_map(|(_, value)| if let Value::List(list) = value { list } else { vec![value] });
            let inherited =
                sources.flat_map(|map| if let Value::Map(members) = map { members } else { Vec::new() });
            let inherited = inherited.collect();
            inherit(members, inherited, |(key, _)| key);
        }
        _ => {}
    }
}

/// Appends the inherited members whose keys are not yet taken.
fn inherit<M>(members: &mut Vec<M>, inherited: Vec<M>, key: impl Fn(&M) -> &Key) {
    if !inherited.is_empty() {
        let mut taken: FxHashSet<Key> = members.iter().map(|member| key(member).clone()).collect();
        members.extend(inherited.into_iter().filter(|member| taken.insert(key(member).clone())));
    }
}

/// Text as a YAML scalar that reads back as the same text, in block or flow style, in any parser.
pub fn scalar(text: &str) -> String {
    const KEYWORDS: [&str; 9] = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"];
    let plain = text.starts_with(|first: char| first.is_alphabetic())
        && !text.ends_with(' ')
        && text.chars().all(|letter| letter.is_alphanumeric() || " _-./()+".contains(letter))
        && !KEYWORDS.iter().any(|keyword| text.eq_ignore_ascii_case(keyword));
    if plain { text.to_owned() } else { double_quoted(text) }
}

/// In double quotes, with only the escapes that YAML, TOML, JSON and Godot share.
pub fn double_quoted(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter {
        '"' | '\\' => format!("\\{letter}"),
        '\n' => "\\n".to_owned(),
        _ if letter.is_control() || plain::is_special(letter) => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

#[cfg(test)]
mod tests;
