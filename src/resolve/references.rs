//! Where each name is used.

use crate::diagnostic::Place;
use crate::model::catalog::Reference;
use crate::model::{Id, Kind};

#[derive(Clone, Debug)]
pub struct Mention {
    pub kind: Kind,
    pub id: Id,
    pub place: Place,
}

/// In the order of the files.
pub struct References(pub(super) Vec<Mention>);

impl References {
    pub fn to(&self, kind: Kind, id: &Id) -> impl Iterator<Item = &Place> {
        let mentions = self.0.iter().filter(move |mention| mention.kind == kind && mention.id == *id);
        mentions.map(|mention| &mention.place)
    }

    /// What the value at a place names.
    pub fn at(&self, place: &Place) -> Option<Reference<'_>> {
        self.0.iter().find(|mention| mention.place == *place).map(|mention| (mention.kind, &mention.id))
    }
}
