//! YAML aliases and merge keys, written out in full so that each use can be edited on its own.

use super::splice::Splices;
use super::write;
use crate::diagnostic::Source;
use crate::parse::yaml::MERGE_KEY;
use crate::parse::{Format, Layout, Member, Outlined, Reader};
use crate::tree::Value;

/// `values` are the file's documents.
pub fn written_out(reader: Reader<'_>, values: &Value) -> Option<Source> {
    let outline = reader.outline();
    let mut splices = Splices::new(&outline.text, Format::Yaml);
    expand(&mut splices, &outline.root, values)?;
    splices.finish(reader)
}

fn expand(splices: &mut Splices<'_>, spot: &Outlined, value: &Value) -> Option<()> {
    if let Some(alias) = &spot.alias {
        splices.replace(alias.clone(), write::inline(value, Format::Yaml));
        return Some(());
    }
    let mut inherited = Vec::new();
    for (index, member) in spot.members.iter().enumerate() {
        if member.key == MERGE_KEY {
            let pairs = in_place_of_merge(splices, spot, member, &std::mem::take(&mut inherited));
            splices.replace(member.extent(), pairs);
        } else if member.inherited {
            let literal = write::inline(value.get(&member.key)?, Format::Yaml);
            inherited.push(write::pair(&member.key, &literal, Format::Yaml));
        } else {
            expand(splices, &member.spot, value.at(&[index.into()])?)?;
        }
    }
    Some(())
}

fn in_place_of_merge(splices: &Splices<'_>, map: &Outlined, merge: &Member, pairs: &[String]) -> String {
    if pairs.is_empty() {
        return format!("{MERGE_KEY}: {{}}");
    }
    if map.layout == Layout::Flow {
        return pairs.join(", ");
    }
    pairs.join(&format!("{}{}", splices.newline, splices.indent_to(merge.key_span.start)))
}
