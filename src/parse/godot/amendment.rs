//! Changes to a mapping, and a mapping as the lines of `lootc.toml`.

use super::roles::Role;
use crate::model::settings::OneOrMany;
use crate::model::settings::godot::{ChanceScale, ClassMapping, GodotMapping};
use crate::tree::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Amendment {
    TableClass(String),
    Map {
        role: Role,
        field: &'static str,
        property: String,
    },
    Unmap {
        role: Role,
        field: &'static str,
        property: String,
    },
    Default {
        role: Role,
        field: &'static str,
        value: Value,
    },
    /// A default that nothing in the project bears out.
    StandIn {
        role: Role,
        field: &'static str,
        value: Value,
    },
    Chances(ChanceScale),
    Version(u32),
    Ignore {
        role: Role,
        property: String,
    },
}

/// Amendments are tried in this order, since a default or a scale depends on which properties are read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Names,
    Values,
    /// Only the user can vouch for these, so they are never part of another finding's cure.
    Judgements,
}

impl Amendment {
    pub fn stage(&self) -> Stage {
        match self {
            Self::TableClass(_) | Self::Map { .. } | Self::Unmap { .. } => Stage::Names,
            Self::Default { .. } | Self::Chances(_) => Stage::Values,
            Self::Ignore { .. } | Self::StandIn { .. } | Self::Version(_) => Stage::Judgements,
        }
    }

    /// Whether both settle the same thing. A stand-in's value changes with the scale of chances.
    pub fn is_about(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::StandIn { field, .. }, Self::StandIn { field: other, .. }) => field == other,
            _ => self == other,
        }
    }

    pub fn apply(&self, godot: &mut GodotMapping) {
        match self {
            Self::TableClass(class) => {
                godot.table.class = OneOrMany::Many(including(godot.table.class.as_slice(), class));
            }
            Self::Map { role, field, property } => {
                let mapping = role.mapping_mut(godot);
                let properties = including(mapping.mapped(field), property);
                mapping.fields.insert((*field).into(), OneOrMany::Many(properties));
            }
            Self::Unmap { role, field, property } => {
                let mapping = role.mapping_mut(godot);
                let others: Vec<_> =
                    mapping.mapped(field).iter().filter(|name| *name != property).cloned().collect();
                mapping.fields.remove(*field);
                if !others.is_empty() {
                    mapping.fields.insert((*field).into(), OneOrMany::Many(others));
                }
            }
            Self::Default { role, field, value } | Self::StandIn { role, field, value } => {
                role.mapping_mut(godot).defaults.insert((*field).into(), value.clone());
            }
            Self::Chances(scale) => godot.chances = Some(*scale),
            Self::Version(version) => godot.version = Some(*version),
            Self::Ignore { role, property } => {
                let mapping = role.mapping_mut(godot);
                mapping.ignore = including(&mapping.ignore, property);
            }
        }
    }
}

fn including(names: &[String], name: &str) -> Vec<String> {
    let mut names = names.to_vec();
    if names.iter().all(|known| known != name) {
        names.push(name.to_owned());
    }
    names
}

/// The whole mapping, since TOML cannot add to a section by repeating its header.
pub fn toml_lines(godot: &GodotMapping) -> Vec<String> {
    let version = godot.version.map(|version| format!("version = {version}"));
    let chances = godot.chances.map(|scale| match scale {
        ChanceScale::Percent => "chances = \"percent\"".to_owned(),
        ChanceScale::Fraction => "chances = \"fraction\"".to_owned(),
    });
    let mut lines = section("godot", version.into_iter().chain(chances).collect());
    for role in Role::ALL {
        lines.extend(section(&format!("godot.{}", role.name()), role_lines(role, role.mapping(godot))));
    }
    lines
}

fn section(name: &str, mut lines: Vec<String>) -> Vec<String> {
    if !lines.is_empty() {
        lines.insert(0, format!("[{name}]"));
    }
    lines
}

fn role_lines(role: Role, mapping: &ClassMapping) -> Vec<String> {
    let mut lines = Vec::new();
    if !mapping.class.as_slice().is_empty() {
        lines.push(format!("class = {}", one_or_many(&mapping.class)));
    }
    let fields = role.fields().filter_map(|field| Some((field, one_or_many(mapping.fields.get(field)?))));
    lines.extend(inline_table("fields", fields));
    let defaults = role.fields().filter_map(|field| Some((field, literal(mapping.defaults.get(field)?))));
    lines.extend(inline_table("defaults", defaults));
    if !mapping.ignore.is_empty() {
        lines.push(format!("ignore = {}", text_list(&mapping.ignore)));
    }
    lines
}

fn inline_table<'k>(key: &str, members: impl Iterator<Item = (&'k str, String)>) -> Option<String> {
    let pairs: Vec<_> = members.map(|(field, value)| format!("{field} = {value}")).collect();
    (!pairs.is_empty()).then(|| format!("{key} = {{ {} }}", pairs.join(", ")))
}

fn one_or_many(names: &OneOrMany) -> String {
    match names.as_slice() {
        [only] => literal(&Value::text(only)),
        several => text_list(several),
    }
}

fn text_list(names: &[String]) -> String {
    literal(&Value::List(names.iter().map(|name| Value::text(name)).collect()))
}

/// JSON's texts, numbers and booleans are TOML's too, and always take one line.
fn literal(value: &Value) -> String {
    match value {
        Value::List(elements) => format!("[{}]", elements.iter().map(literal).collect::<Vec<_>>().join(", ")),
        _ => serde_json::to_string(value).unwrap_or_default().replace('\u{7f}', "\\u007f"),
    }
}
