//! What a script declares, read from its text. Nothing here runs code or opens another file.

mod accessors;
mod csharp;
mod declarations;
mod effects;
mod function;
mod gdscript;
mod tokens;

use std::path::Path;

pub use self::accessors::Getter;
pub use self::declarations::{Bounds, CONSTRUCTOR, Language, Parent, Script, Variable};
pub use self::effects::Effects;
pub use self::tokens::{Token, dotted_name, split_at_commas};
use crate::parse::pitfalls::merge_conflict;

/// `None` unless the path names a script in a language that lootc knows.
pub fn language_of(path: &Path) -> Option<Language> {
    match path.extension()?.to_str()? {
        "gd" => Some(Language::GdScript),
        "cs" => Some(Language::CSharp),
        _ => None,
    }
}

/// `None` for a text that cannot be the script with which resources were saved, since lootc's defaults
/// would then pass for the game's.
pub fn parse(path: &Path, text: &str) -> Option<Script> {
    if merge_conflict(text).is_some() {
        return None;
    }
    let script = match language_of(path)? {
        Language::GdScript => gdscript::parse(path, text),
        Language::CSharp => csharp::parse(path, text),
    };
    script.declares_anything().then_some(script)
}
