//! Godot resources in the layout of the fpx loot add-on, with the output folder as `res://`.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::{Output, file_names};
use crate::model::catalog::{Catalog, Entry, Item, Profile, Table, Target, Trigger};
use crate::model::{Id, Kind};
use crate::parse::godot::Role;
use crate::runtime::bonus::percent;

/// In every file, so that one left from a deleted definition can be told from the game's own.
pub const MARKER: &str = "; Written by `lootc build`. Edit the content, not this file.";
pub const FOLDERS: [&str; 3] = ["data/items", "data/loot", "data/balance"];

fn script(role: Role) -> &'static str {
    match role {
        Role::Table => "res://addons/fpx/loot/loot_table_definition.gd",
        Role::Entry => "res://addons/fpx/loot/loot_entry_definition.gd",
        Role::Item => "res://addons/fpx/items/item_definition.gd",
        Role::Profile => "res://addons/fpx/stats/balance_profile_definition.gd",
    }
}

/// The definitions that the layout cannot hold, each with what it is that does not fit.
pub fn misfits(catalog: &Catalog) -> Vec<(Kind, &Id, String)> {
    let misfit = |entry: &Entry| match (&entry.trigger, &entry.reward.target) {
        (Trigger::Pity(_), _) => Some("`pity`"),
        (_, Target::Table(_)) => Some("a nested `table`"),
        (_, Target::Pick(_)) => Some("`one_of`"),
        _ if entry.reward.dice.is_some() => Some("dice"),
        _ if !entry.with.is_empty() => Some("`with`"),
        _ if entry.otherwise.is_some() => Some("`else`"),
        _ => (!entry.bonus).then_some("`bonus: false`"),
    };
    let found = catalog.all().filter_map(|(kind, id)| match kind {
        // Constants and patches are already worked into the tables.
        Kind::Item | Kind::Profile | Kind::Constant | Kind::Patch => None,
        Kind::Table => {
            let parts: IndexSet<_> = catalog.tables[id].entries.iter().filter_map(misfit).collect();
            (!parts.is_empty()).then(|| (kind, id, parts.into_iter().collect::<Vec<_>>().join(" or ")))
        }
        _ => Some((kind, id, format!("`{}`", kind.section()))),
    });
    found.collect()
}

/// For a catalog with no [`misfits`].
pub fn resources(catalog: &Catalog) -> Vec<Output> {
    let paths = |kind, folder| {
        let names = file_names(&catalog.ids(kind)).into_iter();
        names.map(|(id, name)| (id, format!("{folder}/{name}.tres"))).collect::<FxHashMap<_, _>>()
    };
    let [item_folder, table_folder, profile_folder] = FOLDERS;
    let items = paths(Kind::Item, item_folder);
    let tables = paths(Kind::Table, table_folder);
    let profiles = paths(Kind::Profile, profile_folder);
    let mut outputs = Vec::new();
    for (id, found) in &catalog.items {
        outputs.push(Output::new(&items[id], item(id, found)));
    }
    for (id, found) in &catalog.tables {
        outputs.push(Output::new(&tables[id], table(id, found, &items)));
    }
    for (id, found) in &catalog.profiles {
        outputs.push(Output::new(&profiles[id], profile(id, found)));
    }
    outputs
}

fn external(kind: &str, path: &str, id: &str) -> String {
    format!("[ext_resource type=\"{kind}\" path=\"{path}\" id=\"{id}\"]\n")
}

/// `between` holds further external resources and any sub-resources.
fn resource(role: Role, between: &str, properties: &[(&str, Option<String>)]) -> String {
    let class = role.fpx_class();
    let own_script = external("Script", script(role), "script");
    format!(
        "[gd_resource type=\"Resource\" script_class=\"{class}\" format=3]\n\n{MARKER}\n\n{own_script}{between}\n\
         [resource]\nscript = ExtResource(\"script\")\n{}",
        lines(properties)
    )
}

fn lines(properties: &[(&str, Option<String>)]) -> String {
    properties.iter().filter_map(|(name, value)| Some(format!("{name} = {}\n", value.as_ref()?))).collect()
}

fn float(number: f64) -> Option<String> {
    Some(if number.fract() == 0.0 { format!("{number:.1}") } else { number.to_string() })
}

/// As in JSON. Godot garbles the escapes that YAML needs past ASCII, such as `\u2028`, and reads those letters as they are.
fn double_quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn string_name(id: &Id) -> Option<String> {
    Some(format!("&{}", double_quoted(id)))
}

// Fields that the add-on's classes lack, and that change no drop, go under `metadata/`, which Godot keeps.
fn item(id: &Id, item: &Item) -> String {
    let tags: Vec<_> = item.tags.iter().map(|tag| double_quoted(tag)).collect();
    let properties = [
        ("id", string_name(id)),
        ("metadata/name", item.name.as_deref().map(double_quoted)),
        ("metadata/rarity", item.rarity.as_deref().map(double_quoted)),
        ("metadata/tags", (!tags.is_empty()).then(|| format!("[{}]", tags.join(", ")))),
        ("metadata/value", item.value.and_then(float)),
    ];
    resource(Role::Item, "", &properties)
}

fn profile(id: &Id, profile: &Profile) -> String {
    let properties = [
        ("xp_band_min_pct", float(profile.rules.xp_min.to_f64())),
        ("xp_band_max_pct", float(profile.rules.xp_max.to_f64())),
        ("metadata/id", string_name(id)),
        ("metadata/drop_bonus_cap_pct", float(profile.rules.drop_bonus_cap.pct())),
        ("metadata/chance_cap_pct", float(percent(profile.chance_cap))),
        ("metadata/revision", profile.revision.as_deref().map(double_quoted)),
    ];
    resource(Role::Profile, "", &properties)
}

fn table(id: &Id, table: &Table, item_paths: &FxHashMap<&Id, String>) -> String {
    let items: IndexSet<_> = table.entries.iter().filter_map(item_of).collect();
    let mut between = external("Script", script(Role::Entry), "entry_script");
    for (position, item) in items.iter().enumerate() {
        between += &external("Resource", &format!("res://{}", item_paths[item]), &format!("item_{position}"));
    }
    let mut references = Vec::new();
    for (index, found) in table.entries.iter().enumerate() {
        between +=
            &format!("\n[sub_resource type=\"Resource\" id=\"entry_{index}\"]\n{}", entry(found, &items));
        references.push(format!("SubResource(\"entry_{index}\")"));
    }
    let properties = [
        ("id", string_name(id)),
        ("entries", Some(format!("Array[ExtResource(\"entry_script\")]([{}])", references.join(", ")))),
        ("gold_min", Some(table.gold.min.to_string())),
        ("gold_max", Some(table.gold.max.to_string())),
        ("metadata/xp_base", (table.xp_base > 0).then(|| table.xp_base.to_string())),
    ];
    resource(Role::Table, &between, &properties)
}

fn item_of(entry: &Entry) -> Option<&Id> {
    match &entry.reward.target {
        Target::Item(item) => Some(item),
        _ => None,
    }
}

/// `items` are the table's, in the order of its external resources.
fn entry(entry: &Entry, items: &IndexSet<&Id>) -> String {
    let position = item_of(entry).and_then(|item| items.get_index_of(item));
    let chance_pct = match entry.trigger {
        Trigger::Flat(chance) => float(percent(chance)),
        Trigger::Pity(_) => None,
    };
    lines(&[
        ("script", Some("ExtResource(\"entry_script\")".to_owned())),
        ("item", position.map(|position| format!("ExtResource(\"item_{position}\")"))),
        ("chance_pct", chance_pct),
        ("count_min", Some(entry.reward.count.min.to_string())),
        ("count_max", Some(entry.reward.count.max.to_string())),
    ])
}
