//! Replacements of byte ranges, and ways around the text that they apply to.

use std::ops::Range;

use crate::diagnostic::Source;
use crate::parse::{Format, Layout, Outlined, Reader};

pub struct Splices<'t> {
    pub text: &'t str,
    pub format: Format,
    /// The file's own line end.
    pub newline: &'static str,
    changes: Vec<(Range<usize>, String)>,
}

pub const LINE_ENDS: [char; 2] = ['\r', '\n'];

impl<'t> Splices<'t> {
    pub fn new(text: &'t str, format: Format) -> Self {
        let first_end = text.find(LINE_ENDS).map_or("", |at| &text[at..]);
        let newline = ["\r\n", "\r"].into_iter().find(|end| first_end.starts_with(end)).unwrap_or("\n");
        Self { text, format, newline, changes: Vec::new() }
    }

    pub fn replace(&mut self, range: Range<usize>, with: impl Into<String>) {
        self.changes.push((range, with.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// `None` if two changes collide.
    pub fn finish(mut self, original: Reader<'_>) -> Option<Source> {
        self.changes.sort_by_key(|(range, _)| (range.start, range.end));
        self.changes.dedup();
        let mut edited = String::new();
        let mut copied = 0;
        for (range, with) in &self.changes {
            edited.extend([self.text.get(copied..range.start)?, with]);
            copied = range.end;
        }
        edited.push_str(self.text.get(copied..)?);
        Some(Source::new(&original.source.path, original.text().1.encode(&edited)))
    }

    pub fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind(LINE_ENDS).map_or(0, |end| end + 1)
    }

    pub fn line_end(&self, at: usize) -> usize {
        self.text[at..].find(LINE_ENDS).map_or(self.text.len(), |end| at + end)
    }

    pub fn next_line(&self, at: usize) -> usize {
        let end = self.line_end(at);
        (end + 1 + usize::from(self.text[end..].starts_with("\r\n"))).min(self.text.len())
    }

    /// White space that reaches this column.
    pub fn indent_to(&self, at: usize) -> String {
        self.text[self.line_start(at)..at]
            .chars()
            .map(|letter| if letter == '\t' { '\t' } else { ' ' })
            .collect()
    }

    pub fn spans_lines(&self, range: Range<usize>) -> bool {
        self.text.get(range).is_none_or(|text| text.contains(LINE_ENDS))
    }

    pub fn skip_spaces(&self, at: usize) -> usize {
        self.text.len() - self.text[at..].trim_start_matches([' ', '\t']).len()
    }

    /// The dash of an element of a YAML block list, which may stand on an earlier line.
    pub fn dash_before(&self, element: usize) -> Option<usize> {
        let mut line = self.line_start(element);
        loop {
            let first = self.skip_spaces(line);
            if first < element && self.text[first..].starts_with('-') {
                return Some(first);
            }
            line = self.line_start(line.checked_sub(1)?);
        }
    }

    /// Whether the spot is a TOML section with a `[header]` of its own.
    pub fn is_header(&self, spot: &Outlined) -> bool {
        self.format == Format::Toml
            && spot.layout == Layout::Block
            && !spot.is_list
            && self.text[spot.span.start..].starts_with('[')
    }
}
