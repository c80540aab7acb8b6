//! A script together with those that it extends.

use std::path::Path;
use std::sync::Arc;

use super::project::Project;
use super::resource::{Link, stem};
use super::script::{Parent, Script, Variable};
use crate::diagnostic::fold;

/// The engine's own classes that a resource's script extends. They have no property that lootc reads.
const ENGINE_CLASSES: [&str; 6] = ["Resource", "RefCounted", "Reference", "Object", "GodotObject", "Node"];

#[derive(Default)]
pub struct Class {
    /// Its own script first.
    pub scripts: Vec<Arc<Script>>,
    /// Its own name first. A script with no `class_name`, or a missing one, is named after its file.
    pub names: Vec<String>,
    /// The path or name of the first script in the line that could not be read.
    pub missing: Option<String>,
}

impl Class {
    pub fn load(project: &Project<'_>, from: &Path, link: &Link) -> Self {
        match project.locate(from, link).and_then(|path| project.script(&path)) {
            Some(script) => Self::of(project, script),
            None => Self::default().lacking(&link.path),
        }
    }

    pub fn of(project: &Project<'_>, mut script: Arc<Script>) -> Self {
        let mut class = Self::default();
        loop {
            class.names.push(script.class_name.clone().unwrap_or_else(|| stem(&script.path)));
            class.scripts.push(script.clone());
            let (parent, written) = match &script.parent {
                None => return class,
                Some(Parent::Class(name)) if ENGINE_CLASSES.contains(&name.as_str()) => return class,
                Some(Parent::Class(name)) => (project.class(name), name),
                Some(Parent::Path(path)) => {
                    let found = project.locate(&script.path, &Link::to(path));
                    (found.and_then(|path| project.script(&path)), path)
                }
            };
            // Godot refuses scripts that extend each other.
            match parent.filter(|parent| class.scripts.iter().all(|seen| seen.path != parent.path)) {
                Some(parent) => script = parent,
                None => return class.lacking(written),
            }
        }
    }

    pub fn lacking(mut self, script: &str) -> Self {
        self.names.push(stem(Path::new(script)));
        self.missing = Some(script.to_owned());
        self
    }

    /// Names are folded, so that `loot_table.gd` stands for `LootTable`.
    pub fn is(&self, name: &str) -> bool {
        let wanted = fold(name);
        self.names.iter().any(|own| fold(own) == wanted)
    }

    pub fn variable(&self, name: &str) -> Option<(&Arc<Script>, &Variable)> {
        self.scripts.iter().find_map(|script| Some((script, script.variables.get(name)?)))
    }

    pub fn exports(&self) -> impl Iterator<Item = &str> {
        let variables = self.scripts.iter().flat_map(|script| &script.variables);
        variables.filter(|(_, variable)| variable.exported).map(|(name, _)| name.as_str())
    }
}
