//! A parsed resource or scene, with its resources by id.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::syntax::{self, Section};
use crate::diagnostic::RuleId;
use crate::parse::syntax_error::SyntaxError;

pub struct ResourceFile {
    pub path: PathBuf,
    pub text: String,
    pub sections: Vec<Section>,
    /// Kept apart, since the two kinds of id may collide.
    external: FxHashMap<String, Link>,
    internal: FxHashMap<String, usize>,
}

/// How one file names another.
pub struct Link {
    pub path: String,
    pub uid: Option<String>,
}

impl Link {
    /// From the text in `preload` or `extends`, which is a path or a uid.
    pub fn to(target: &str) -> Self {
        Self { path: target.to_owned(), uid: target.starts_with("uid://").then(|| target.to_owned()) }
    }
}

impl ResourceFile {
    pub fn parse(path: &Path, text: &str) -> Result<Self, SyntaxError> {
        let sections = syntax::parse(text)?;
        let Some(first) = sections.first() else { return Self::of(path, text, sections) };
        check_header(first)?;
        let file = Self::of(path, text, sections)?;
        if file.main().is_none() {
            let help = "restore the file, which seems to be cut short";
            let end = text.len()..text.len();
            return Err(SyntaxError::new(end, "this file has no `[resource]` section", help));
        }
        Ok(file)
    }

    pub fn parse_scene(path: &Path, text: &str) -> Result<Self, SyntaxError> {
        Self::of(path, text, syntax::parse(text)?)
    }

    fn of(path: &Path, text: &str, sections: Vec<Section>) -> Result<Self, SyntaxError> {
        let mut external = FxHashMap::default();
        let mut internal = FxHashMap::default();
        for (index, section) in sections.iter().enumerate() {
            let Some(id) = section.attribute("id") else { continue };
            let is_repeated = match section.tag.as_str() {
                "ext_resource" => {
                    let uid = section.attribute("uid");
                    let path = section.attribute("path").or_else(|| uid.clone()).unwrap_or_default();
                    external.insert(id.clone(), Link { path, uid }).is_some()
                }
                "sub_resource" => internal.insert(id.clone(), index).is_some(),
                _ => false,
            };
            if is_repeated {
                let message = format!("two resources here have the id `{id}`, so one of them would be lost");
                let error = SyntaxError::new(section.header.clone(), message, "give this one another id");
                return Err(SyntaxError { rule: RuleId::DuplicateKey, ..error });
            }
        }
        Ok(Self { path: path.to_owned(), text: text.to_owned(), sections, external, internal })
    }

    pub fn main(&self) -> Option<usize> {
        self.sections.iter().rposition(|section| section.tag == "resource")
    }

    pub fn internal(&self, id: &str) -> Option<usize> {
        self.internal.get(id).copied()
    }

    pub fn external(&self, id: &str) -> Option<&Link> {
        self.external.get(id)
    }
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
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
