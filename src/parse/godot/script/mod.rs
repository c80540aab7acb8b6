//! What a script declares, read from its text. Nothing here runs code or opens another file.

mod csharp;
mod declarations;
mod gdscript;
mod tokens;

use std::path::Path;

pub use self::declarations::{Bounds, Language, Parent, Script, Variable};
pub use self::tokens::{Token, dotted_name, split_at_commas};

/// `None` unless the path names a script in a language that lootc knows.
pub fn language_of(path: &Path) -> Option<Language> {
    match path.extension()?.to_str()? {
        "gd" => Some(Language::GdScript),
        "cs" => Some(Language::CSharp),
        _ => None,
    }
}

pub fn parse(path: &Path, text: &str) -> Option<Script> {
    Some(match language_of(path)? {
        Language::GdScript => gdscript::parse(path, text),
        Language::CSharp => csharp::parse(path, text),
    })
}
