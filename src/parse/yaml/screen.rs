//! Quick looks at the bytes that tell whether a file needs measuring, so that an ordinary one is
//! parsed only once. Each may raise a false alarm, but misses nothing.

use crate::parse::capacity::Capacity;

/// serde_yaml gets through this many levels quickly, and the exact limit is applied afterwards.
const HARMLESS_DEPTH: usize = 2_000;
/// A key, a value and their mapping.
const MOST_VALUES_A_BYTE: usize = 3;

pub fn may_have_aliases(text: &str) -> bool {
    let starts_a_name = |mark: char| {
        text.match_indices(mark).any(|(at, _)| text[at + 1..].starts_with(|next: char| !next.is_whitespace()))
    };
    starts_a_name('&') && starts_a_name('*')
}

pub fn may_be_too_large(text: &str, capacity: Capacity) -> bool {
    let allowed = capacity.values(text).most;
    text.len() >= allowed / MOST_VALUES_A_BYTE && most_values(text) > allowed
}

/// At least as many as [`Capacity::values`] counts, with no alias. Each mark makes room for some values,
/// and may open a list or mapping, which counts once more.
pub fn most_values(text: &str) -> usize {
    let values_of = |mark| match mark {
        b':' | b'?' | b'{' => MOST_VALUES_A_BYTE,
        // In braces, a comma is followed by a key and its value.
        b'-' | b'[' | b',' => 2,
        _ => 0,
    };
    let root = 1;
    root + text.bytes().map(values_of).sum::<usize>()
}

pub fn may_be_too_deep(text: &str) -> bool {
    let indent = |line: &str| line.bytes().take_while(|byte| b"-?: \t".contains(byte)).count();
    most_open_brackets(text) > HARMLESS_DEPTH
        || text.split(['\n', '\r']).any(|line| indent(line) > HARMLESS_DEPTH)
}

/// At least as many as are ever open at once. A closing bracket counts only where it cannot be part
/// of a quoted text, a comment or a tag.
pub fn most_open_brackets(text: &str) -> usize {
    let bytes = text.as_bytes();
    // Of those that are open, how many a closing bracket can be trusted to close.
    let mut closable = 0;
    let mut open = 0;
    let mut most = 0;
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'[' | b'{' => {
                open += 1;
                closable += 1;
                most = most.max(open);
            }
            b']' | b'}' if closable > 0 => {
                open -= 1;
                closable -= 1;
            }
            b'\'' if at > 0 && bytes[at - 1].is_ascii_alphanumeric() => {}
            b'"' | b'\'' if closable > 0 => match end_of_simple_quotes(bytes, at) {
                Some(end) => at = end,
                None => closable = 0,
            },
            b'#' | b'!' => closable = 0,
            _ => {}
        }
        at += 1;
    }
    most
}

/// The closing quote, if the one at `start` surely opens a text, which holds no escape or opening bracket.
fn end_of_simple_quotes(bytes: &[u8], start: usize) -> Option<usize> {
    let before = bytes[..start].trim_ascii_end();
    let is_spaced = before.len() < start;
    let opens_a_value = match before.last()? {
        b'[' | b'{' | b',' => true,
        b':' => is_spaced,
        _ => false,
    };
    if !opens_a_value {
        return None;
    }
    let quote = bytes[start];
    let length = bytes[start + 1..].iter().position(|byte| *byte == quote || b"\\[{".contains(byte))?;
    let end = start + 1 + length;
    (bytes[end] == quote).then_some(end)
}
