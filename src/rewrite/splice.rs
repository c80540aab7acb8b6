//! Replacements of byte ranges, and deletions that keep comments and leave no blank lines.

use std::ops::Range;

use crate::diagnostic::Source;
use crate::parse::{Format, Layout, Member, Reader, Spot};

pub struct Splices<'t> {
    pub text: &'t str,
    pub format: Format,
    /// The file's own line end.
    pub newline: &'static str,
    changes: Vec<(Range<usize>, String)>,
}

const LINE_ENDS: [char; 2] = ['\r', '\n'];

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
        let (mut edited, mut copied) = (String::new(), 0);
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
        let starts = std::iter::successors(Some(self.line_start(element)), |&start| {
            Some(self.line_start(start.checked_sub(1)?))
        });
        starts
            .map(|start| self.skip_spaces(start))
            .find(|&first| first < element && self.text[first..].starts_with('-'))
    }

    /// The comments in `range`, which holds `member`.
    fn comments(&self, range: &Range<usize>, member: &Member) -> Vec<&'t str> {
        fn leaves(member: &Member, found: &mut Vec<Range<usize>>) {
            found.push(member.key_span.clone());
            match &member.spot {
                spot if spot.layout == Layout::Scalar || spot.alias.is_some() => found.push(spot.written()),
                spot => spot
                    .members
                    .iter()
                    .filter(|inner| !inner.inherited)
                    .for_each(|inner| leaves(inner, found)),
            }
        }
        let (mut values, mut comments, mut from) = (Vec::new(), Vec::new(), range.start);
        leaves(member, &mut values);
        let marker = if self.format == Format::Godot { ';' } else { '#' };
        for at in self.text[range.clone()].match_indices(marker).map(|(at, _)| range.start + at) {
            if at >= from && !values.iter().any(|value| value.contains(&at)) {
                from = self.line_end(at);
                comments.push(&self.text[at..from]);
            }
        }
        comments
    }

    /// Deletes `range`, which holds `member`, but not the comments in it.
    pub fn delete(&mut self, range: Range<usize>, member: &Member) {
        let (comments, newline) = (self.comments(&range, member), self.newline);
        let (first, rest) =
            (self.text[..range.start].trim_end_matches([' ', '\t']).len(), self.skip_spaces(range.end));
        let indent = &self.text[first..range.start];
        if first > 0 && !self.text[..first].ends_with(LINE_ENDS) {
            return self.replace(
                range,
                comments.iter().map(|comment| format!(" {comment}{newline}")).collect::<String>(),
            );
        }
        let kept: String = comments.iter().map(|comment| format!("{indent}{comment}{newline}")).collect();
        if self.text[rest..].is_empty() || self.text[rest..].starts_with(LINE_ENDS) {
            self.replace(first..self.next_line(rest), kept);
        } else {
            self.replace(first..range.start, kept + indent);
            self.replace(range.start..rest, "");
        }
    }

    /// Deletes the line after `at` if it is blank: the gap that set off a deleted section.
    pub fn delete_gap_after(&mut self, at: usize) {
        let next = self.next_line(at);
        if self.text[next..].starts_with(LINE_ENDS) {
            self.replace(next..self.next_line(next), "");
        }
    }

    /// Deletes members of a list or mapping in brackets, with the commas that they leave over.
    pub fn delete_from_brackets(&mut self, parent: &Spot, doomed: &[usize]) {
        let mut own: Vec<_> =
            parent.members.iter().enumerate().filter(|(_, member)| !member.inherited).collect();
        own.sort_by_key(|(_, member)| member.extent().start);
        let text = self.text;
        let comma_after = |end: usize| {
            Some(text.len() - text[end..].trim_start().len()).filter(|&at| text[at..].starts_with(','))
        };
        // Where the text after the last kept member begins, and the end of the member before this one.
        let (mut kept_end, mut previous_end) = (None, 0);
        for (index, member) in own {
            let extent = member.extent();
            if doomed.binary_search(&index).is_err() {
                kept_end = Some(extent.end);
            } else if kept_end == Some(previous_end) && !self.spans_lines(previous_end..extent.start) {
                self.delete(previous_end..extent.end, member);
                kept_end = Some(extent.end);
            } else if let Some(comma) = comma_after(extent.end) {
                self.delete(extent.start..self.skip_spaces(comma + 1), member);
            } else {
                self.delete(extent.clone(), member);
                kept_end
                    .and_then(comma_after)
                    .into_iter()
                    .for_each(|comma| self.replace(comma..comma + 1, ""));
            }
            previous_end = extent.end;
        }
    }
}
