//! Deletions that keep comments and leave no blank lines.

use std::ops::Range;

use super::splice::{LINE_ENDS, Splices};
use crate::parse::{Format, Layout, Member, Outlined};

impl<'t> Splices<'t> {
    /// Deletes `range`, which holds `member`, but not the comments in it.
    pub fn delete(&mut self, range: Range<usize>, member: &Member) {
        let newline = self.newline;
        let before = self.text[..range.start].trim_end_matches([' ', '\t']);
        let starts_line = before.is_empty() || before.ends_with(LINE_ENDS);
        if !starts_line {
            return self.delete_within_line(range, member);
        }
        let comments = self.comments(&range, member);
        let line_start = before.len();
        let indent = &self.text[line_start..range.start];
        let kept: String = comments.iter().map(|comment| format!("{indent}{comment}{newline}")).collect();
        let rest = self.skip_spaces(range.end);
        let ends_line = self.text[rest..].is_empty() || self.text[rest..].starts_with(LINE_ENDS);
        if ends_line {
            self.replace(line_start..self.next_line(rest), kept);
        } else {
            self.replace(line_start..range.start, kept + indent);
            self.replace(range.start..rest, "");
        }
    }

    /// As [`Self::delete`], where something stays before it on its line.
    pub fn delete_within_line(&mut self, range: Range<usize>, member: &Member) {
        let comments = self.comments(&range, member);
        let kept: String = comments.iter().map(|comment| format!(" {comment}{}", self.newline)).collect();
        self.replace(range, kept);
    }

    /// Deletes the line after `at` if it is blank: the gap that set off a deleted section.
    pub fn delete_gap_after(&mut self, at: usize) {
        let next = self.next_line(at);
        if self.text[next..].starts_with(LINE_ENDS) {
            self.replace(next..self.next_line(next), "");
        }
    }

    /// Deletes members of a list or mapping in brackets, with the commas that they leave over.
    pub fn delete_from_brackets(&mut self, parent: &Outlined, doomed: &[usize]) {
        let mut own: Vec<_> =
            parent.members.iter().enumerate().filter(|(_, member)| !member.inherited).collect();
        own.sort_by_key(|(_, member)| member.extent().start);
        // Where the text after the last kept member begins.
        let mut kept_end = None;
        let mut previous_end = 0;
        for (index, member) in own {
            let extent = member.extent();
            if doomed.binary_search(&index).is_err() {
                kept_end = Some(extent.end);
            } else if kept_end == Some(previous_end) && !self.spans_lines(previous_end..extent.start) {
                // It goes with the comma before it.
                self.delete(previous_end..extent.end, member);
                kept_end = Some(extent.end);
            } else if let Some(comma) = self.comma_after(extent.end) {
                self.delete(extent.start..self.skip_spaces(comma + 1), member);
            } else {
                // It was the last, so the last that is kept loses its comma.
                self.delete(extent.clone(), member);
                if let Some(comma) = kept_end.and_then(|end| self.comma_after(end)) {
                    self.replace(comma..comma + 1, "");
                }
            }
            previous_end = extent.end;
        }
    }

    fn comma_after(&self, end: usize) -> Option<usize> {
        let rest = self.text[end..].trim_start();
        rest.starts_with(',').then(|| self.text.len() - rest.len())
    }

    /// The comments in `range`, which holds `member`.
    pub fn comments(&self, range: &Range<usize>, member: &Member) -> Vec<&'t str> {
        let mut not_comments = Vec::new();
        collect_keys_and_scalars(member, &mut not_comments);
        let marker = if self.format == Format::Godot { ';' } else { '#' };
        let mut comments = Vec::new();
        let mut last_comment_end = range.start;
        for (offset, _) in self.text[range.clone()].match_indices(marker) {
            let at = range.start + offset;
            if at >= last_comment_end && !not_comments.iter().any(|span| span.contains(&at)) {
                last_comment_end = self.line_end(at);
                comments.push(&self.text[at..last_comment_end]);
            }
        }
        comments
    }
}

fn collect_keys_and_scalars(member: &Member, spans: &mut Vec<Range<usize>>) {
    spans.push(member.key_span.clone());
    let spot = &member.spot;
    if spot.layout == Layout::Scalar || spot.alias.is_some() {
        return spans.push(spot.written());
    }
    for inner in spot.own_members() {
        collect_keys_and_scalars(inner, spans);
    }
}
