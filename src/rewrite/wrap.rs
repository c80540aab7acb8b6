//! Turning a list of entries into the options of one pick, in place.

use super::splice::Splices;
use super::write::pair;
use crate::parse::{Format, Layout, Outlined};
use crate::tree::Edit;

pub fn wrap(splices: &mut Splices<'_>, list: &Outlined, times: u32) -> Option<()> {
    let format = splices.format;
    let mut pairs: Vec<_> =
        Edit::pick_counts(times).map(|(key, count)| pair(key, &count.to_string(), format)).collect();
    let first = list.members.first()?.spot.written();
    if list.layout == Layout::Flow {
        pairs.push(pair("one_of", "", format));
        splices.insert(list.span.start, format!("[{{ {}", pairs.join(", ")));
        splices.insert(list.span.end, " }]");
        Some(())
    } else if format == Format::Toml {
        let newline = splices.newline;
        pairs.insert(0, splices.text[first.clone()].to_owned());
        splices.insert(first.start, format!("{}{newline}{newline}", pairs.join(newline)));
        move_headers(splices, list)
    } else {
        pairs.push("one_of:".to_owned());
        let dash = splices.dash_before(first.start)?;
        indent_under(splices, &pairs, dash, list.span.end);
        Some(())
    }
}

/// Puts an element made of `pairs` above the YAML list from `dash` to `end`, and moves the list in under it.
fn indent_under(splices: &mut Splices<'_>, pairs: &[String], dash: usize, end: usize) {
    const FURTHER: &str = "    ";
    let newline = splices.newline;
    let indent = splices.indent_to(dash);
    let element = pairs.join(&format!("{newline}{indent}  "));
    splices.insert(splices.line_start(dash), format!("{indent}- {element}{newline}{FURTHER}"));
    let mut line = splices.next_line(dash);
    while line < end {
        let is_empty = line == splices.line_end(line);
        if !is_empty {
            splices.insert(line, FURTHER);
        }
        line = splices.next_line(line);
    }
}

/// `[[tables.entries]]` becomes `[[tables.entries.one_of]]`, and likewise every header under it.
fn move_headers(splices: &mut Splices<'_>, spot: &Outlined) -> Option<()> {
    const KEY: &str = "entries";
    if splices.is_header(spot) {
        let end = spot.span.start + splices.text[spot.span.clone()].find(KEY)? + KEY.len();
        splices.insert(end + usize::from(splices.text[end..].starts_with(['"', '\''])), ".one_of");
    }
    spot.members.iter().try_for_each(|member| move_headers(splices, &member.spot))
}
