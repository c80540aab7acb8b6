//! Where a side's definitions were written, and what they allow and expect.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analyze::compare::{Action, Comparison, EditId};
use crate::diagnostic::{Place, RuleId};
use crate::model::authored::Header;
use crate::model::catalog::Reference;
use crate::model::settings::Settings;
use crate::model::{Id, Kind};
use crate::tree::Pointer;
use crate::validate::Allow;

/// A place within a definition, which may exist on one side only.
#[derive(Clone, Debug)]
pub struct Site {
    pub kind: Kind,
    pub id: Id,
    pub pointer: Pointer,
    /// The pointer leads to something that only the old side has.
    pub is_gone: bool,
}

impl Site {
    pub fn key(kind: Kind, id: &Id, key: &str) -> Self {
        Self { kind, id: id.clone(), pointer: vec![key.into()], is_gone: false }
    }

    pub fn of_edit(comparison: &Comparison<'_>, id: EditId) -> Self {
        let touched = &comparison.touched[id.definition];
        let whole = Self::key(touched.kind, touched.id, "id");
        let Some(edit) = comparison.edit(id) else { return whole };
        let (kind, id) = edit.written_in.as_deref().cloned().unwrap_or((whole.kind, whole.id));
        Self { kind, id, pointer: edit.pointer.clone(), is_gone: matches!(edit.action, Action::Remove(_)) }
    }
}

/// Empty for compiled content.
#[derive(Default)]
pub struct Authorship<'s> {
    pub settings: Option<&'s Settings>,
    pub headers: Vec<Header<'s>>,
    places: FxHashMap<Reference<'s>, &'s Place>,
    allows: FxHashMap<Reference<'s>, Vec<&'s Allow>>,
}

impl<'s> Authorship<'s> {
    pub fn new(
        settings: &'s Settings,
        headers: Vec<Header<'s>>,
        places: FxHashMap<Reference<'s>, &'s Place>,
        all_allows: impl Iterator<Item = &'s Allow>,
    ) -> Self {
        let owners: FxHashMap<_, _> = places
            .iter()
            .map(|(definition, place)| ((place.file, &place.pointer[..]), *definition))
            .collect();
        let mut allows = FxHashMap::<_, Vec<_>>::default();
        for allow in all_allows {
            let Place { file, pointer, .. } = &allow.scope;
            if let Some(owner) = (0..=pointer.len()).find_map(|depth| owners.get(&(*file, &pointer[..depth])))
            {
                allows.entry(*owner).or_default().push(allow);
            }
        }
        Self { settings: Some(settings), headers, places, allows }
    }

    pub fn place_of(&self, kind: Kind, id: &Id) -> Option<&'s Place> {
        let places: &FxHashMap<Reference<'_>, _> = &self.places;
        places.get(&(kind, id)).copied()
    }

    /// Each `allow` with its definition, and the pointer from that to the mapping which it covers.
    pub fn each_allow(&self) -> impl Iterator<Item = (Reference<'s>, Pointer, &'s Allow)> {
        self.allows.iter().flat_map(|(owner, allows)| {
            let depth = self.places[owner].pointer.len();
            allows.iter().map(move |allow| (*owner, allow.scope.pointer[depth..].to_vec(), *allow))
        })
    }

    /// The definitions that have an `allow` on an entry or another part.
    pub fn with_inner_allows(&self) -> FxHashSet<Reference<'s>> {
        self.each_allow().filter(|(_, scope, _)| !scope.is_empty()).map(|(owner, ..)| owner).collect()
    }

    /// The definitions that allow a rule for the whole of themselves.
    pub fn exempt_from(&self, rule: RuleId) -> FxHashSet<Reference<'s>> {
        let allows =
            self.each_allow().filter(|(_, scope, allow)| scope.is_empty() && allow.rule == rule.name());
        allows.map(|(owner, ..)| owner).collect()
    }

    pub fn allows(&self, rule: RuleId, site: &Site) -> bool {
        let Some(definition) = self.place_of(site.kind, &site.id) else { return false };
        let place = definition.join(site.pointer.iter().cloned());
        let allows: &FxHashMap<Reference<'_>, _> = &self.allows;
        let mut allows = allows.get(&(site.kind, &site.id)).into_iter().flatten();
        allows.any(|allow| allow.rule == rule.name() && place.pointer.starts_with(&allow.scope.pointer))
    }
}
