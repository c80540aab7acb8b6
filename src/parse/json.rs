use super::outline::{Layout, Member, Spot};
use super::syntax_error::SyntaxError;
use crate::runtime::limits::MAX_DEPTH;
use crate::tree::{TOO_DEEP, Value};

pub fn decode(text: &str) -> Result<Vec<Value>, SyntaxError> {
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    serde_json::from_str(text).map(|value| vec![value]).map_err(|error| {
        let line_start: usize =
            text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = line_start + error.column().saturating_sub(1);
        match error.to_string() {
            complaint if complaint.starts_with(TOO_DEEP) => SyntaxError::too_deep(at),
            complaint => SyntaxError::from_parser("JSON", at, &complaint),
        }
    })
}

/// serde_json keeps no positions, so text that it accepted is walked again for them.
pub fn outline(text: &str) -> Option<Vec<Spot>> {
    Walker { text, at: 0 }.value(0).map(|spot| vec![spot])
}

struct Walker<'t> {
    text: &'t str,
    at: usize,
}

impl Walker<'_> {
    /// The next byte that is not white space or a separator.
    fn peek(&mut self) -> Option<u8> {
        let bytes = self.text.as_bytes();
        while matches!(bytes.get(self.at)?, b' ' | b'\t' | b'\r' | b'\n' | b',' | b':') {
            self.at += 1;
        }
        Some(bytes[self.at])
    }

    fn value(&mut self, depth: u32) -> Option<Spot> {
        let (first, bytes) = (self.peek().filter(|_| depth <= MAX_DEPTH)?, self.text.as_bytes());
        let start = self.at;
        self.at += 1;
        match first {
            b'{' | b'[' => {
                let mut members = Vec::new();
                while !matches!(self.peek()?, b'}' | b']') {
                    let spot = self.value(depth + 1)?;
                    members.push(if first == b'[' {
                        Member::element(spot)
                    } else {
                        let key: String = serde_json::from_str(self.text.get(spot.span.clone())?).ok()?;
                        Member::new(&key, spot.span, self.value(depth + 1)?)
                    });
                }
                self.at += 1;
                return Some(Spot {
                    is_list: first == b'[',
                    ..Spot::map(start..self.at, Layout::Flow, members)
                });
            }
            b'"' => {
                while *bytes.get(self.at)? != b'"' {
                    self.at += if bytes[self.at] == b'\\' { 2 } else { 1 };
                }
                self.at += 1;
            }
            _ => self.at += bytes[self.at..].iter().take_while(|byte| !b",]} \t\r\n".contains(byte)).count(),
        }
        Some(Spot::scalar(start..self.at))
    }
}
