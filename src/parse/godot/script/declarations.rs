//! The parts of a script that decide what an omitted property holds.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::accessors::Accessors;
use super::effects::Effects;
use super::tokens::Token;

pub const CONSTRUCTOR: &str = "_init";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    GdScript,
    CSharp,
}

/// Code that is evaluated only if its value is needed.
pub type Expression = Vec<Token>;

pub struct Script {
    pub path: PathBuf,
    pub language: Language,
    pub class_name: Option<String>,
    pub parent: Option<Parent>,
    pub variables: IndexMap<String, Variable>,
    pub constants: FxHashMap<String, Expression>,
    pub enums: Vec<Enum>,
    /// Whether it takes a random element of an array anywhere.
    pub picks_at_random: bool,
    pub functions: FxHashMap<String, Effects>,
    /// For each function that does nothing but return something.
    pub results: FxHashMap<String, Expression>,
    /// What `_init` itself assigns, if there is one. The value is `None` where it depends on running code.
    pub constructor: Option<FxHashMap<String, Option<Expression>>>,
}

pub enum Parent {
    Class(String),
    Path(String),
}

#[derive(Default)]
pub struct Variable {
    pub exported: bool,
    /// Such as `float` or `Enums.Item`, without the element types of a collection.
    pub type_name: Option<String>,
    pub initial: Option<Expression>,
    pub bounds: Option<Bounds>,
    pub accessors: Accessors,
}

impl Variable {
    pub fn is_whole(&self) -> bool {
        self.type_name.as_deref() == Some("int")
    }
}

/// The values that the inspector allows.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub min: f64,
    pub max: f64,
}

pub struct Enum {
    pub name: Option<String>,
    /// Each with its value, unless that is one more than the member before.
    pub members: Vec<(String, Option<Expression>)>,
}

impl Script {
    pub fn empty(path: &Path, language: Language) -> Self {
        Self {
            path: path.to_owned(),
            language,
            class_name: None,
            parent: None,
            variables: IndexMap::new(),
            constants: FxHashMap::default(),
            enums: Vec::new(),
            picks_at_random: false,
            functions: FxHashMap::default(),
            results: FxHashMap::default(),
            constructor: None,
        }
    }

    pub fn declares_anything(&self) -> bool {
        // A C# class takes its name from its file.
        let states_its_name = self.language == Language::GdScript && self.class_name.is_some();
        let has_members = !self.variables.is_empty() || !self.constants.is_empty() || !self.enums.is_empty();
        states_its_name || has_members || self.parent.is_some() || self.constructor.is_some()
    }

    pub fn enum_named(&self, name: &str) -> Option<&Enum> {
        self.enums.iter().find(|found| found.name.as_deref() == Some(name))
    }
}
