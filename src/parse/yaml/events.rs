//! What needs YAML's events and not its values: limits, and byte spans. granit-parser is used only here.

use std::ops::Range;

use granit_parser::{Event, Parser, StructureStyle};
use rustc_hash::FxHashMap;

use super::{MERGE_KEY, inherit};
use crate::parse::outline::{Layout, Member, Spot};
use crate::parse::syntax_error::SyntaxError;
use crate::runtime::limits::MAX_DEPTH;
use crate::tree::Key;

enum Node {
    Scalar { text: Key, anchor: usize },
    Alias { anchor: usize },
    Open { is_list: bool, layout: Layout, anchor: usize },
    Close,
}

/// Anchors are numbered from 1; 0 is a node without one.
fn nodes(text: &str) -> impl Iterator<Item = Result<(Node, Range<usize>), SyntaxError>> {
    let layout = |style| if style == StructureStyle::Flow { Layout::Flow } else { Layout::Block };
    let options = granit_parser::options! { emit_comments: false };
    Parser::new_from_str_with_options(text, options).filter_map(move |next| {
        let (event, span) = match next {
            Ok(next) => next,
            Err(error) => {
                let (at, complaint) = (error.marker().byte_offset().unwrap_or(0), error.info());
                let too_deep = complaint.contains("recursion limit") || complaint.contains("nesting");
                let error = if too_deep {
                    SyntaxError::too_deep(at)
                } else {
                    SyntaxError::from_parser("YAML", at, &complaint)
                };
                return Some(Err(error));
            }
        };
        let node = match event {
            Event::Scalar { value, anchor_id, .. } => {
                Node::Scalar { text: value.as_ref().into(), anchor: anchor_id }
            }
            Event::Alias { anchor_id, .. } => Node::Alias { anchor: anchor_id },
            Event::SequenceStart { style, anchor_id, .. } => {
                Node::Open { is_list: true, layout: layout(style), anchor: anchor_id }
            }
            Event::MappingStart { style, anchor_id, .. } => {
                Node::Open { is_list: false, layout: layout(style), anchor: anchor_id }
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => Node::Close,
            _ => return None,
        };
        Some(Ok((node, span.byte_range().unwrap_or(0..0))))
    })
}

pub fn too_many_aliases(span: Range<usize>) -> SyntaxError {
    let message = "aliases expand this file past the limit of 20 times its size and 100,000 nodes";
    SyntaxError::limit(
        span,
        message,
        "put the shared entries in a table of their own, and roll it with `table:`",
    )
}

/// Measures depth and what aliases expand to, without expanding them.
pub fn check_limits(text: &str) -> Result<(), SyntaxError> {
    let (mut nodes_so_far, mut bytes) = (0_usize, 0_usize);
    let (mut open, mut anchored) = (Vec::new(), FxHashMap::default());
    for next in nodes(text) {
        let (node, span) = next?;
        let (more_nodes, more_bytes) = match node {
            // A long text counts as many nodes, since each copy of it costs as much.
            Node::Scalar { text, anchor } => {
                let size = (1 + text.len() / 64, 1 + text.len());
                anchored.insert(anchor, size);
                size
            }
            Node::Alias { anchor } => *anchored.get(&anchor).ok_or_else(|| too_many_aliases(span.clone()))?,
            Node::Open { .. } if open.len() >= MAX_DEPTH as usize => {
                return Err(SyntaxError::too_deep(span.start));
            }
            Node::Open { anchor, .. } => {
                open.push((anchor, nodes_so_far, bytes));
                (1, 2)
            }
            Node::Close => {
                anchored.extend(
                    open.pop().map(|(anchor, nodes, from)| (anchor, (nodes_so_far - nodes, bytes - from))),
                );
                (0, 0)
            }
        };
        (nodes_so_far, bytes) = (nodes_so_far + more_nodes, bytes + more_bytes);
        if nodes_so_far > 100_000 && bytes > 20 * text.len() {
            return Err(too_many_aliases(span));
        }
    }
    Ok(())
}

struct Open {
    spot: Spot,
    anchor: usize,
    members: Vec<Member>,
    key: Option<(Key, Range<usize>)>,
}

/// A merge key's members follow a mapping's own, as in the value tree; the `<<` itself comes last.
pub fn outline(text: &str) -> Option<Vec<Spot>> {
    let (mut documents, mut open) = (Vec::new(), Vec::<Open>::new());
    let mut anchored = FxHashMap::<usize, (Key, Spot)>::default();
    for next in nodes(text) {
        let (node, span) = next.ok()?;
        let (scalar_text, spot, anchor) = match node {
            Node::Scalar { text: scalar, anchor } => {
                // An omitted value is reported with the span of whatever follows it.
                let omitted = scalar.is_empty() || (scalar == "~" && text.get(span.clone()) != Some("~"));
                let omitted = omitted && !text.get(span.clone())?.starts_with(['"', '\'']);
                // A block scalar's span runs on to the next token.
                let length = if omitted {
                    0
                } else {
                    text.get(span.clone())?.trim_end_matches([' ', '\r', '\n']).len()
                };
                (scalar, Spot::scalar(span.start..span.start + length), anchor)
            }
            Node::Alias { anchor } => {
                let (scalar, spot) = anchored.get(&anchor)?.clone();
                (scalar, Spot { alias: Some(span), ..spot }, 0)
            }
            Node::Open { .. } if open.len() >= MAX_DEPTH as usize => return None,
            Node::Open { is_list, layout, anchor } => {
                let spot = Spot { span, layout, is_list, ..Spot::default() };
                open.push(Open { spot, anchor, members: Vec::new(), key: None });
                continue;
            }
            Node::Close => {
                let closed = open.pop()?;
                let anchor = closed.anchor;
                (Key::default(), closed.finish(span), anchor)
            }
        };
        if anchor != 0 {
            anchored.insert(anchor, (scalar_text.clone(), spot.clone()));
        }
        match open.last_mut() {
            None => documents.push(spot),
            Some(parent) if parent.spot.is_list => parent.members.push(Member::element(spot)),
            Some(parent) => match parent.key.take() {
                None => parent.key = Some((scalar_text, spot.written())),
                Some((key, key_span)) => {
                    let after_colon = key_span.end + usize::from(text[key_span.end..].starts_with(':'));
                    let spot =
                        if spot.written().is_empty() { Spot::scalar(after_colon..after_colon) } else { spot };
                    parent.members.push(Member::new(&key, key_span, spot));
                }
            },
        }
    }
    Some(documents)
}

impl Open {
    fn finish(self, closing: Range<usize>) -> Spot {
        let Self { mut spot, mut members, .. } = self;
        spot.span = match (spot.layout, members.first(), members.last()) {
            (Layout::Block, Some(first), Some(last)) => first.extent().start..last.extent().end,
            _ => spot.span.start..closing.end,
        };
        let merges: Vec<_> = members
            .extract_if(.., |member| member.key == MERGE_KEY && member.spot.layout != Layout::Scalar)
            .collect();
        let sources = merges.iter().flat_map(|merge| match &merge.spot {
            list if list.is_list => list.members.iter().map(|element| &element.spot).collect(),
            map => vec![map],
        });
        let inherited = sources.flat_map(|map| map.members.iter()).filter(|member| member.key != MERGE_KEY);
        let inherited = inherited.map(|member| Member { inherited: true, ..member.clone() }).collect();
        inherit(&mut members, inherited, |member| &member.key);
        members.extend(merges);
        Spot { members: members.into(), ..spot }
    }
}
