//! The YAML aliases and merge keys that edits bear on, written out in full so that each use can be edited on its own.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::splice::Splices;
use super::write;
use crate::diagnostic::Source;
use crate::parse::yaml::MERGE_KEY;
use crate::parse::{Format, Layout, Member, Outlined, Reader};
use crate::tree::{Edit, Step, Value};

/// `values` are the file's documents.
pub fn written_out(reader: Reader<'_>, values: &Value, edits: &[Edit]) -> Option<Source> {
    let outline = reader.outline();
    let mut edited = Edited::default();
    for edit in edits {
        edited.add(&outline.root, edit);
    }
    let mut splices = Splices::new(&outline.text, Format::Yaml);
    expand(&mut splices, &outline.root, values, &edited)?;
    splices.finish(reader)
}

/// The spans of the values that change. An alias has the span of its anchor, so it is among them
/// whether the edit is made through it or to the anchor.
#[derive(Default)]
struct Edited(FxHashSet<Range<usize>>);

impl Edited {
    fn add(&mut self, root: &Outlined, edit: &Edit) {
        match edit {
            Edit::Set { map, key, replacing, .. } => {
                let member =
                    self.add_path(root, map).and_then(|map| map.own_member(replacing.unwrap_or(key)));
                member.into_iter().for_each(|member| self.add_whole(&member.spot));
            }
            Edit::Remove(pointer) => {
                self.add_path(root, pointer).into_iter().for_each(|gone| self.add_whole(gone))
            }
            Edit::WrapInPick { list, .. } => drop(self.add_path(root, list)),
        }
    }

    /// Returns what the path leads to.
    fn add_path<'o>(&mut self, root: &'o Outlined, path: &[Step]) -> Option<&'o Outlined> {
        let mut spot = root;
        for step in path {
            spot = &spot.member(step)?.spot;
            self.0.insert(spot.span.clone());
        }
        Some(spot)
    }

    fn add_whole(&mut self, spot: &Outlined) {
        self.0.insert(spot.span.clone());
        for member in spot.members.iter() {
            self.add_whole(&member.spot);
        }
    }

    fn has(&self, spot: &Outlined) -> bool {
        self.0.contains(&spot.span)
    }

    /// `merged` is a mapping, or a list of them.
    fn has_any_of(&self, merged: &Outlined) -> bool {
        self.has(merged) || (merged.is_list && merged.members.iter().any(|element| self.has(&element.spot)))
    }
}

fn expand(splices: &mut Splices<'_>, spot: &Outlined, value: &Value, edited: &Edited) -> Option<()> {
    if let Some(alias) = &spot.alias {
        if edited.has(spot) {
            splices.replace(alias.clone(), write::inline(value, Format::Yaml));
        }
        return Some(());
    }
    let mut inherited = Vec::new();
    for (index, member) in spot.members.iter().enumerate() {
        if member.key == MERGE_KEY {
            if edited.has(spot) || edited.has_any_of(&member.spot) {
                let pairs = in_place_of_merge(splices, spot, member, &std::mem::take(&mut inherited));
                splices.replace(member.extent(), pairs);
            }
        } else if member.inherited {
            let literal = write::inline(value.get(&member.key)?, Format::Yaml);
            inherited.push(write::pair(&member.key, &literal, Format::Yaml));
        } else {
            expand(splices, &member.spot, value.at(&[index.into()])?, edited)?;
        }
    }
    Some(())
}

fn in_place_of_merge(splices: &Splices<'_>, map: &Outlined, merge: &Member, pairs: &[String]) -> String {
    let line_break = format!("{}{}", splices.newline, splices.indent_to(merge.key_span.start));
    let comments = splices.comments(&merge.extent(), merge).into_iter();
    let comments: String = comments.map(|comment| format!("{comment}{line_break}")).collect();
    if pairs.is_empty() {
        return format!("{comments}{MERGE_KEY}: {{}}");
    }
    comments + &pairs.join(if map.layout == Layout::Flow { ", " } else { &line_break })
}
