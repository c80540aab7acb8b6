//! `lootc.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::disk;
use super::failure::{Failure, Outcome};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Lines, RuleId};
use crate::lint::Rule;
use crate::model::settings::godot::GodotMapping;
use crate::model::settings::sheets::SheetMapping;
use crate::model::settings::{Level, OneOrMany, Settings, Weights};
use crate::parse::{godot, sheet};

pub const FILE_NAME: &str = "lootc.toml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    content: OneOrMany,
    output: Option<PathBuf>,
    snapshots: Option<PathBuf>,
    exclude: Vec<String>,
    rules: BTreeMap<String, Level>,
    weights: Weights,
    sheets: Vec<SheetMapping>,
    godot: GodotMapping,
}

pub struct Config {
    /// The folder that holds `lootc.toml`, as an absolute path; `None` when there is none.
    pub root: Option<PathBuf>,
    /// These three are relative to the current folder where they can be.
    pub content: Vec<PathBuf>,
    pub output: PathBuf,
    pub snapshots: PathBuf,
    /// Patterns as in `.gitignore`.
    pub exclude: Vec<String>,
    pub settings: Settings,
}

impl Config {
    /// Whether the path is part of the project's content, or the project itself.
    pub fn covers(&self, path: &Path) -> bool {
        let path = disk::absolute(path);
        self.root.as_ref().is_some_and(|root| {
            *root == path || self.content.iter().any(|folder| path.starts_with(disk::absolute(folder)))
        })
    }

    /// From the nearest `lootc.toml` at or above `start`, but not above `ceiling`.
    pub fn find(start: &Path, ceiling: Option<&Path>) -> Outcome<Self> {
        let start = disk::absolute(start);
        let mut folders =
            start.ancestors().take_while(|folder| ceiling.is_none_or(|ceiling| folder.starts_with(ceiling)));
        let root = folders.find(|folder| folder.join(FILE_NAME).is_file());
        let file =
            root.map(|root| read(&disk::shortened(&root.join(FILE_NAME)))).transpose()?.unwrap_or_default();
        let within = |path: &Path| root.map_or(path.to_owned(), |root| disk::shortened(&root.join(path)));
        let mut content: Vec<_> =
            file.content.as_slice().iter().map(|folder| within(folder.as_ref())).collect();
        if content.is_empty() {
            let usual = within("content".as_ref());
            content.push(if root.is_some() && !usual.is_dir() { within("".as_ref()) } else { usual });
        }
        Ok(Self {
            content,
            output: within(&file.output.unwrap_or("build".into())),
            snapshots: within(&file.snapshots.unwrap_or("snapshots".into())),
            exclude: file.exclude,
            settings: Settings {
                rules: file
                    .rules
                    .iter()
                    .filter_map(|(name, level)| Some((RuleId::named(name)?, *level)))
                    .collect(),
                weights: file.weights,
                sheets: file.sheets,
                godot: file.godot,
                root: root.map(Path::to_owned),
            },
            root: root.map(Path::to_owned),
        })
    }
}

fn read(path: &Path) -> Outcome<File> {
    let source = disk::read(path)?;
    let text = source.text().0;
    let refuse = |at: Option<usize>, message: &str, help: &str| {
        let place = Lines::new(&text).locate("", at.unwrap_or(0)..0);
        Failure::cannot_run(format!("{}:{}:{}: {message}", source.name(), place.line, place.column), help)
    };
    let file: File = toml::from_str(&text)
        .map_err(|error| refuse(error.span().map(|span| span.start), error.message().trim(), ""))?;
    for (name, level) in &file.rules {
        let rule = Rule::named(name)
            .map_err(|help| refuse(text.find(name), &format!("there is no rule {}", quoted(name)), &help))?;
        if rule.fixed && *level != Level::Error {
            return Err(refuse(
                text.find(name),
                &format!("`{name}` is always an error: such content cannot be built"),
                "delete this line",
            ));
        }
    }
    godot::check_mapping(&file.godot)
        .and_then(|()| sheet::check_mappings(&file.sheets))
        .map_err(|error| refuse(text.find(&error.near), &error.message, &error.help))?;
    Ok(file)
}
