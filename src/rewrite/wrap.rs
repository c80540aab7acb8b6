//! Turning a list of entries into the options of one pick, in place.

use super::splice::Splices;
use super::structured::is_header;
use super::write::pair;
use crate::parse::{Format, Layout, Spot};
use crate::tree::Edit;

pub fn wrap(splices: &mut Splices<'_>, list: &Spot, times: u32) -> Option<()> {
    let (format, newline) = (splices.format, splices.newline);
    let mut pairs: Vec<_> =
        Edit::pick_counts(times).map(|(key, count)| pair(key, &count.to_string(), format)).collect();
    let first = list.members.first()?.spot.written();
    if list.layout == Layout::Flow {
        pairs.push(pair("one_of", "", format));
        splices.insert(list.span.start, format!("[{{ {}", pairs.join(", ")));
        splices.insert(list.span.end, " }]");
    } else if format == Format::Toml {
        let lines = std::iter::once(splices.text[first.clone()].to_owned())
            .chain(pairs)
            .chain([String::new(), String::new()]);
        splices.insert(first.start, lines.collect::<Vec<_>>().join(newline));
        move_headers(splices, list)?;
    } else {
        let dash = splices.dash_before(first.start)?;
        let (indent, mut line) = (splices.indent_to(dash), splices.line_start(dash));
        pairs.push("one_of:".to_owned());
        splices
            .insert(line, format!("{indent}- {}{newline}    ", pairs.join(&format!("{newline}{indent}  "))));
        loop {
            line = splices.next_line(line);
            if line >= list.span.end {
                break;
            } else if line < splices.line_end(line) {
                splices.insert(line, "    ");
            }
        }
    }
    Some(())
}

/// `[[tables.entries]]` becomes `[[tables.entries.one_of]]`, and likewise every header under it.
fn move_headers(splices: &mut Splices<'_>, spot: &Spot) -> Option<()> {
    const KEY: &str = "entries";
    if is_header(splices, spot) {
        let end = spot.span.start + splices.text[spot.span.clone()].find(KEY)? + KEY.len();
        splices.insert(end + usize::from(splices.text[end..].starts_with(['"', '\''])), ".one_of");
    }
    spot.members.iter().try_for_each(|member| move_headers(splices, &member.spot))
}
