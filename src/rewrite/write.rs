//! Values as YAML, TOML or JSON text, laid out as a designer would type them.

use crate::parse::{Format, yaml};
use crate::tree::Value;

const WIDTH: usize = 100;

/// On one line.
pub fn inline(value: &Value, format: Format) -> String {
    match value {
        Value::Null => "null".to_owned(),
        Value::Bool(flag) => flag.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Float(number) if number.fract() == 0.0 => format!("{number:.1}"),
        Value::Float(number) => number.to_string(),
        Value::Text(text) if format == Format::Yaml => yaml::scalar(text),
        Value::Text(text) => yaml::double_quoted(text),
        Value::List(elements) => format!(
            "[{}]",
            elements.iter().map(|element| inline(element, format)).collect::<Vec<_>>().join(", ")
        ),
        Value::Map(members) if members.is_empty() => "{}".to_owned(),
        Value::Map(members) => {
            let pairs: Vec<_> =
                members.iter().map(|(key, value)| pair(key, &inline(value, format), format)).collect();
            format!("{{ {} }}", pairs.join(", "))
        }
    }
}

pub fn pair(key: &str, literal: &str, format: Format) -> String {
    let is_bare =
        !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    match format {
        Format::Yaml => format!("{}: {literal}", yaml::scalar(key)),
        Format::Toml if is_bare => format!("{key} = {literal}"),
        Format::Toml => format!("{} = {literal}", yaml::double_quoted(key)),
        _ => format!("{}: {literal}", yaml::double_quoted(key)),
    }
}

/// `sections` maps each section to its list of definitions.
pub fn document(sections: &Value, format: Format) -> String {
    let parts = sections.members().iter().map(|(section, definitions)| match format {
        Format::Toml => definitions
            .elements()
            .iter()
            .map(|definition| toml_section(section, definition))
            .collect::<Vec<_>>()
            .join("\n"),
        _ => format!("{section}:\n{}", yaml_block(definitions, "  ")),
    });
    parts.collect::<Vec<_>>().join("\n")
}

fn is_list_of_maps(value: &Value) -> bool {
    value.elements().iter().any(|element| matches!(element, Value::Map(_)))
}

fn yaml_block(value: &Value, indent: &str) -> String {
    let deeper = format!("{indent}  ");
    let one_line = |value: &Value| {
        let holds_list =
            is_list_of_maps(value) || value.members().iter().any(|(_, inner)| is_list_of_maps(inner));
        let is_leaf = value.members().is_empty() && value.elements().is_empty();
        Some(inline(value, Format::Yaml))
            .filter(|line| is_leaf || (!holds_list && indent.len() + line.len() <= WIDTH))
    };
    let elements = value.elements().iter().map(|element| match one_line(element) {
        Some(line) => format!("{indent}- {line}\n"),
        None => format!("{indent}- {}", yaml_block(element, &deeper).trim_start()),
    });
    let members = value.members().iter().map(|(key, member)| match one_line(member) {
        Some(line) => format!("{indent}{}\n", pair(key, &line, Format::Yaml)),
        None => format!("{indent}{}:\n{}", yaml::scalar(key), yaml_block(member, &deeper)),
    });
    elements.chain(members).collect()
}

fn toml_section(section: &str, definition: &Value) -> String {
    let line = |value: &Value| match value.elements() {
        elements if is_list_of_maps(value) => {
            format!(
                "[\n{}]",
                elements
                    .iter()
                    .map(|element| format!("  {},\n", inline(element, Format::Toml)))
                    .collect::<String>()
            )
        }
        _ => inline(value, Format::Toml),
    };
    let pairs = definition.members().iter().map(|(key, value)| pair(key, &line(value), Format::Toml) + "\n");
    format!("[[{section}]]\n{}", pairs.collect::<String>())
}
