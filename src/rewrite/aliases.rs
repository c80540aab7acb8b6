//! YAML aliases and merge keys, written out in full so that each use can be edited on its own.

use super::splice::Splices;
use super::write;
use crate::diagnostic::Source;
use crate::parse::yaml::MERGE_KEY;
use crate::parse::{Format, Layout, Reader, Spot};
use crate::tree::Value;

/// `values` are the file's documents.
pub fn written_out(reader: Reader<'_>, values: &Value) -> Option<Source> {
    let outline = reader.outline();
    let mut splices = Splices::new(&outline.text, Format::Yaml);
    expand(&mut splices, &outline.root, values)?;
    splices.finish(reader)
}

fn expand(splices: &mut Splices<'_>, spot: &Spot, value: &Value) -> Option<()> {
    if let Some(alias) = &spot.alias {
        splices.replace(alias.clone(), write::inline(value, Format::Yaml));
        return Some(());
    }
    let mut inherited = Vec::new();
    for (index, member) in spot.members.iter().enumerate() {
        if member.key == MERGE_KEY {
            let line_break = format!("{}{}", splices.newline, splices.indent_to(member.key_span.start));
            let pairs = std::mem::take(&mut inherited).join(if spot.layout == Layout::Flow {
                ", "
            } else {
                &line_break
            });
            splices.replace(
                member.extent(),
                if pairs.is_empty() { format!("{MERGE_KEY}: {{}}") } else { pairs },
            );
        } else if member.inherited {
            inherited.push(write::pair(
                &member.key,
                &write::inline(value.get(&member.key)?, Format::Yaml),
                Format::Yaml,
            ));
        } else {
            expand(splices, &member.spot, value.at(&[index.into()])?)?;
        }
    }
    Some(())
}
