//! Edits to a Godot resource, under the project's own property names and units.

use rustc_hash::FxHashMap;

use super::refusal::Refusal;
use super::splice::Splices;
use super::structured::{own_member, removals};
use super::write;
use crate::model::Decimal;
use crate::model::settings::godot::{ChanceScale, GodotMapping};
use crate::parse::godot::syntax::{self, Node, Section, Variant};
use crate::parse::{Format, Layout, Member, Reader, Spot};
use crate::tree::{Edit, Value};

pub fn edit(
    splices: &mut Splices<'_>,
    root: &Spot,
    edits: &[&Edit],
    reader: Reader<'_>,
) -> Result<(), Refusal> {
    if edits.iter().any(|edit| matches!(edit, Edit::WrapInPick { .. })) {
        return Err(Refusal::new(
            "this format cannot hold a `one_of`",
            "leave out `--exact`, or run `lootc convert` on it first",
        ));
    }
    splice(splices, root, edits, &reader.settings.godot).ok_or_else(Refusal::unusual_layout)
}

fn splice(splices: &mut Splices<'_>, root: &Spot, edits: &[&Edit], mapping: &GodotMapping) -> Option<()> {
    for edit in edits {
        // A resource does not store its version: that follows from its other properties.
        if let Edit::Set { map, key, value, replacing } = edit
            && key != "version"
        {
            let (resource, name) = (root.at(map)?, mapping.entry.property(key));
            let literal = match (key.as_str(), value.as_number(), mapping.chances) {
                ("chance_pct", Some(pct), ChanceScale::Fraction) => {
                    Value::Float(Decimal::of(pct).shifted(-2).to_f64())
                }
                ("chance_pct", Some(pct), ChanceScale::Percent) => Value::Float(pct),
                _ => value.clone(),
            };
            let literal = write::inline(&literal, Format::Godot);
            match own_member(resource, replacing.unwrap_or(key)) {
                Some(member) if replacing.is_none() => splices.replace(member.spot.span.clone(), literal),
                Some(member) => splices.replace(member.extent(), format!("{name} = {literal}")),
                None => splices.insert(
                    splices.line_end(resource.span.end),
                    format!("{}{name} = {literal}", splices.newline),
                ),
            }
        }
    }
    let sections = syntax::parse(splices.text).ok()?;
    let (nodes, mut released) = (nodes_by_start(&sections), FxHashMap::<&str, usize>::default());
    for (pointer, doomed) in removals(root, edits)? {
        let parent = root.at(pointer)?;
        if !parent.is_list {
            doomed
                .iter()
                .for_each(|&index| splices.delete(parent.members[index].extent(), &parent.members[index]));
            continue;
        }
        let list = nodes.get(&parent.span.start)?;
        let Variant::List(elements) = &list.variant else { return None };
        let spots = elements.iter().map(|element| Spot::scalar(element.span.clone())).collect();
        splices.delete_from_brackets(&Spot::list(list.span.clone(), Layout::Flow, spots), &doomed);
        doomed
            .iter()
            .filter_map(|&index| internal_id(&elements[index]))
            .for_each(|id| *released.entry(id).or_default() += 1);
    }
    let uses = sub_resource_uses(splices.text);
    for section in sections.iter().filter(|section| section.tag == "sub_resource") {
        let id = section.attribute("id").unwrap_or_default();
        if released.get(id.as_str()).is_some_and(|released| uses.get(id.as_str()) == Some(released)) {
            let values =
                section.properties.iter().map(|property| Spot::scalar(property.node.span.clone())).collect();
            splices
                .delete(section.span(), &Member::element(Spot::list(section.span(), Layout::Block, values)));
            splices.delete_gap_after(section.span().end);
        }
    }
    Some(())
}

fn nodes_by_start(sections: &[Section]) -> FxHashMap<usize, &Node> {
    let properties = sections.iter().flat_map(|section| &section.properties);
    properties.map(|property| (property.node.span.start, &property.node)).collect()
}

/// Counted in the text, since a sub-resource may also be named where lootc does not look.
fn sub_resource_uses(text: &str) -> FxHashMap<&str, usize> {
    let mut uses = FxHashMap::default();
    for (id, _) in text.split("SubResource(").skip(1).filter_map(|call| call.split_once(')')) {
        *uses.entry(id.trim().trim_matches('"')).or_default() += 1;
    }
    uses
}

fn internal_id(node: &Node) -> Option<&str> {
    if let Variant::Internal(id) = &node.variant { Some(id) } else { None }
}
