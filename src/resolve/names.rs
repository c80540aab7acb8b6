//! What is declared, and references to it.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Outcome, Resolver};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Cursor, Finding, Names, Place, RuleId};
use crate::model::authored::{Pity, Track};
use crate::model::catalog::{GOLD, XP};
use crate::model::{Id, Kind};
use crate::validate::Validated;

pub struct Declared<'d> {
    /// For each kind, in the order of [`Kind::ALL`].
    places: Vec<FxHashMap<&'d str, &'d Place>>,
    suggestions: Vec<OnceLock<Names<'d>>>,
    repeated: Vec<(Kind, &'d Id, &'d Place)>,
    /// Whatever could not be read, and its words once an unknown name needs them.
    unread: (&'d [String], OnceLock<FxHashSet<Id>>),
    pub pity: FxHashMap<&'d Id, &'d Pity>,
    pub tracks: FxHashMap<&'d Id, &'d Track>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let separates = |letter: char| letter.is_whitespace() || (letter.is_ascii() && !letter.is_alphanumeric());
    text.split(move |letter| separates(letter) && letter != '_').filter(|word| !word.is_empty())
}

impl<'d> Declared<'d> {
    pub fn new(content: &'d Validated) -> Self {
        let definitions = &content.definitions;
        let sound = definitions.headers().map(|header| (header.kind, header.id, header.place));
        let mut all: Vec<_> =
            sound.chain(content.broken.iter().map(|(kind, id, place)| (*kind, id, place))).collect();
        if !content.broken.is_empty() {
            all.sort_by_key(|(.., place)| (place.file, &place.pointer));
        }
        let mut places = vec![FxHashMap::default(); Kind::ALL.len()];
        all.retain(|&(kind, id, place)| {
            !std::ptr::eq(*places[kind as usize].entry(id.as_str()).or_insert(place), place)
        });
        for item in &content.borrowed_items {
            places[Kind::Item as usize].entry(item.id.as_str()).or_insert(&item.place);
        }
        Self {
            places,
            suggestions: Kind::ALL.iter().map(|_| OnceLock::new()).collect(),
            repeated: all,
            unread: (&content.unread, OnceLock::new()),
            pity: definitions.pity.iter().map(|written| (&written.id, &written.body)).collect(),
            tracks: definitions.tracks.iter().map(|written| (&written.id, &written.body)).collect(),
        }
    }

    pub fn report_duplicates(&self, outcome: &mut Outcome) {
        for &(kind, id, place) in &self.repeated {
            let message = format!("{} is defined twice, and the game could use only one", kind.named(id));
            let finding =
                Finding::new(RuleId::DuplicateId, place.child("id"), message, "rename or delete one of them");
            outcome.fail(
                kind,
                id,
                finding.related(self.places[kind as usize][id.as_str()].child("id"), "first defined here"),
            );
        }
    }

    fn may_be_unread(&self, id: &Id) -> bool {
        let (texts, known) = &self.unread;
        let known = known.get_or_init(|| texts.iter().flat_map(|text| words(text)).map(Id::new).collect());
        !known.is_empty() && words(id).all(|word| known.contains(word))
    }

    fn advice(&self, kind: Kind, id: &Id) -> String {
        let names = self.suggestions[kind as usize].get_or_init(|| {
            let mut names: Vec<_> = self.places[kind as usize].keys().copied().collect();
            names.sort_unstable();
            Names::new(names)
        });
        let other_kind =
            Kind::ALL.iter().find(|&&other| self.places[other as usize].contains_key(id.as_str()));
        match (names.closest(id), other_kind) {
            (_, Some(Kind::Table)) if kind == Kind::Item => {
                "there is a table of that name; to roll it, write `table:`".into()
            }
            (_, Some(Kind::Item)) if kind == Kind::Table => {
                "there is an item of that name; to give it, write `item:`".into()
            }
            (Some(near), _) => format!("did you mean {}?", quoted(near)),
            (None, _) => format!("correct the name, or define it under `{}`", kind.section()),
        }
    }
}

impl Resolver<'_> {
    pub(super) fn reference(&mut self, kind: Kind, id: &Id, at: &Cursor<'_>) -> Id {
        let (declared, known) = (self.declared, &self.declared.places[kind as usize]);
        if known.contains_key(id.as_str()) {
            return id.clone();
        }
        if kind == Kind::Item && (known.is_empty() || [GOLD, XP].contains(&id.as_str())) {
            self.free_items.push(id.clone());
        } else if declared.may_be_unread(id) {
            self.failed = true;
        } else {
            let message = format!("there is no {}, so the game would not find it", kind.named(id));
            self.fail(RuleId::UnknownReference, at.place(), message, declared.advice(kind, id));
        }
        id.clone()
    }
}
