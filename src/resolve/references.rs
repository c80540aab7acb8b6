//! Where each name is used.

use crate::diagnostic::Place;
use crate::model::catalog::Reference;
use crate::model::{Id, Kind};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mention {
    pub kind: Kind,
    pub id: Id,
    /// Set where it is one of the parameter's choices that is named, and not the parameter.
    pub choice: Option<Id>,
    pub place: Place,
}

/// In the order of the files.
pub struct References(pub(super) Vec<Mention>);

impl References {
    pub fn all(&self) -> &[Mention] {
        &self.0
    }

    pub fn to(&self, kind: Kind, id: &Id) -> impl Iterator<Item = &Place> {
        let mentions = self
            .0
            .iter()
            .filter(move |mention| mention.kind == kind && mention.id == *id && mention.choice.is_none());
        mentions.map(|mention| &mention.place)
    }

    /// What the value at a place names.
    pub fn at(&self, place: &Place) -> Option<Reference<'_>> {
        self.0.iter().find(|mention| mention.place == *place).map(|mention| (mention.kind, &mention.id))
    }
}
