//! Where a key or a scalar ends, in text that need not be valid.

use super::slot::Quotes;
use crate::lsp::text::Span;
use crate::parse::Format;

pub const LINE_ENDS: [char; 2] = ['\r', '\n'];

pub struct Word {
    /// Without its quotes.
    pub inner: Span,
    pub quotes: Quotes,
    pub end: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Block,
    Brackets,
}

pub fn line_end(text: &str, at: usize) -> usize {
    text[at..].find(LINE_ENDS).map_or(text.len(), |length| at + length)
}

/// Whether there is white space or nothing at an offset.
pub fn is_gap(text: &str, at: usize) -> bool {
    text[at..].chars().next().is_none_or(char::is_whitespace)
}

/// It is never empty.
pub fn read(text: &str, start: usize, format: Format, setting: Setting) -> Word {
    let rest = &text[start..];
    if let Some(fence) =
        ["\"\"\"", "'''"].into_iter().find(|fence| format == Format::Toml && rest.starts_with(fence))
    {
        let inner_start = start + fence.len();
        let close = text[inner_start..].find(fence).map_or(text.len(), |length| inner_start + length);
        return Word {
            inner: inner_start..close,
            quotes: Quotes::Closed('"'),
            end: text.len().min(close + fence.len()),
        };
    }
    match rest.chars().next() {
        Some(quote @ ('"' | '\'')) => quoted(text, start, quote),
        _ => plain(text, start, format, setting),
    }
}

/// One that is not closed ends with its line.
fn quoted(text: &str, start: usize, quote: char) -> Word {
    let inner_start = start + 1;
    let mut letters = text[inner_start..].char_indices();
    let mut end = text.len();
    while let Some((length, letter)) = letters.next() {
        let at = inner_start + length;
        if letter == quote {
            return Word { inner: inner_start..at, quotes: Quotes::Closed(quote), end: at + 1 };
        } else if LINE_ENDS.contains(&letter) {
            end = at;
            break;
        } else if letter == '\\' && quote == '"' {
            letters.next();
        }
    }
    Word { inner: inner_start..end, quotes: Quotes::Open(quote), end }
}

fn plain(text: &str, start: usize, format: Format, setting: Setting) -> Word {
    let ends_it = |at: usize, letter: char| match (format, letter) {
        (_, '\r' | '\n') => true,
        (Format::Yaml, ':') => is_gap(text, at + 1),
        (Format::Yaml, '#') => text[..at].ends_with(' '),
        (Format::Yaml, _) => setting == Setting::Brackets && ",[]{}".contains(letter),
        _ => letter.is_whitespace() || ",[]{}=:#\"".contains(letter),
    };
    let mut letters = text[start..].char_indices().skip(1).map(|(length, letter)| (start + length, letter));
    let end = letters.find(|&(at, letter)| ends_it(at, letter)).map_or(text.len(), |(at, _)| at);
    Word { inner: start..start + text[start..end].trim_end().len(), quotes: Quotes::None, end }
}

/// A YAML scalar after `|` or `>`: the lines that are indented further than its key.
pub fn block_scalar(text: &str, start: usize, key_indent: usize) -> Word {
    let mut end = line_end(text, start);
    while end < text.len() {
        let next_end = line_end(text, end + 1);
        let line = &text[end + 1..next_end];
        if !line.trim().is_empty() && line.len() - line.trim_start().len() <= key_indent {
            break;
        }
        end = next_end;
    }
    Word { inner: start + 1..end, quotes: Quotes::None, end }
}
