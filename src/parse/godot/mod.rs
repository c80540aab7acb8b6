//! Godot resources as content: tables, entries, items and profiles, found by their classes.

mod resource;
pub mod syntax;

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::resource::ResourceFile;
use self::syntax::{Node, Section, Variant};
use super::outline::{Layout, Placed, PlacedMember, Spot};
use super::syntax_error::SyntaxError;
use super::{Decoded, Reader};
use crate::diagnostic::closest;
use crate::diagnostic::words::{listed, quoted};
use crate::diagnostic::{Finding, Place, RuleId};
use crate::model::settings::SettingError;
use crate::model::settings::godot::{ChanceScale, ClassMapping, GodotMapping};
use crate::model::{Decimal, Id};
use crate::tree::Value;

/// One of the four classes that lootc reads.
#[derive(Clone, Copy)]
pub struct Role {
    /// Its key under `[godot]` in `lootc.toml`.
    pub name: &'static str,
    pub class: &'static str,
    pub fields: &'static [&'static str],
    pub mapping: fn(&GodotMapping) -> &ClassMapping,
}

pub const TABLE: Role = Role {
    name: "table",
    class: "LootTableDefinition",
    fields: &["id", "rolls", "gold_min", "gold_max", "xp_base", "note", "allow", "entries"],
    mapping: |godot| &godot.table,
};
pub const ENTRY: Role = Role {
    name: "entry",
    class: "LootEntryDefinition",
    fields: &["item", "chance_pct", "weight", "count_min", "count_max", "bonus", "note", "allow"],
    mapping: |godot| &godot.entry,
};
pub const ITEM: Role = Role {
    name: "item",
    class: "ItemDefinition",
    fields: &["id", "name", "rarity", "tags", "value", "note", "allow"],
    mapping: |godot| &godot.item,
};
pub const PROFILE: Role = Role {
    name: "profile",
    class: "BalanceProfileDefinition",
    fields: &[
        "id",
        "xp_band_min_pct",
        "xp_band_max_pct",
        "drop_bonus_cap_pct",
        "chance_cap_pct",
        "revision",
        "note",
        "allow",
    ],
    mapping: |godot| &godot.profile,
};

/// What has been learnt about the Godot projects around the sources. It is dropped when any file in them changes.
#[derive(Default)]
pub struct Cache {}

pub fn check_mapping(godot: &GodotMapping) -> Result<(), SettingError> {
    if godot.version.is_some_and(|version| !(1..=2).contains(&version)) {
        return Err(SettingError {
            near: "version".into(),
            message: "the version is 1 or 2".into(),
            help: String::new(),
        });
    }
    for role in [TABLE, ENTRY, ITEM, PROFILE] {
        let mapping = (role.mapping)(godot);
        let mut named = mapping.fields.keys().chain(mapping.defaults.keys());
        if let Some(field) = named.find(|field| !role.fields.contains(&field.as_str())) {
            let help = match closest(field, role.fields.iter().copied()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!(
                    "lootc's name goes on the left: {}",
                    listed(role.fields.iter().map(|field| quoted(field)), "or")
                ),
            };
            let message = format!("lootc reads no field {} of a {}", quoted(field), role.name);
            return Err(SettingError { near: field.clone(), message, help });
        }
    }
    Ok(())
}

pub fn read(reader: Reader<'_>, text: &str) -> Result<(Decoded, Vec<Spot>), SyntaxError> {
    let file = Rc::new(ResourceFile::parse(&reader.source.path, text, reader.links)?);
    let mut translator =
        Translator { reader, borrowed: Vec::new(), linked: FxHashMap::default(), findings: Vec::new() };
    let (mut tables, mut items, mut profiles) = (Vec::new(), Vec::new(), Vec::new());
    let mut item_ids = FxHashSet::default();
    for (index, section) in file.sections.iter().enumerate() {
        let resource = Resource { file: file.clone(), index, reached_at: None };
        if translator.is(&resource, TABLE) {
            tables.push(translator.table(&resource));
        } else if translator.is(&resource, PROFILE) {
            profiles.push(resource.placed(translator.fields(&resource, PROFILE)));
        } else if translator.is(&resource, ITEM) {
            let item = resource.placed(translator.fields(&resource, ITEM));
            let id = item.value.get("id").and_then(Id::of_value).unwrap_or_default();
            if !item_ids.insert(id.clone()) && translator.node(&resource, ITEM, "id").is_none() {
                let message = format!(
                    "this item has no `id`, so like another here it is named {} after the file",
                    id.quoted()
                );
                translator.report(RuleId::DuplicateId, section.header.clone(), message, "give it an `id`");
            }
            // Godot copies a sub-resource into each file that uses it, so those are not duplicates.
            if section.tag == "resource" { &mut items } else { &mut translator.borrowed }.push(item);
        }
    }
    let own = Placed::document([("items", items), ("tables", tables), ("profiles", profiles)]);
    let borrowed = Placed::document([("items", translator.borrowed)]);
    let decoded = Decoded {
        documents: vec![own.value, borrowed.value],
        borrowed_items: Some(1),
        findings: translator.findings,
    };
    Ok((decoded, vec![own.spot, borrowed.spot]))
}

struct Resource {
    file: Rc<ResourceFile>,
    index: usize,
    /// For a resource in another file, the reference in this one; findings about it point there.
    reached_at: Option<Range<usize>>,
}

impl Resource {
    fn section(&self) -> &Section {
        &self.file.sections[self.index]
    }

    fn here(&self, span: &Range<usize>) -> Range<usize> {
        self.reached_at.as_ref().unwrap_or(span).clone()
    }

    fn placed(&self, members: Vec<PlacedMember>) -> Placed {
        Placed::map(self.here(&self.section().span()), members)
    }

    fn unwritten(&self, field: &'static str, value: Value) -> PlacedMember {
        (field, None, Placed::scalar(value, self.here(&self.section().header)))
    }
}

struct Translator<'r> {
    reader: Reader<'r>,
    borrowed: Vec<Placed>,
    linked: FxHashMap<String, Option<Rc<ResourceFile>>>,
    findings: Vec<Finding>,
}

impl Translator<'_> {
    fn is(&self, resource: &Resource, role: Role) -> bool {
        let mapped = (role.mapping)(&self.reader.settings.godot).class.as_slice().iter().map(String::as_str);
        let section = resource.section();
        matches!(section.tag.as_str(), "resource" | "sub_resource")
            && mapped.chain([role.class]).any(|class| resource.file.is_of_class(section, class))
    }

    fn node<'n>(&self, resource: &'n Resource, role: Role, field: &str) -> Option<&'n syntax::Property> {
        resource.section().property((role.mapping)(&self.reader.settings.godot).property(field))
    }

    fn report(&mut self, rule: RuleId, span: Range<usize>, message: String, help: &str) {
        self.findings.push(Finding::new(rule, Place::bytes(self.reader.file, span), message, help));
    }

    /// The role's plain fields. Godot omits a value that equals the script's default, so that is filled in.
    fn fields(&self, resource: &Resource, role: Role) -> Vec<PlacedMember> {
        let mapping = (role.mapping)(&self.reader.settings.godot);
        let (mut members, section) = (Vec::new(), resource.section());
        for &field in role.fields.iter().filter(|field| !matches!(**field, "entries" | "item")) {
            let name = mapping.property(field);
            let scaled = |value: Value| match (field, self.reader.settings.godot.chances, value.as_number()) {
                ("chance_pct", ChanceScale::Fraction, Some(chance)) if chance.is_finite() => {
                    Value::number(Decimal::of(chance).shifted(2).to_f64())
                }
                _ => value,
            };
            let before = members.len();
            // Godot keeps `metadata/…` on any resource, so that is where fields its class lacks can go.
            let holds_field = |property: &&syntax::Property| {
                property.name == name || property.name.strip_prefix("metadata/") == Some(field)
            };
            for property in section.properties.iter().filter(holds_field) {
                let value = plain_value(&property.node);
                // A game's own `name` or `rarity` may be anything; only an item's id is needed.
                let unusable = role.name == ITEM.name && field != "id" && !fits_item_field(field, &value);
                if !unusable && !matches!((field, &value), ("id", Value::Null)) && value != Value::text("") {
                    let placed = Placed::scalar(scaled(value), resource.here(&property.node.span));
                    members.push((field, Some(resource.here(&property.name_span)), placed));
                }
            }
            if members.len() == before {
                let exported = || resource.file.script(section)?.exports.get(name)?.as_ref();
                let default = mapping.defaults.get(field).or_else(exported).cloned().map(scaled);
                let default = if field == "id" { Some(resource.file.stem()) } else { default };
                members.extend(default.map(|value| resource.unwritten(field, value)));
            }
        }
        members
    }

    fn table(&mut self, table: &Resource) -> Placed {
        let list = self.node(table, TABLE, "entries");
        let nodes = match list.map(|list| &list.node) {
            None | Some(Node { variant: Variant::Scalar(Value::Null), .. }) => &[][..],
            Some(Node { variant: Variant::List(nodes), .. }) => nodes,
            Some(other) => std::slice::from_ref(other),
        };
        let entries: Vec<_> = nodes.iter().map(|node| (node, self.follow(table, node))).collect();
        let resources = || entries.iter().filter_map(|(_, entry)| entry.as_ref());
        let weighted = self.is_weighted(table, &resources().collect::<Vec<_>>());
        // A default of the other version's fields must not make a table look like that version.
        let other_version: &[&str] = if weighted { &["chance_pct", "bonus"] } else { &["weight", "rolls"] };
        let in_version =
            |(field, written, _): &PlacedMember| written.is_some() || !other_version.contains(field);

        let mut placed_entries = Vec::new();
        for (node, entry) in &entries {
            let Some(entry) = entry else {
                let reported = !matches!(node.variant, Variant::Scalar(Value::Null));
                let silenced = (
                    "allow",
                    None,
                    Placed::scalar(Value::List(vec![Value::text(RuleId::NullItem.name())]), 0..0),
                );
                let weightless = table.unwritten("weight", Value::Int(0));
                let members = [(reported, silenced), (weighted, weightless)].into_iter();
                let members = members.filter_map(|(wanted, member)| wanted.then_some(member)).collect();
                placed_entries.push(Placed::map(node.span.clone(), members));
                continue;
            };
            let members = self.item_of(entry).into_iter().chain(self.fields(entry, ENTRY)).filter(in_version);
            placed_entries.push(entry.placed(members.collect()));
        }
        let mut members: Vec<_> = self.fields(table, TABLE).into_iter().filter(in_version).collect();
        members.push(table.unwritten("version", Value::Int(if weighted { 1 } else { 2 })));
        let span = list.map_or(table.section().header.clone(), |list| list.node.span.clone());
        members.push((
            "entries",
            list.map(|list| list.name_span.clone()),
            Placed::list(span, Layout::Flow, placed_entries),
        ));
        table.placed(members)
    }

    /// Migration writes every chance out, so a table with one is never taken for version 1 again.
    fn is_weighted(&self, table: &Resource, entries: &[&Resource]) -> bool {
        let written = |field| entries.iter().any(|entry| self.node(entry, ENTRY, field).is_some());
        let exported = |field| {
            let name = self.reader.settings.godot.entry.property(field);
            let scripts = entries.iter().filter_map(|entry| entry.file.script(entry.section()));
            scripts.into_iter().any(|script| script.exports.contains_key(name))
        };
        let by_default = match self.reader.settings.godot.version {
            Some(version) => version == 1 && !entries.is_empty(),
            None => exported("weight") && !exported("chance_pct"),
        };
        written("weight")
            || self.node(table, TABLE, "rolls").is_some()
            || (by_default && !written("chance_pct"))
    }

    /// Whatever is in an entry's item slot is an item, whatever its class, unless it is a table.
    fn item_of(&mut self, entry: &Resource) -> Option<PlacedMember> {
        let property = self.node(entry, ENTRY, "item");
        let Some(property) = property else {
            return self
                .reader
                .settings
                .godot
                .entry
                .defaults
                .get("item")
                .map(|item| entry.unwritten("item", item.clone()));
        };
        let span = entry.here(&property.node.span);
        let id = match &property.node.variant {
            Variant::Internal(reference) | Variant::External(reference) => {
                let item = match self.follow(entry, &property.node) {
                    Some(item) => {
                        if self.is(&item, TABLE) {
                            let help = "a resource cannot nest tables; run `lootc convert`, and write `table:` in the result";
                            self.report(
                                RuleId::Schema,
                                span.clone(),
                                "this is a loot table, not an item".into(),
                                help,
                            );
                        }
                        item.placed(self.fields(&item, ITEM))
                    }
                    None => Placed::map(
                        span.clone(),
                        vec![entry.unwritten("id", Value::text(&format!("<{reference}>")))],
                    ),
                };
                let id = item.value.get("id").cloned().unwrap_or_default();
                self.borrowed.push(item);
                id
            }
            Variant::Scalar(Value::Text(text)) if text.is_empty() => Value::Null,
            _ => plain_value(&property.node),
        };
        Some(("item", Some(entry.here(&property.name_span)), Placed::scalar(id, span)))
    }

    /// The resource that a reference names. Reports why, unless it is simply null.
    fn follow(&mut self, from: &Resource, node: &Node) -> Option<Resource> {
        let (span, reader) = (from.here(&node.span), self.reader);
        let (found, name) = match &node.variant {
            Variant::Scalar(Value::Null) => return None,
            Variant::Internal(id) => {
                let index = from.file.internal(id);
                (
                    index.map(|index| Resource {
                        file: from.file.clone(),
                        index,
                        reached_at: from.reached_at.clone(),
                    }),
                    id.as_str(),
                )
            }
            Variant::External(id) => {
                let path = from.file.external(id);
                let file = path.and_then(|path| {
                    let load = || {
                        let source = reader.links.follow(&from.file.path, path)?;
                        ResourceFile::parse(&source.path, &source.text().0, reader.links).ok().map(Rc::new)
                    };
                    self.linked.entry(path.to_owned()).or_insert_with(load).clone()
                });
                let found = file.and_then(|file| {
                    Some(Resource { index: file.main()?, file, reached_at: Some(span.clone()) })
                });
                (found, path.unwrap_or(id))
            }
            _ => {
                let help = "each entry is a `SubResource(…)` or an `ExtResource(…)`";
                self.report(
                    RuleId::Schema,
                    span,
                    "this is not a resource, so it cannot be an entry".into(),
                    help,
                );
                return None;
            }
        };
        if found.is_none() {
            let message =
                format!("the resource {} is missing, or is not a readable `.tres` file", quoted(name));
            let help =
                "restore it or pick another in Godot; `res://` is the folder that holds `project.godot`";
            self.report(RuleId::UnknownReference, span, message, help);
        }
        found
    }
}

/// Anything else becomes a mapping, which the schema then refuses for every field.
fn plain_value(node: &Node) -> Value {
    match &node.variant {
        Variant::Scalar(value) => value.clone(),
        Variant::List(nodes) => Value::List(nodes.iter().map(plain_value).collect()),
        _ => Value::Map(Vec::new()),
    }
}

fn fits_item_field(field: &str, value: &Value) -> bool {
    let is_label = |value: &Value| value.as_text().is_some() || value.as_number().is_some();
    match (field, value) {
        ("tags" | "allow", Value::List(labels)) => labels.iter().all(is_label),
        ("tags" | "allow", _) => false,
        ("value", _) => value.as_number().is_some(),
        _ => is_label(value),
    }
}
