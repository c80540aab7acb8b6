//! Findings with their lines and columns worked out.

use std::ops::Range;

use serde::Serialize;

use super::finding::Severity;
use super::rule_id::RuleId;

/// A finding, ready to show. It serializes as an element of `lootc check --format json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The rule's name, as `lootc explain` takes it.
    pub rule: &'static str,
    /// Whether it stops a build.
    pub severity: Severity,
    /// What is wrong, and what that does in the game.
    pub message: String,
    /// How to fix it. Where a setting is the cure, the lines for `lootc.toml` follow the first.
    pub help: String,
    /// Where it is.
    #[serde(flatten)]
    pub location: Location,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) settings: Vec<String>,
    pub(crate) fixable: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) related: Vec<Location>,
}

impl Diagnostic {
    pub(crate) fn new(
        id: RuleId,
        severity: Severity,
        message: String,
        help: String,
        location: Location,
    ) -> Self {
        Self {
            rule: id.name(),
            severity,
            message,
            help,
            location,
            settings: Vec::new(),
            fixable: false,
            related: Vec::new(),
        }
    }

    /// The help without the lines for `lootc.toml`.
    pub(crate) fn advice(&self) -> &str {
        let pasted: usize = self.settings.iter().map(|line| line.len() + 1).sum();
        &self.help[..self.help.len() - pasted]
    }

    pub(crate) fn sort_key(&self) -> (&str, Option<&str>, usize, usize, &str, &str) {
        let Location { file, cell, line, column, .. } = &self.location;
        (file, cell.as_ref().map(|cell| cell.sheet.as_str()), *line, *column, self.rule, &self.message)
    }
}

/// A span of a file. Lines and columns count from 1, and columns are in characters.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Location {
    /// The path as it was given.
    pub file: String,
    /// The first line; in a workbook, the row.
    pub line: usize,
    /// The first column.
    pub column: usize,
    pub(crate) end_line: usize,
    pub(crate) end_column: usize,
    #[serde(flatten)]
    pub(crate) cell: Option<Cell>,
    /// Why a related place matters.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) note: String,
    #[serde(skip)]
    pub(crate) excerpt: Excerpt,
}

#[derive(Clone, Debug, Serialize)]
pub struct Cell {
    pub sheet: String,
    /// Such as `C5`.
    pub cell: String,
}

/// The part of a line that a terminal shows under a finding.
#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    pub text: String,
    pub underlined: Range<usize>,
}

/// Turns byte offsets into lines and columns, at a cost that does not grow with the line's length.
pub struct Lines<'t> {
    text: &'t str,
    starts: Vec<usize>,
    /// The characters before each block of `BLOCK` bytes.
    characters: Vec<usize>,
}

const BLOCK: usize = 256;
const EXCERPT_MARGIN: usize = 100;

fn count_characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

impl<'t> Lines<'t> {
    pub fn new(text: &'t str) -> Self {
        let bytes = text.as_bytes();
        let ends_line =
            |at: usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        let mut starts = vec![0];
        starts.extend((0..bytes.len()).filter(|&at| ends_line(at)).map(|at| at + 1));
        let mut characters = vec![0];
        for block in bytes.chunks(BLOCK) {
            characters.push(characters[characters.len() - 1] + count_characters(block));
        }
        Self { text, starts, characters }
    }

    /// A span over several lines is cut to its first.
    pub fn locate(&self, file: &str, span: Range<usize>) -> Location {
        let text = self.text;
        // An error at the very end belongs to the last line that has anything on it.
        let at_end = span.start >= text.len();
        let start = if at_end { text.trim_end().len() } else { text.floor_char_boundary(span.start) };
        let is_within_a_line_end = text[..start].ends_with('\r') && text[start..].starts_with('\n');
        let start = start - usize::from(is_within_a_line_end);
        let line = self.starts.partition_point(|&line_start| line_start <= start);
        let line_start = self.starts[line - 1];
        let next_line = self.starts.get(line).copied().unwrap_or(text.len());
        let line_end = text[..next_line].trim_end_matches(['\r', '\n']).len().max(start);
        let end = text.ceil_char_boundary(span.end).clamp(start, line_end);
        let column = |offset| self.characters_before(offset) - self.characters_before(line_start) + 1;

        let from = text.floor_char_boundary(start.saturating_sub(EXCERPT_MARGIN)).max(line_start);
        let to = text.ceil_char_boundary(end.min(start + EXCERPT_MARGIN) + EXCERPT_MARGIN).min(line_end);
        Location {
            file: file.to_owned(),
            line,
            column: column(start),
            end_line: line,
            end_column: column(end),
            excerpt: Excerpt {
                text: text[from..to].to_owned(),
                underlined: start - from..end.min(to) - from,
            },
            ..Location::default()
        }
    }

    fn characters_before(&self, offset: usize) -> usize {
        let block = offset / BLOCK;
        self.characters[block] + count_characters(&self.text.as_bytes()[block * BLOCK..offset])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_halves_of_a_line_end_are_one_place() {
        for at in [2, 3] {
            let found = Lines::new("ab\r\nc").locate("f", at..at + 1);
            assert_eq!((found.line, found.column, found.excerpt.text.as_str()), (1, 3, "ab"));
        }
    }

    #[test]
    fn columns_count_characters_under_any_line_end() {
        for end in ["\n", "\r\n", "\r"] {
            let text = format!("a{end}{}x{end}", "ó".repeat(300));
            let at = text.find('x').unwrap();
            let found = Lines::new(&text).locate("f", at..at + 1);
            assert_eq!((found.line, found.column, found.end_column), (2, 301, 302));
            assert_eq!(&found.excerpt.text[found.excerpt.underlined], "x");
        }
    }
}
