//! Text that cannot be read, and the usual reasons for it.

use std::ops::Range;

use super::Format;
use crate::diagnostic::words::grouped;
use crate::diagnostic::{Diagnostic, FileId, Finding, Lines, Place, RuleId, Severity};
use crate::runtime::limits::MAX_DEPTH;

/// How many keys and values a file may hold, where a list or mapping counts as two. Memory goes by
/// these as well as by bytes, so a very large file has room for fewer.
pub fn most_values(text: &str) -> usize {
    const VERY_LARGE_BYTES: usize = 32 << 20;
    if text.len() > VERY_LARGE_BYTES { 250_000 } else { 4_000_000 }
}

pub const NON_BREAKING_SPACE: char = '\u{a0}';

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub rule: RuleId,
    pub span: Range<usize>,
    pub message: String,
    pub help: String,
}

impl SyntaxError {
    pub fn new(span: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { rule: RuleId::Syntax, span, message: message.into(), help: help.into() }
    }

    pub fn limit(span: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { rule: RuleId::Limit, ..Self::new(span, message, help) }
    }

    pub fn too_large() -> Self {
        Self::limit(0..0, "this file is over the limit of 64 MiB", "split it into several")
    }

    pub fn too_many_values(text: &str) -> Self {
        let most = grouped(most_values(text));
        let message = format!("this file is over the limit of {most} keys and values for one of its size");
        Self::limit(0..0, message, "split it into several")
    }

    pub fn non_breaking_space(at: usize) -> Self {
        let span = at..at + NON_BREAKING_SPACE.len_utf8();
        Self::new(span, "this is a non-breaking space, not a plain one", "retype it with the space bar")
    }

    pub fn too_deep(at: usize) -> Self {
        let message = format!("this is nested past the limit of {MAX_DEPTH} levels");
        Self::limit(at..at + 1, message, "flatten it, or move a part into a definition of its own")
    }

    /// A parser's own complaint, less the position that it appends.
    pub fn from_parser(language: &str, at: usize, complaint: &str) -> Self {
        let complaint = [" at line ", " at position ", " at char "]
            .iter()
            .fold(complaint, |text, position| text.split(position).next().unwrap_or(text));
        let help = match language {
            "YAML" => {
                "check the indentation here and just above, and put quotes around text that holds `:` or `#`"
            }
            _ => "check the quotes, commas and brackets here and just above",
        };
        Self::new(at..at + 1, format!("this is not valid {language}: {}", complaint.trim()), help)
    }

    /// Names the cause, where the text shows one of the slips that parsers describe badly.
    pub fn with_cause(self, text: &str, format: Format) -> Self {
        if self.rule != RuleId::Syntax {
            return self;
        }
        let at = text.floor_char_boundary(self.span.start);
        let line = Line::around(text, at);
        let in_format = || match format {
            Format::Yaml => None,
            _ => line.curly_quote().or_else(|| decimal_comma(text, at)),
        };
        let cause = merge_conflict(text)
            .or_else(|| code_fence(text))
            .or_else(|| line.tab_in_indentation().filter(|_| format == Format::Yaml))
            .or_else(|| line.non_breaking_space(at))
            .or_else(in_format);
        match cause {
            Some(cause) => cause,
            None if format == Format::Json && text[at..].starts_with(['/', '#']) => {
                Self::new(self.span, "JSON has no comments", "move the text into a `note`, or use YAML")
            }
            None => self,
        }
    }

    /// For a file that is not content, and so is not part of a compilation.
    pub fn into_diagnostic(self, lines: &Lines<'_>, file: &str) -> Diagnostic {
        Diagnostic::new(self.rule, Severity::Error, self.message, self.help, lines.locate(file, self.span))
    }

    pub fn into_finding(self, file: FileId) -> Finding {
        Finding::new(self.rule, Place::bytes(file, self.span), self.message, self.help)
    }
}

/// The line on which a parser stopped.
struct Line<'t> {
    start: usize,
    text: &'t str,
}

impl<'t> Line<'t> {
    fn around(file: &'t str, at: usize) -> Self {
        let start = file[..at].rfind('\n').map_or(0, |end| end + 1);
        Self { start, text: file[start..].lines().next().unwrap_or_default() }
    }

    fn tab_in_indentation(&self) -> Option<SyntaxError> {
        let indentation = &self.text[..self.text.len() - self.text.trim_start().len()];
        let at = self.start + indentation.find('\t')?;
        Some(SyntaxError::new(
            at..at + 1,
            "this line is indented with a tab, which YAML forbids",
            "indent with spaces",
        ))
    }

    /// The one at `stopped_at`, or else the first.
    fn non_breaking_space(&self, stopped_at: usize) -> Option<SyntaxError> {
        let spaces = self.text.match_indices(NON_BREAKING_SPACE).map(|(column, _)| self.start + column);
        spaces.min_by_key(|&at| at != stopped_at).map(SyntaxError::non_breaking_space)
    }

    fn curly_quote(&self) -> Option<SyntaxError> {
        let at = self.start + self.text.find(['“', '”', '‘', '’'])?;
        Some(SyntaxError::new(
            at..at + 1,
            "this is a curly quote, as word processors type",
            "retype it as a plain `\"`",
        ))
    }
}

fn merge_conflict(text: &str) -> Option<SyntaxError> {
    let mut markers = text.match_indices("<<<<<<< ").map(|(at, _)| at);
    let at = markers.find(|&at| at == 0 || text[..at].ends_with('\n'))?;
    let help = "keep one side, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines";
    Some(SyntaxError::new(at..at + 7, "this file has an unfinished merge conflict", help))
}

fn code_fence(text: &str) -> Option<SyntaxError> {
    let content = text.trim_start();
    let at = text.len() - content.len();
    let message = "this is a Markdown code fence, copied along with the content";
    content
        .starts_with("```")
        .then(|| SyntaxError::new(at..at + 3, message, "delete this line and the closing one"))
}

fn decimal_comma(text: &str, stopped_at: usize) -> Option<SyntaxError> {
    let is_part_of_number = |mark: char| mark.is_ascii_digit() || mark == ',';
    let start = text[..stopped_at].trim_end_matches(' ').trim_end_matches(is_part_of_number).len();
    let number = text[start..].split(|mark| !is_part_of_number(mark)).next()?.trim_end_matches(',');
    let (whole, fraction) = number.split_once(',')?;
    if whole.is_empty() || fraction.contains(',') {
        return None;
    }
    let message = format!("`{number}` has a decimal comma");
    Some(SyntaxError::new(start..start + number.len(), message, format!("write `{whole}.{fraction}`")))
}
