//! Where each value of a YAML file was written.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::events::{AnchorId, Node, nodes};
use super::merge::{MERGE_KEY, inherit};
use super::{limits, screen, slips};
use crate::parse::capacity::Capacity;
use crate::parse::outline::{Layout, Member, Outlined};
use crate::runtime::limits::MAX_DEPTH;
use crate::tree::Key;

/// A node that has been read to its end.
#[derive(Clone)]
struct Finished {
    /// A scalar's text, in case it is a key.
    text: Key,
    spot: Outlined,
}

/// A list or mapping whose end has not been reached.
struct Open {
    spot: Outlined,
    anchor: Option<AnchorId>,
    members: Vec<Member>,
    /// One that waits for its value.
    key: Option<Finished>,
}

/// A merge key's members follow a mapping's own, as in the value tree; the `<<` itself comes last.
pub fn outline(text: &str, capacity: Capacity) -> Option<Vec<Outlined>> {
    documents(text, capacity).or_else(|| documents(&slips::without_tabs_on_blank_lines(text)?, capacity))
}

fn documents(text: &str, capacity: Capacity) -> Option<Vec<Outlined>> {
    if screen::may_be_too_large(text, capacity) || screen::may_have_aliases(text) {
        limits::check(text, capacity).ok()?;
    }
    let mut documents = Vec::new();
    let mut open = Vec::<Open>::new();
    let mut anchored = FxHashMap::<AnchorId, Finished>::default();
    for next in nodes(text) {
        let (node, span) = next.ok()?;
        let (finished, anchor) = match node {
            Node::Scalar { text: scalar, anchor } => {
                let length = written_length(&scalar, text.get(span.clone())?);
                (Finished { text: scalar, spot: Outlined::scalar(span.start..span.start + length) }, anchor)
            }
            Node::Alias(anchor) => {
                let mut copy = anchored.get(&anchor)?.clone();
                copy.spot.alias = Some(span);
                (copy, None)
            }
            Node::Open { .. } if open.len() >= MAX_DEPTH as usize => return None,
            Node::Open { is_list, layout, anchor } => {
                let spot = Outlined { span, layout, is_list, ..Outlined::default() };
                open.push(Open { spot, anchor, members: Vec::new(), key: None });
                continue;
            }
            Node::Close => {
                let closed = open.pop()?;
                let anchor = closed.anchor;
                (Finished { text: Key::default(), spot: closed.finish(span) }, anchor)
            }
        };
        if let Some(anchor) = anchor {
            anchored.insert(anchor, finished.clone());
        }
        match open.last_mut() {
            Some(parent) => parent.add(finished, text),
            None => documents.push(finished.spot),
        }
    }
    Some(documents)
}

/// How much of `spanned`, the text that the parser gives for a scalar, belongs to it.
fn written_length(scalar: &str, spanned: &str) -> usize {
    // An omitted value is reported with the span of whatever follows it.
    let reads_as_nothing = scalar.is_empty() || (scalar == "~" && spanned != "~");
    if reads_as_nothing && !spanned.starts_with(['"', '\'']) {
        return 0;
    }
    // A block scalar's span runs on to the next token.
    spanned.trim_end_matches([' ', '\r', '\n']).len()
}

impl Open {
    fn add(&mut self, node: Finished, text: &str) {
        if self.spot.is_list {
            self.members.push(Member::element(node.spot));
            return;
        }
        let Some(key) = self.key.take() else {
            self.key = Some(node);
            return;
        };
        let key_span = key.spot.written();
        let mut spot = node.spot;
        if spot.written().is_empty() {
            let rest = text[key_span.end..].trim_start_matches([' ', '\t']).strip_prefix(':');
            let after_colon = rest.map_or(key_span.end, |rest| text.len() - rest.len());
            spot = Outlined::scalar(after_colon..after_colon);
        }
        self.members.push(Member::new(&key.text, key_span, spot));
    }

    fn finish(self, closing: Range<usize>) -> Outlined {
        let Self { mut spot, mut members, .. } = self;
        spot.span = match (spot.layout, members.first(), members.last()) {
            (Layout::Block, Some(first), Some(last)) => first.extent().start..last.extent().end,
            _ => spot.span.start..closing.end,
        };
        let is_merge = |member: &mut Member| member.key == MERGE_KEY && member.spot.layout != Layout::Scalar;
        let merges: Vec<_> = members.extract_if(.., is_merge).collect();
        let inherited = merges.iter().flat_map(|merge| members_merged_from(&merge.spot)).collect();
        inherit(&mut members, inherited, |member| &member.key);
        members.extend(merges);
        Outlined { members: members.into(), ..spot }
    }
}

/// `merged` is a mapping, or a list of them.
fn members_merged_from(merged: &Outlined) -> Vec<Member> {
    if merged.is_list {
        return merged.members.iter().flat_map(|element| members_merged_from(&element.spot)).collect();
    }
    let members = merged.members.iter().filter(|member| member.key != MERGE_KEY);
    members.map(|member| Member { inherited: true, ..member.clone() }).collect()
}
