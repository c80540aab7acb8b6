//! Edits to a Godot resource, under the project's own property names and units.

use rustc_hash::FxHashMap;

use super::batch::{Batch, Removal};
use super::refusal::{Refusal, found};
use super::splice::Splices;
use super::write;
use crate::diagnostic::words::quoted;
use crate::model::settings::godot::{ChanceScale, GodotMapping};
use crate::parse::godot::syntax::{self, Node, Section, Variant};
use crate::parse::godot::{Limits, Role, Slots};
use crate::parse::{Format, Layout, Member, Outlined};
use crate::tree::{Edit, Pointer, Step, Value};

const KEEP_THE_WHEEL: &str = "`weights = \"pick\"` in lootc.toml keeps every figure, and changes no file";

/// What to do once resources have been migrated.
pub fn godot_advice(mapping: &GodotMapping) -> String {
    let name = |role: Role, field| role.properties(mapping, field).next().unwrap_or(field);
    let certain = mapping.scale().of_pct(100.0);
    format!(
        "Before Godot saves these resources again, make the entry script export `{}: float = {certain:.1}` in \
         place of {}, and the game roll each entry once, on its own, whatever the table's {}.",
        name(Role::Entry, "chance_pct"),
        quoted(name(Role::Entry, "weight")),
        quoted(name(Role::Table, "rolls")),
    )
}

pub fn edit(splices: &mut Splices<'_>, mut batch: Batch<'_>) -> Result<(), Refusal> {
    let slots = found(Slots::new(batch.reader, splices.text))?;
    let mut editor = Editor { splices, slots, scale: batch.reader.settings.godot.scale() };
    for edit in std::mem::take(&mut batch.edits) {
        match edit {
            Edit::WrapInPick { .. } => {
                return Err(Refusal::new("this format cannot hold a `one_of`", KEEP_THE_WHEEL));
            }
            // A resource does not store its version: that follows from its other properties.
            Edit::Set { key, .. } if key == "version" => {}
            Edit::Set { map, key, value, replacing } => {
                let change = Change { field: key, value, replacing: *replacing };
                editor.set(found(batch.root.at(map))?, role_at(map), change)?;
            }
            Edit::Remove(pointer) => match pointer.split_last() {
                Some((Step::Key(key), table)) if key == "chance_pct" => {
                    editor.make_certain(found(batch.root.at(table))?);
                }
                _ => batch.edits.push(edit),
            },
        }
    }
    found(editor.remove(found(batch.removals())?))
}

/// A table is at `document / tables / index`, and its entries are deeper.
fn role_at(pointer: &Pointer) -> Role {
    if pointer.len() > 3 { Role::Entry } else { Role::Table }
}

struct Change<'c> {
    field: &'c str,
    value: &'c Value,
    replacing: Option<&'c str>,
}

struct Editor<'e, 't> {
    splices: &'e mut Splices<'t>,
    slots: Slots<'e>,
    scale: ChanceScale,
}

impl<'e> Editor<'e, '_> {
    fn set(&mut self, resource: &Outlined, role: Role, change: Change<'e>) -> Result<(), Refusal> {
        let start = resource.span.start;
        let name = self.slots.property(start, role, change.field).ok_or_else(|| {
            Refusal::new(format!("lootc.toml leaves `{}` unread", change.field), "map it to a property")
        })?;
        let literal = match change.value.as_number() {
            Some(pct) if change.field == "chance_pct" => {
                self.chance(pct, name, &self.slots.limits(start, name))?
            }
            _ => change.value.clone(),
        };
        let literal = write::inline(&literal, Format::Godot);
        match resource.own_member(change.replacing.unwrap_or(change.field)) {
            Some(member) if change.replacing.is_none() => {
                self.splices.replace(member.spot.span.clone(), literal)
            }
            _ if !self.slots.is_resource(start) => {
                let reason = "its entries are not resources inside this file";
                return Err(Refusal::new(reason, format!("make the change in Godot; {KEEP_THE_WHEEL}")));
            }
            Some(member) => self.splices.replace(member.extent(), format!("{name} = {literal}")),
            None => self.append(resource, name, &literal),
        }
        Ok(())
    }

    fn append(&mut self, resource: &Outlined, name: &str, literal: &str) {
        let line = format!("{}{name} = {literal}", self.splices.newline);
        self.splices.insert(self.splices.line_end(resource.span.end), line);
    }

    /// In the mapping's units, if the property can hold it.
    fn chance(&self, pct: f64, name: &str, limits: &Limits) -> Result<Value, Refusal> {
        let chance = self.scale.of_pct(pct);
        let limit = match limits.bounds {
            Some(bounds) if chance > bounds.max => format!("goes up to {}", bounds.max),
            Some(bounds) if chance < bounds.min => format!("starts at {}", bounds.min),
            None if self.scale == ChanceScale::Fraction && chance > 1.0 => {
                "is a fraction from 0 to 1".to_owned()
            }
            _ if limits.is_whole && chance.fract() != 0.0 => "holds whole numbers".to_owned(),
            _ if limits.is_whole => return Ok(Value::number(chance)),
            _ => return Ok(Value::Float(chance)),
        };
        let reason = format!("an entry needs a chance of {chance}, but {} {limit}", quoted(name));
        Err(Refusal::new(
            reason,
            format!("choose odds that it can hold; for a weighted table, {KEEP_THE_WHEEL}"),
        ))
    }

    fn remove(&mut self, removals: Vec<Removal<'_>>) -> Option<()> {
        let sections = syntax::parse(self.splices.text).ok()?;
        let nodes = nodes_by_start(&sections);
        let mut released = FxHashMap::<&str, usize>::default();
        for Removal { parent, positions, .. } in removals {
            if !parent.is_list {
                for member in positions.into_iter().map(|index| &parent.members[index]) {
                    self.splices.delete(member.extent(), member);
                }
                continue;
            }
            let list = nodes.get(&parent.span.start)?;
            let Variant::List(elements) = &list.variant else { return None };
            let spots = elements.iter().map(|element| Outlined::scalar(element.span.clone())).collect();
            self.splices
                .delete_from_brackets(&Outlined::list(list.span.clone(), Layout::Flow, spots), &positions);
            for index in positions {
                if let Variant::Internal(id) = &elements.get(index)?.variant {
                    *released.entry(id).or_default() += 1;
                }
            }
        }
        self.remove_sub_resources(&sections, &released);
        Some(())
    }

    /// Deleted, a table's own chance would become its script's default, which need not be certain.
    fn make_certain(&mut self, table: &Outlined) {
        let certain = write::inline(&Value::Float(self.scale.of_pct(100.0)), Format::Godot);
        if let Some(member) = table.own_member("chance_pct") {
            self.splices.replace(member.spot.span.clone(), certain);
        } else if let Some(name) = self.slots.property(table.span.start, Role::Table, "chance_pct") {
            self.append(table, name, &certain);
        }
    }

    /// Those of which every use was released.
    fn remove_sub_resources(&mut self, sections: &[Section], released: &FxHashMap<&str, usize>) {
        let uses = sub_resource_uses(self.splices.text);
        for section in sections.iter().filter(|section| section.tag == "sub_resource") {
            let id = section.attribute("id").unwrap_or_default();
            if released.get(id.as_str()).is_none_or(|released| uses.get(id.as_str()) != Some(released)) {
                continue;
            }
            let values =
                section.properties.iter().map(|property| Outlined::scalar(property.node.span.clone()));
            let whole = Member::element(Outlined::list(section.span(), Layout::Block, values.collect()));
            self.splices.delete(section.span(), &whole);
            self.splices.delete_gap_after(section.span().end);
        }
    }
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
