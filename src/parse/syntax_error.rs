//! Text that cannot be read, and the usual reasons for it.

use std::ops::Range;

use super::Format;
use crate::diagnostic::{Diagnostic, FileId, Finding, Lines, Place, RuleId, Severity};
use crate::runtime::limits::MAX_DEPTH;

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
        let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        let line = text[start..].lines().next().unwrap_or_default();
        let indent = &line[..line.len() - line.trim_start().len()];
        let on_line = |found: usize| start + found..start + found + 1;
        let conflict = text.match_indices("<<<<<<< ").find(|(at, _)| *at == 0 || text[..*at].ends_with('\n'));
        if let Some((marker, _)) = conflict {
            let help = "keep one side, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines";
            Self::new(marker..marker + 7, "this file has an unfinished merge conflict", help)
        } else if let Some(tab) = indent.find('\t').filter(|_| format == Format::Yaml) {
            Self::new(
                on_line(tab),
                "this line is indented with a tab, which YAML forbids",
                "indent with spaces",
            )
        } else if let Some(space) = line.find('\u{a0}') {
            Self::new(
                on_line(space),
                "this is a non-breaking space, not a plain one",
                "retype it with the space bar",
            )
        } else if let Some(quote) = line.find(['“', '”', '‘', '’']).filter(|_| format != Format::Yaml)
        {
            Self::new(
                on_line(quote),
                "this is a curly quote, as word processors type",
                "retype it as a plain `\"`",
            )
        } else if let Some(number) =
            decimal_comma(text, text[..at].trim_end_matches(' ').len()).filter(|_| format != Format::Yaml)
        {
            let message = format!("`{}` has a decimal comma", &text[number.clone()]);
            Self::new(number.clone(), message, format!("write `{}`", text[number].replace(',', ".")))
        } else if format == Format::Json && text[at..].starts_with(['/', '#']) {
            Self::new(self.span, "JSON has no comments", "move the text into a `note`, or use YAML")
        } else {
            self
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

fn decimal_comma(text: &str, at: usize) -> Option<Range<usize>> {
    let part_of_number = |mark: char| mark.is_ascii_digit() || mark == ',';
    let start = text[..at].trim_end_matches(part_of_number).len();
    let number = text[start..].split(|mark| !part_of_number(mark)).next()?.trim_end_matches(',');
    let (whole, fraction) = number.split_once(',')?;
    (!whole.is_empty() && !fraction.contains(',')).then(|| start..start + number.len())
}
