//! Files in the content folder that look like content and are not read.

use crate::diagnostic::{Finding, Place, RuleId};
use crate::parse::{Reader, godot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skipped {
    /// Its extension is nearly this one.
    Misnamed { meant: &'static str },
    /// A format that lootc does not read, which can be saved as this one.
    OtherFormat { save_as: &'static str },
    /// Git tracks it, and `.gitignore` hides it from the search.
    Ignored,
    /// A Godot scene, which is of concern only if it holds a table.
    Scene,
}

impl Skipped {
    pub fn findings(self, reader: Reader<'_>) -> Vec<Finding> {
        let (cause, cure) = match self {
            Self::Misnamed { meant } => {
                ("lootc does not know its extension", format!("rename it to end in `.{meant}`"))
            }
            Self::OtherFormat { save_as } => {
                ("lootc does not read this format", format!("save it as `.{save_as}`"))
            }
            Self::Ignored => {
                ("git tracks it, but is also told to ignore it", "take it out of `.gitignore`".to_owned())
            }
            Self::Scene => return godot::tables_in_scene(reader, &reader.text().0),
        };
        let message = format!("this file is not read, so what it holds is in no figure: {cause}");
        let help = format!("{cure}; if it is not content, add it to `exclude` at the top of lootc.toml");
        let finding = Finding::new(RuleId::SkippedFile, Place::bytes(reader.file, 0..0), message, help);
        vec![finding.cured_by(vec![exclude_line(reader)])]
    }
}

/// The whole setting, with this file added.
fn exclude_line(reader: Reader<'_>) -> String {
    let settings = reader.settings;
    let whole = reader.links.whole_path(&reader.source.path);
    let inner = settings.root.as_ref().and_then(|root| whole.strip_prefix(root).ok());
    let name = crate::diagnostic::Source::name_of(inner.unwrap_or(&reader.source.path));
    let mut pattern = String::from("/");
    for letter in name.chars() {
        if "*?[]{}\\".contains(letter) {
            pattern.push('\\');
        }
        pattern.push(letter);
    }
    let patterns: Vec<_> = settings.exclude.iter().cloned().chain([pattern]).collect();
    format!("exclude = {}", toml::Value::from(patterns))
}
