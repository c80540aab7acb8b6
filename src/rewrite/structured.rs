//! Edits to YAML, TOML and JSON.

use std::collections::BTreeMap;

use super::splice::Splices;
use super::{wrap, write};
use crate::parse::{Format, Layout, Member, Spot};
use crate::tree::{Edit, Step, Value};

pub fn edit(splices: &mut Splices<'_>, root: &Spot, edits: &[&Edit]) -> Option<()> {
    for edit in edits {
        match edit {
            Edit::Set { map, key, value, replacing } => set(splices, root.at(map)?, key, value, *replacing),
            Edit::WrapInPick { list, times } => wrap::wrap(splices, root.at(list)?, *times)?,
            Edit::Remove(_) => {}
        }
    }
    removals(root, edits)?.into_iter().try_for_each(|(parent, doomed)| remove(splices, root, parent, &doomed))
}

/// The positions to delete, by the pointer of the list or mapping that holds them.
pub fn removals<'e>(root: &Spot, edits: &[&'e Edit]) -> Option<BTreeMap<&'e [Step], Vec<usize>>> {
    let mut by_parent = BTreeMap::<_, Vec<_>>::new();
    for edit in edits {
        if let Edit::Remove(pointer) = edit {
            let (last, parent) = pointer.split_last()?;
            let spot = root.at(parent)?;
            by_parent
                .entry(parent)
                .or_default()
                .extend(spot.position(last).filter(|&index| !spot.members[index].inherited));
        }
    }
    by_parent.values_mut().for_each(|doomed| doomed.sort_unstable());
    Some(by_parent)
}

pub fn own_member<'s>(map: &'s Spot, key: &str) -> Option<&'s Member> {
    map.member(&key.into()).filter(|member| !member.inherited)
}

fn set(splices: &mut Splices<'_>, map: &Spot, key: &str, value: &Value, replacing: Option<&str>) {
    let literal = write::inline(value, splices.format);
    let Some(member) = own_member(map, replacing.unwrap_or(key)) else {
        return insert(splices, map, key, &literal);
    };
    if replacing.is_some() {
        let renamed = splices.text[member.key_span.clone()].replace(member.key.as_str(), key);
        splices.replace(member.key_span.clone(), renamed);
    }
    let written = member.spot.written();
    splices.replace(written.clone(), if written.is_empty() { format!(" {literal}") } else { literal });
}

fn insert(splices: &mut Splices<'_>, map: &Spot, key: &str, literal: &str) {
    let (pair, newline) = (write::pair(key, literal, splices.format), splices.newline);
    let own = || map.members.iter().filter(|member| !member.inherited);
    if map.layout == Layout::Flow {
        return match own().map(Member::extent).max_by_key(|extent| extent.start) {
            None => splices.insert(map.span.start + 1, pair),
            Some(last)
                if splices.format == Format::Json && splices.spans_lines(map.span.start..last.start) =>
            {
                splices.insert(last.end, format!(",{newline}{}{pair}", splices.indent_to(last.start)));
            }
            Some(last) => splices.insert(last.end, format!(", {pair}")),
        };
    }
    // After the leading names and rates, where a person would have put it.
    let is_one_line =
        |member: &&Member| member.spot.layout == Layout::Scalar && !splices.spans_lines(member.extent());
    let leads =
        |member: &&Member| ["id", "item", "table", "base_pct", "step_pct"].contains(&member.key.as_str());
    let anchor =
        own().filter(is_one_line).rfind(leads).or_else(|| own().find(is_one_line)).map(Member::extent);
    match anchor.or_else(|| is_header(splices, map).then(|| map.span.clone())) {
        Some(line) => splices
            .insert(splices.line_end(line.end), format!("{newline}{}{pair}", splices.indent_to(line.start))),
        None if splices.format == Format::Toml => splices.insert(0, format!("{pair}{newline}")),
        None => {
            splices.insert(map.span.start, format!("{pair}{newline}{}", splices.indent_to(map.span.start)))
        }
    }
}

/// Whether the spot is a TOML section with a `[header]` of its own.
pub fn is_header(splices: &Splices<'_>, spot: &Spot) -> bool {
    splices.format == Format::Toml
        && spot.layout == Layout::Block
        && !spot.is_list
        && splices.text[spot.span.start..].starts_with('[')
}

fn remove(splices: &mut Splices<'_>, root: &Spot, pointer: &[Step], doomed: &[usize]) -> Option<()> {
    let parent = root.at(pointer)?;
    if parent.layout == Layout::Flow {
        splices.delete_from_brackets(parent, doomed);
        return Some(());
    }
    for &index in doomed {
        let (member, extent) = (&parent.members[index], parent.members[index].extent());
        let after_dash = !splices.text[splices.line_start(extent.start)..extent.start].trim().is_empty();
        let next = parent.members.get(index + 1).map(|next| next.extent().start);
        match next.filter(|&next| splices.text.get(extent.end..next).is_some_and(|gap| gap.trim().is_empty()))
        {
            _ if splices.format == Format::Toml => {
                let end = delete_section(splices, member);
                if member.spot.layout == Layout::Block {
                    splices.delete_gap_after(end);
                }
            }
            _ if parent.is_list => splices.delete(splices.dash_before(extent.start)?..extent.end, member),
            // The next key moves up beside the dash.
            Some(next) if after_dash => splices.replace(extent.start..next, ""),
            _ => splices.delete(extent.start..splices.skip_spaces(extent.end), member),
        }
    }
    if parent.is_list && doomed.len() == parent.members.len() {
        let (last, owner) = pointer.split_last()?;
        let (owner, list) = (root.at(owner)?, root.at(owner)?.member(last)?);
        match splices.format {
            Format::Toml => insert(splices, owner, &list.key, "[]"),
            _ => splices.insert(list.key_span.end + splices.text[list.key_span.end..].find(':')? + 1, " []"),
        }
    }
    Some(())
}

/// A TOML member line by line, with any sections under it. Returns where the last line ended.
fn delete_section(splices: &mut Splices<'_>, member: &Member) -> usize {
    let spot = &member.spot;
    if spot.layout != Layout::Block {
        // From the line's start, since a dotted key's span is only its last part.
        let line = splices.line_start(member.key_span.start);
        splices.delete(splices.text.len() - splices.text[line..].trim_start().len()..spot.span.end, member);
    } else if is_header(splices, spot) {
        splices.delete(spot.span.clone(), &Member::element(Spot::scalar(spot.span.clone())));
    }
    let inner = spot.members.iter().filter(|_| spot.layout == Layout::Block);
    inner.map(|inner| delete_section(splices, inner)).fold(spot.span.end, usize::max)
}
