//! A fast reader for the plain YAML that most content is: indented blocks, one-line brackets and
//! one-line scalars.
//!
//! It never reports an error. On anything else it gives up and serde_yaml reads the file, so
//! serde_yaml alone decides what is valid; a property test holds the two to the same values.

use super::MERGE_KEY;
use crate::tree::{Key, Value};

/// Well inside the nesting limit, which is left to the full reader.
const DEEPEST: usize = 40;
const LONGEST_KEY: usize = 200;

pub fn decode(text: &str) -> Option<Value> {
    let bytes = text.as_bytes();
    let control = |byte: u8| (byte < b' ' && byte != b'\n' && byte != b'\r') | (byte == 0x7f);
    // A fold, since it is vectorized where `any` is not.
    if bytes.iter().fold(false, |found, &byte| found | control(byte))
        || (!text.is_ascii() && text.chars().any(is_special))
        || text.match_indices('\r').any(|(at, _)| bytes.get(at + 1) != Some(&b'\n'))
    {
        return None;
    }
    let after_marker =
        ["---\n", "---\r\n"].into_iter().find(|marker| text.starts_with(marker)).map_or(0, str::len);
    let mut reader = Reader { text, at: after_marker, indent: None, members: Vec::new() };
    reader.start_line()?;
    let root = reader.block(reader.indent?, 0)?;
    reader.indent.is_none().then_some(root)
}

/// What YAML treats as a line break or forbids, beyond ASCII.
pub fn is_special(letter: char) -> bool {
    matches!(letter, '\u{80}'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

struct Reader<'t> {
    text: &'t str,
    at: usize,
    /// The column of the current line's content; `None` at the end of the file.
    indent: Option<usize>,
    /// The members of every open mapping, so that each is allocated once, at its final size.
    members: Vec<(Key, Value)>,
}

impl<'t> Reader<'t> {
    /// The end of the file and `\r` both read as a line's end.
    #[inline]
    fn byte(&self, at: usize) -> u8 {
        match self.text.as_bytes().get(at) {
            None | Some(b'\r') => b'\n',
            Some(&byte) => byte,
        }
    }

    #[inline]
    fn is_blank(&self, at: usize) -> bool {
        matches!(self.byte(at), b' ' | b'\n')
    }

    #[inline]
    fn skip_spaces(&mut self) -> u8 {
        while self.byte(self.at) == b' ' {
            self.at += 1;
        }
        self.byte(self.at)
    }

    fn skip_line(&mut self) {
        while self.text.as_bytes().get(self.at).is_some_and(|&byte| byte != b'\n') {
            self.at += 1;
        }
        self.at += 1;
    }

    /// From the start of a line to the next content.
    fn start_line(&mut self) -> Option<()> {
        while self.at < self.text.len() {
            let start = self.at;
            if !matches!(self.skip_spaces(), b'\n' | b'#') {
                self.indent = Some(self.at - start);
                let rest = &self.text[start..];
                return (!rest.starts_with("---") && !rest.starts_with("...")).then_some(());
            }
            self.skip_line();
        }
        self.indent = None;
        Some(())
    }

    fn at_line_end(&mut self) -> bool {
        let next = self.skip_spaces();
        next == b'\n' || (next == b'#' && self.byte(self.at - 1) == b' ')
    }

    fn end_line(&mut self) -> Option<()> {
        self.at_line_end().then(|| self.skip_line())?;
        self.start_line()
    }

    fn at_dash(&self) -> bool {
        self.byte(self.at) == b'-' && self.is_blank(self.at + 1)
    }

    fn block(&mut self, indent: usize, depth: usize) -> Option<Value> {
        if depth > DEEPEST {
            None
        } else if self.at_dash() {
            self.block_list(indent, depth)
        } else {
            let key = self.key::<false>()?;
            self.block_map(key, indent, depth)
        }
    }

    fn block_list(&mut self, indent: usize, depth: usize) -> Option<Value> {
        let mut elements = Vec::new();
        while self.indent == Some(indent) && self.at_dash() {
            let dash = self.at;
            self.at += 1;
            self.skip_spaces();
            let start = self.at;
            elements.push(match self.key::<false>() {
                Some(key) => self.block_map(key, indent + start - dash, depth + 1)?,
                None => {
                    self.at = start;
                    let value = self.inline::<false>(depth + 1)?;
                    self.end_line().map(|()| value)?
                }
            });
        }
        (self.indent <= Some(indent)).then_some(Value::List(elements))
    }

    fn block_map(&mut self, mut key: Key, indent: usize, depth: usize) -> Option<Value> {
        let first = self.members.len();
        loop {
            let value = if self.at_line_end() {
                self.end_line()?;
                match self.indent {
                    Some(inner) if inner > indent || (inner == indent && self.at_dash()) => {
                        self.block(inner, depth + 1)?
                    }
                    _ => Value::Null,
                }
            } else {
                let value = self.inline::<false>(depth + 1)?;
                self.end_line().map(|()| value)?
            };
            self.members.push((key, value));
            if self.indent != Some(indent) {
                // A deeper line would continue a scalar, or be an error.
                return (self.indent < Some(indent)).then(|| self.close_map(first));
            }
            key = self.key::<false>()?;
        }
    }

    fn close_map(&mut self, first: usize) -> Value {
        Value::Map(self.members.drain(first..).collect())
    }

    /// A key and its colon.
    #[inline]
    fn key<const FLOW: bool>(&mut self) -> Option<Key> {
        let start = self.at;
        let key =
            if matches!(self.byte(start), b'"' | b'\'') { self.quoted() } else { self.unquoted::<FLOW>() }?;
        let is_key = self.byte(self.at) == b':' && self.is_blank(self.at + 1);
        self.at += 1;
        (is_key && self.at - start < LONGEST_KEY && key != MERGE_KEY).then(|| key.into())
    }

    #[inline]
    fn inline<const FLOW: bool>(&mut self, depth: usize) -> Option<Value> {
        match self.byte(self.at) {
            b'{' | b'[' => self.flow(depth),
            b'"' | b'\'' => self.quoted().map(Value::text),
            _ => self.unquoted::<FLOW>().and_then(typed),
        }
    }

    fn flow(&mut self, depth: usize) -> Option<Value> {
        let close = if self.byte(self.at) == b'{' { b'}' } else { b']' };
        let (first, mut elements) = (self.members.len(), Vec::new());
        self.at += 1;
        while self.skip_spaces() != close {
            if depth > DEEPEST {
                return None;
            } else if close == b']' {
                elements.push(self.inline::<true>(depth + 1)?);
            } else {
                let key = self.key::<true>()?;
                self.skip_spaces();
                let value = self.inline::<true>(depth + 1)?;
                self.members.push((key, value));
            }
            match self.skip_spaces() {
                b',' => self.at += 1,
                next if next == close => {}
                _ => return None,
            }
        }
        self.at += 1;
        Some(if close == b']' { Value::List(elements) } else { self.close_map(first) })
    }

    fn quoted(&mut self) -> Option<&'t str> {
        let (quote, start) = (self.byte(self.at), self.at + 1);
        let end = (start..).find(|&at| matches!(self.byte(at), b'\n' | b'\\') || self.byte(at) == quote)?;
        self.at = end + 1;
        (self.byte(end) == quote).then(|| &self.text[start..end])
    }

    /// Up to a colon that ends a key, a comment or the line's end; in brackets also a comma or bracket.
    #[inline]
    fn unquoted<const FLOW: bool>(&mut self) -> Option<&'t str> {
        let start = self.at;
        let first = self.byte(start);
        let negative_number = first == b'-' && self.byte(start + 1).is_ascii_digit();
        if !(first.is_ascii_alphanumeric() || matches!(first, b'_' | b'(' | b'~' | 0x80..) || negative_number)
        {
            return None;
        }
        let mut end = start;
        loop {
            match self.byte(self.at) {
                b'\n' => break,
                b' ' if self.byte(self.at + 1) == b'#' => break,
                b' ' => {}
                b':' if self.is_blank(self.at + 1) => break,
                b':' if FLOW && !self.byte(self.at + 1).is_ascii_alphanumeric() => return None,
                b',' | b']' | b'}' | b'[' | b'{' | b'?' if FLOW => break,
                _ => end = self.at + 1,
            }
            self.at += 1;
        }
        Some(&self.text[start..end])
    }
}

/// `None` for the rarer spellings of numbers, such as `0x1F`, `007` and `1e3`.
#[inline]
fn typed(scalar: &str) -> Option<Value> {
    let unsigned = scalar.strip_prefix('-').unwrap_or(scalar).as_bytes();
    if !unsigned.first()?.is_ascii_digit() {
        return Some(match scalar {
            "~" | "null" | "Null" | "NULL" => Value::Null,
            "true" | "True" | "TRUE" => Value::Bool(true),
            "false" | "False" | "FALSE" => Value::Bool(false),
            _ => Value::text(scalar),
        });
    }
    let digits = unsigned.iter().take_while(|byte| byte.is_ascii_digit()).count();
    match &unsigned[digits..] {
        _ if digits > 18 || (digits > 1 && unsigned[0] == b'0') => None,
        [] => scalar.parse().ok().map(Value::Int),
        [b'.', fraction @ ..] if fraction.iter().all(u8::is_ascii_digit) => {
            scalar.parse().ok().map(Value::Float)
        }
        [b'x' | b'o' | b'b', ..] => None,
        rest => rest.iter().any(|byte| !b"0123456789.eE+-_".contains(byte)).then(|| Value::text(scalar)),
    }
}
