//! The names that are defined, and advice on those that are not.

use std::collections::hash_map::Entry;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::words::quoted;
use crate::diagnostic::{Finding, Names, Place, RuleId};
use crate::model::authored::{Pity, Track};
use crate::model::{Id, Kind};
use crate::validate::Validated;

pub struct Declared<'d> {
    /// In the order of [`Kind::ALL`].
    kinds: Vec<NamesOfKind<'d>>,
    /// Each definition whose id an earlier one has.
    pub repeated: Vec<Declaration<'d>>,
    unread: &'d [String],
    /// Made when an unknown name first needs them.
    unread_words: OnceLock<FxHashSet<Id>>,
    pub pity: FxHashMap<&'d Id, &'d Pity>,
    pub tracks: FxHashMap<&'d Id, &'d Track>,
}

#[derive(Default)]
struct NamesOfKind<'d> {
    /// Where each was first defined.
    places: FxHashMap<&'d str, &'d Place>,
    suggestions: OnceLock<Names<'d>>,
}

#[derive(Clone, Copy)]
pub struct Declaration<'d> {
    pub kind: Kind,
    pub id: &'d Id,
    place: &'d Place,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let separates = |letter: char| letter.is_whitespace() || (letter.is_ascii() && !letter.is_alphanumeric());
    text.split(move |letter| separates(letter) && letter != '_').filter(|word| !word.is_empty())
}

/// Broken definitions too, each after the earlier ones of its kind.
fn declarations(content: &Validated) -> Vec<Declaration<'_>> {
    let mut all = Vec::new();
    for header in content.definitions.headers() {
        all.push(Declaration { kind: header.kind, id: header.id, place: header.place });
    }
    for broken in &content.broken {
        all.push(Declaration { kind: broken.kind, id: &broken.id, place: &broken.place });
    }
    if !content.broken.is_empty() {
        all.sort_by_key(|declaration| content.position(declaration.place));
    }
    all
}

impl<'d> Declared<'d> {
    pub fn new(content: &'d Validated) -> Self {
        let mut kinds: Vec<_> = Kind::ALL.iter().map(|_| NamesOfKind::default()).collect();
        let mut repeated = Vec::new();
        for declaration in declarations(content) {
            match kinds[declaration.kind as usize].places.entry(declaration.id.as_str()) {
                Entry::Vacant(first) => drop(first.insert(declaration.place)),
                Entry::Occupied(_) => repeated.push(declaration),
            }
        }
        for item in &content.borrowed_items {
            kinds[Kind::Item as usize].places.entry(item.id.as_str()).or_insert(&item.place);
        }
        let definitions = &content.definitions;
        Self {
            kinds,
            repeated,
            unread: &content.unread,
            unread_words: OnceLock::new(),
            pity: definitions.pity.iter().map(|written| (&written.id, &*written.body)).collect(),
            tracks: definitions.tracks.iter().map(|written| (&written.id, &*written.body)).collect(),
        }
    }

    fn names(&self, kind: Kind) -> &NamesOfKind<'d> {
        &self.kinds[kind as usize]
    }

    pub fn has(&self, kind: Kind, id: &Id) -> bool {
        self.names(kind).places.contains_key(id.as_str())
    }

    /// Where it was first defined.
    pub fn place(&self, kind: Kind, id: &Id) -> Option<&'d Place> {
        self.names(kind).places.get(id.as_str()).copied()
    }

    /// Until some item is declared, any name is an item.
    pub fn has_no_items(&self) -> bool {
        self.names(Kind::Item).places.is_empty()
    }

    pub fn defined_twice(&self, Declaration { kind, id, place }: Declaration<'_>) -> Finding {
        let first = self.names(kind).places[id.as_str()];
        let message = format!("{} is defined twice, and the game could use only one", kind.named(id));
        Finding::new(RuleId::DuplicateId, place.child("id"), message, "rename or delete one of them")
            .related(first.child("id"), "first defined here")
    }

    /// Whether the name stands in text that could not be read, and so may well be defined there.
    pub fn may_be_unread(&self, id: &Id) -> bool {
        let all_words = || self.unread.iter().flat_map(|text| words(text)).map(Id::new).collect();
        let unread = self.unread_words.get_or_init(all_words);
        !unread.is_empty() && words(id).all(|word| unread.contains(word))
    }

    /// What to do about a name that is not defined.
    pub fn advice(&self, kind: Kind, id: &Id) -> String {
        if kind == Kind::Item && self.has(Kind::Table, id) {
            return "there is a table of that name; to roll it, write `table:`".into();
        }
        if kind == Kind::Table && self.has(Kind::Item, id) {
            return "there is an item of that name; to give it, write `item:`".into();
        }
        let names = self.names(kind);
        let suggestions = names.suggestions.get_or_init(|| {
            let mut sorted: Vec<_> = names.places.keys().copied().collect();
            sorted.sort_unstable();
            Names::new(sorted)
        });
        match suggestions.closest(id) {
            Some(near) => format!("did you mean {}?", quoted(near)),
            None => format!("correct the name, or define it under `{}`", kind.section()),
        }
    }
}
