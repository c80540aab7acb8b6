//! A parsed resource file, and what the scripts of its resources say about them.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::syntax::{self, Section, Variant};
use crate::diagnostic::RuleId;
use crate::diagnostic::fold;
use crate::parse::Links;
use crate::parse::syntax_error::SyntaxError;
use crate::tree::Value;

pub struct ResourceFile {
    pub path: PathBuf,
    pub sections: Vec<Section>,
    /// Kept apart, since the two kinds of id may collide.
    external: FxHashMap<String, String>,
    internal: FxHashMap<String, usize>,
    /// By the id of the external resource.
    scripts: FxHashMap<String, Script>,
}

/// A script and those it extends.
#[derive(Default)]
pub struct Script {
    /// Folded, so that `loot_table.gd` stands for `LootTable` when the script cannot be read.
    classes: Vec<String>,
    /// Each exported property, with its default where that is a plain value.
    pub exports: FxHashMap<String, Option<Value>>,
}

impl ResourceFile {
    pub fn parse(path: &Path, text: &str, links: &dyn Links) -> Result<Self, SyntaxError> {
        let sections = syntax::parse(text)?;
        if let Some(first) = sections.first() {
            check_header(first)?;
        }
        let (mut external, mut internal, mut scripts) =
            (FxHashMap::default(), FxHashMap::default(), FxHashMap::default());
        for (index, section) in sections.iter().enumerate() {
            let Some(id) = section.attribute("id") else { continue };
            let repeated = match (section.tag.as_str(), section.attribute("path")) {
                ("ext_resource", Some(target)) => {
                    if section.attribute("type").is_some_and(|kind| kind.ends_with("Script")) {
                        scripts.insert(id.clone(), Script::read(path, &target, links));
                    }
                    external.insert(id.clone(), target).is_some()
                }
                ("sub_resource", _) => internal.insert(id.clone(), index).is_some(),
                _ => false,
            };
            if repeated {
                let message = format!("two resources here have the id `{id}`, so one of them would be lost");
                let error = SyntaxError::new(section.header.clone(), message, "give this one another id");
                return Err(SyntaxError { rule: RuleId::DuplicateKey, ..error });
            }
        }
        let file = Self { path: path.to_owned(), sections, external, internal, scripts };
        if !file.sections.is_empty() && file.main().is_none() {
            let help = "restore the file, which seems to be cut short";
            return Err(SyntaxError::new(
                text.len()..text.len(),
                "this file has no `[resource]` section",
                help,
            ));
        }
        Ok(file)
    }

    pub fn main(&self) -> Option<usize> {
        self.sections.iter().rposition(|section| section.tag == "resource")
    }

    pub fn internal(&self, id: &str) -> Option<usize> {
        self.internal.get(id).copied()
    }

    pub fn external(&self, id: &str) -> Option<&str> {
        self.external.get(id).map(String::as_str)
    }

    pub fn stem(&self) -> Value {
        Value::text(&self.path.file_stem().unwrap_or_default().to_string_lossy())
    }

    pub fn script(&self, section: &Section) -> Option<&Script> {
        let Variant::External(id) = &section.property("script")?.node.variant else { return None };
        self.scripts.get(id)
    }

    pub fn is_of_class(&self, section: &Section, class: &str) -> bool {
        let declared =
            (section.tag == "resource").then(|| self.sections[0].attribute("script_class")).flatten();
        [declared, section.attribute("type")].into_iter().flatten().any(|name| name == class)
            || self.script(section).is_some_and(|script| script.classes.contains(&fold(class)))
    }
}

fn check_header(first: &Section) -> Result<(), SyntaxError> {
    let (problem, help) = match first.attribute("format").as_deref() {
        _ if first.tag != "gd_resource" => {
            ("this is not a Godot resource", "a `.tres` file starts with `[gd_resource …]`")
        }
        None | Some("2" | "3" | "4") => return Ok(()),
        Some(_) => ("lootc reads the text formats 2, 3 and 4", "save it with Godot 3 or 4, or upgrade lootc"),
    };
    Err(SyntaxError::new(first.header.clone(), problem, help))
}

impl Script {
    fn read(from: &Path, resource: &str, links: &dyn Links) -> Self {
        const LONGEST_ANCESTRY: usize = 8;
        let (mut script, mut next) = (Self::default(), Some(resource.to_owned()));
        for _ in 0..LONGEST_ANCESTRY {
            let Some(resource) = next.take() else { break };
            let (classes_before, source) = (script.classes.len(), links.follow(from, &resource));
            let text = source.as_ref().map(|source| source.text().0).unwrap_or_default();
            let mut parents = Vec::new();
            for line in text.lines().filter(|line| !line.starts_with([' ', '\t', '#'])) {
                let word_after = |keyword| line.split_whitespace().skip_while(|word| *word != keyword).nth(1);
                script.classes.extend(word_after("class_name").map(fold));
                parents.extend(word_after("extends").filter(|_| !line.starts_with("class ")));
                script.read_export(line);
            }
            if script.classes.len() == classes_before {
                script
                    .classes
                    .push(fold(&Path::new(&resource).file_stem().unwrap_or_default().to_string_lossy()));
            }
            for parent in parents {
                match parent.strip_prefix('"') {
                    Some(path) => next = Some(path.trim_end_matches('"').to_owned()),
                    None => script.classes.push(fold(parent)),
                }
            }
        }
        script
    }

    fn read_export(&mut self, line: &str) {
        let exported = line.trim_start_matches('@').starts_with("export");
        let Some((_, declaration)) = line.split_once(" var ").filter(|_| exported) else { return };
        let name =
            declaration.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next();
        let default =
            declaration.split('#').next().and_then(|code| code.split_once('=')).and_then(|(_, value)| {
                match value.split([':', ' ']).find(|word| !word.is_empty())? {
                    word @ ("true" | "false") => Some(Value::Bool(word == "true")),
                    _ => value.trim().trim_end_matches(':').replace('_', "").parse().ok().map(Value::number),
                }
            });
        self.exports.entry(name.unwrap_or_default().to_owned()).or_insert(default);
    }
}
