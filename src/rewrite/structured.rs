//! Edits to YAML, TOML and JSON.

use std::ops::Range;

use super::batch::{Batch, Removal};
use super::splice::Splices;
use super::{wrap, write};
use crate::parse::{Format, Layout, Member, Outlined};
use crate::tree::{Edit, Step, Value};

pub fn edit(splices: &mut Splices<'_>, batch: &Batch<'_>) -> Option<()> {
    let root = batch.root;
    for edit in &batch.edits {
        match edit {
            Edit::Set { map, key, value, replacing } => match root.at(map)? {
                null if null.layout == Layout::Scalar => fill_null(splices, null, key, value)?,
                map => set(splices, map, key, value, *replacing),
            },
            Edit::WrapInPick { list, times } => wrap::wrap(splices, root.at(list)?, *times)?,
            Edit::Remove(_) => {}
        }
    }
    for removal in batch.removals()? {
        remove(splices, root, removal)?;
    }
    Some(())
}

fn set(splices: &mut Splices<'_>, map: &Outlined, key: &str, value: &Value, replacing: Option<&str>) {
    let Some(member) = map.own_member(replacing.unwrap_or(key)) else {
        return insert(splices, map, key, &write::inline(value, splices.format));
    };
    if replacing.is_some() {
        let renamed = splices.text[member.key_span.clone()].replace(member.key.as_str(), key);
        splices.replace(member.key_span.clone(), renamed);
    }
    replace(splices, &member.spot, value);
}

/// A list of the same length is replaced element by element, which keeps its layout and comments.
fn replace(splices: &mut Splices<'_>, spot: &Outlined, value: &Value) {
    let elements = value.elements();
    if spot.is_list && spot.alias.is_none() && !elements.is_empty() && spot.members.len() == elements.len() {
        for (member, element) in spot.members.iter().zip(elements) {
            replace(splices, &member.spot, element);
        }
        return;
    }
    let literal = write::inline(value, splices.format);
    let written = spot.written();
    splices.replace(written.clone(), if written.is_empty() { format!(" {literal}") } else { literal });
}

/// Makes a mapping of a list's element that is `null`, or a bare dash.
fn fill_null(splices: &mut Splices<'_>, null: &Outlined, key: &str, value: &Value) -> Option<()> {
    let literal = write::inline(&Value::Map(vec![(key.into(), value.clone())]), splices.format);
    let written = null.written();
    if written.is_empty() {
        splices.insert(splices.dash_before(written.start)? + 1, format!(" {literal}"));
    } else {
        splices.replace(written, literal);
    }
    Some(())
}

fn insert(splices: &mut Splices<'_>, map: &Outlined, key: &str, literal: &str) {
    let pair = write::pair(key, literal, splices.format);
    if map.layout == Layout::Flow {
        insert_in_brackets(splices, map, &pair);
    } else {
        insert_as_line(splices, map, &pair);
    }
}

fn insert_in_brackets(splices: &mut Splices<'_>, map: &Outlined, pair: &str) {
    let Some(last) = map.own_members().map(Member::extent).max_by_key(|extent| extent.start) else {
        return splices.insert(map.span.start + 1, pair);
    };
    if splices.format == Format::Json && splices.spans_lines(map.span.start..last.start) {
        splices.insert(last.end, format!(",{}{}{pair}", splices.newline, splices.indent_to(last.start)));
    } else {
        splices.insert(last.end, format!(", {pair}"));
    }
}

fn insert_as_line(splices: &mut Splices<'_>, map: &Outlined, pair: &str) {
    let newline = splices.newline;
    if let Some(above) = line_to_follow(splices, map) {
        splices.insert(
            splices.line_end(above.end),
            format!("{newline}{}{pair}", splices.indent_to(above.start)),
        );
    } else if splices.format == Format::Toml {
        splices.insert(0, format!("{pair}{newline}"));
    } else {
        splices.insert(map.span.start, format!("{pair}{newline}{}", splices.indent_to(map.span.start)));
    }
}

/// A new key goes after the leading names and rates, where a person would have put it.
fn line_to_follow(splices: &Splices<'_>, map: &Outlined) -> Option<Range<usize>> {
    const LEADING_KEYS: [&str; 5] = ["id", "item", "table", "base_pct", "step_pct"];
    let one_liners: Vec<_> = map
        .own_members()
        .filter(|member| member.spot.layout == Layout::Scalar && !splices.spans_lines(member.extent()))
        .collect();
    let last_leading = one_liners.iter().rfind(|member| LEADING_KEYS.contains(&member.key.as_str()));
    match last_leading.or(one_liners.first()) {
        Some(member) => Some(member.extent()),
        None => splices.is_header(map).then(|| map.span.clone()),
    }
}

fn remove(splices: &mut Splices<'_>, root: &Outlined, removal: Removal<'_>) -> Option<()> {
    let Removal { pointer, parent, positions } = removal;
    if parent.layout == Layout::Flow {
        splices.delete_from_brackets(parent, &positions);
        return Some(());
    }
    let mut moved_up = None;
    for &index in &positions {
        let member = &parent.members[index];
        let extent = member.extent();
        if splices.format == Format::Toml {
            let end = delete_section(splices, member);
            if member.spot.layout == Layout::Block {
                splices.delete_gap_after(end);
            }
        } else if parent.is_list {
            splices.delete(splices.dash_before(extent.start)?..extent.end, member);
        } else {
            let has_moved_up = moved_up == Some(extent.start);
            moved_up = delete_yaml_key(splices, member, parent.members.get(index + 1), has_moved_up);
        }
    }
    if parent.is_list && positions.len() == parent.members.len() {
        write_empty_list(splices, root, pointer)?;
    }
    Some(())
}

/// A key beside a dash gives its place to the next. Returns where that one starts, if it moves up.
fn delete_yaml_key(
    splices: &mut Splices<'_>,
    member: &Member,
    next: Option<&Member>,
    has_moved_up: bool,
) -> Option<usize> {
    let extent = member.extent();
    let is_beside_dash =
        has_moved_up || !splices.text[splices.line_start(extent.start)..extent.start].trim().is_empty();
    let follows_directly =
        |start: &usize| splices.text.get(extent.end..*start).is_some_and(|gap| gap.trim().is_empty());
    let next_start = next.map(|next| next.extent().start).filter(follows_directly).filter(|_| is_beside_dash);
    let with_spaces = extent.start..splices.skip_spaces(extent.end);
    match next_start {
        Some(next_start) => splices.replace(extent.start..next_start, ""),
        None if has_moved_up => splices.delete_within_line(with_spaces, member),
        None => splices.delete(with_spaces, member),
    }
    next_start
}

/// A block list with no elements left would read as null, or as missing.
fn write_empty_list(splices: &mut Splices<'_>, root: &Outlined, pointer: &[Step]) -> Option<()> {
    let (last, path_to_owner) = pointer.split_last()?;
    let owner = root.at(path_to_owner)?;
    let list = owner.member(last)?;
    if splices.format == Format::Toml {
        insert(splices, owner, &list.key, "[]");
    } else {
        let colon = list.key_span.end + splices.text[list.key_span.end..].find(':')?;
        let after_colon = splices.skip_spaces(colon + 1);
        let first_word = splices.text[after_colon..].split(char::is_whitespace).next()?;
        let anchor_end = first_word.starts_with('&').then_some(after_colon + first_word.len());
        splices.insert(anchor_end.unwrap_or(colon + 1), " []");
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
    } else if splices.is_header(spot) {
        splices.delete(spot.span.clone(), &Member::element(Outlined::scalar(spot.span.clone())));
    }
    let inner = spot.members.iter().filter(|_| spot.layout == Layout::Block);
    inner.map(|inner| delete_section(splices, inner)).fold(spot.span.end, usize::max)
}
