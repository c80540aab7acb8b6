//! The four classes that lootc reads, and their fields.

use crate::diagnostic::closest;
use crate::diagnostic::words::{listed, quoted};
use crate::model::settings::SettingError;
use crate::model::settings::godot::{ClassMapping, GodotMapping};

/// The fpx classes lack these, and in another class a property of the same name could be anything.
const ONLY_WHEN_MAPPED: [&str; 4] = ["always", "rolls_max", "nothing_weight", "table"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Table,
    Entry,
    Item,
    Profile,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Table, Self::Entry, Self::Item, Self::Profile];

    /// Its key under `[godot]` in `lootc.toml`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Entry => "entry",
            Self::Item => "item",
            Self::Profile => "profile",
        }
    }

    /// The class that the fpx loot add-on has for it.
    pub fn fpx_class(self) -> &'static str {
        match self {
            Self::Table => "LootTableDefinition",
            Self::Entry => "LootEntryDefinition",
            Self::Item => "ItemDefinition",
            Self::Profile => "BalanceProfileDefinition",
        }
    }

    /// The fields that hold a plain value, and mean what the key of that name does in any format.
    pub fn plain_fields(self) -> &'static [&'static str] {
        match self {
            Self::Table => &["id", "rolls", "chance_pct", "gold_min", "gold_max", "xp_base", "note", "allow"],
            Self::Entry => &["chance_pct", "weight", "count_min", "count_max", "bonus", "note", "allow"],
            Self::Item => &["id", "name", "rarity", "tags", "value", "note", "allow"],
            Self::Profile => &[
                "id",
                "xp_band_min_pct",
                "xp_band_max_pct",
                "drop_bonus_cap_pct",
                "chance_cap_pct",
                "revision",
                "note",
                "allow",
            ],
        }
    }

    pub fn fields(self) -> impl Iterator<Item = &'static str> {
        let structural: &[&str] = match self {
            Self::Table => &["entries", "always", "rolls_max", "nothing_weight"],
            Self::Entry => &["item", "table"],
            Self::Item | Self::Profile => &[],
        };
        structural.iter().chain(self.plain_fields()).copied()
    }

    /// The properties that may hold a field: those mapped, or else the one of its own name.
    pub fn properties<'a>(self, godot: &'a GodotMapping, field: &'a str) -> impl Iterator<Item = &'a str> {
        let mapping = self.mapping(godot);
        let has_own_name = !mapping.fields.contains_key(field) && !ONLY_WHEN_MAPPED.contains(&field);
        let mapped = mapping.mapped(field).iter().map(String::as_str);
        mapped.chain(has_own_name.then_some(field)).filter(|name| !name.is_empty())
    }

    pub fn mapping(self, godot: &GodotMapping) -> &ClassMapping {
        match self {
            Self::Table => &godot.table,
            Self::Entry => &godot.entry,
            Self::Item => &godot.item,
            Self::Profile => &godot.profile,
        }
    }

    pub fn mapping_mut(self, godot: &mut GodotMapping) -> &mut ClassMapping {
        match self {
            Self::Table => &mut godot.table,
            Self::Entry => &mut godot.entry,
            Self::Item => &mut godot.item,
            Self::Profile => &mut godot.profile,
        }
    }
}

pub fn check_mapping(godot: &GodotMapping) -> Result<(), SettingError> {
    if godot.version.is_some_and(|version| !(1..=2).contains(&version)) {
        let message = "the version is 1 or 2".into();
        return Err(SettingError { near: "version".into(), message, help: String::new() });
    }
    for role in Role::ALL {
        let mapping = role.mapping(godot);
        let mut named = mapping.fields.keys().chain(mapping.defaults.keys());
        let Some(unknown) = named.find(|name| role.fields().all(|field| field != *name)) else { continue };
        let help = match closest(unknown, role.fields()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("lootc's name goes on the left: {}", listed(role.fields().map(quoted), "or")),
        };
        let message = format!("lootc reads no field {} of a {}", quoted(unknown), role.name());
        return Err(SettingError { near: unknown.clone(), message, help });
    }
    Ok(())
}
