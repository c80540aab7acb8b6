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
        Value::Huge(number) => number.to_string(),
        Value::Float(number) if number.fract() == 0.0 => format!("{number:.1}"),
        Value::Float(number) => number.to_string(),
        Value::Text(text) if format == Format::Yaml => yaml::scalar(text),
        Value::Text(text) => yaml::double_quoted(text),
        Value::List(elements) => {
            let literals: Vec<_> = elements.iter().map(|element| inline(element, format)).collect();
            format!("[{}]", literals.join(", "))
        }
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
    let mut parts = Vec::new();
    for (section, definitions) in sections.members() {
        if format == Format::Toml {
            parts.extend(definitions.elements().iter().map(|definition| toml_section(section, definition)));
        } else {
            parts.push(format!("{section}:\n{}", yaml_block(definitions, "  ")));
        }
    }
    parts.join("\n")
}

fn is_list_of_maps(value: &Value) -> bool {
    value.elements().iter().any(|element| matches!(element, Value::Map(_)))
}

fn yaml_block(value: &Value, indent: &str) -> String {
    let deeper = format!("{indent}  ");
    let mut block = String::new();
    for element in value.elements() {
        block += &match yaml_line(element, indent) {
            Some(line) => format!("{indent}- {line}\n"),
            None => format!("{indent}- {}", yaml_block(element, &deeper).trim_start()),
        };
    }
    for (key, member) in value.members() {
        block += &match yaml_line(member, indent) {
            Some(line) => format!("{indent}{}\n", pair(key, &line, Format::Yaml)),
            None => format!("{indent}{}:\n{}", yaml::scalar(key), yaml_block(member, &deeper)),
        };
    }
    block
}

/// `None` if the value reads better as a block.
fn yaml_line(value: &Value, indent: &str) -> Option<String> {
    if is_list_of_maps(value) || value.members().iter().any(|(_, inner)| is_list_of_maps(inner)) {
        return None;
    }
    let line = inline(value, Format::Yaml);
    let is_leaf = value.members().is_empty() && value.elements().is_empty();
    (is_leaf || indent.len() + line.len() <= WIDTH).then_some(line)
}

fn toml_section(section: &str, definition: &Value) -> String {
    let mut text = format!("[[{section}]]\n");
    for (key, value) in definition.members() {
        text += &pair(key, &toml_value(value), Format::Toml);
        text.push('\n');
    }
    text
}

/// A list of mappings has one a line.
fn toml_value(value: &Value) -> String {
    if !is_list_of_maps(value) {
        return inline(value, Format::Toml);
    }
    let lines: String =
        value.elements().iter().map(|element| format!("  {},\n", inline(element, Format::Toml))).collect();
    format!("[\n{lines}]")
}
