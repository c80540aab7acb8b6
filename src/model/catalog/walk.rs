//! Visiting everything in a table.

use super::condition::Condition;
use super::lookup::{Lookup, Number};
use super::table::{Choice, Entry, Pick, Reward, Table, Target, Trigger};
use super::{Reference, Refers};
use crate::model::Kind;

#[derive(Clone, Copy, PartialEq)]
pub enum Part<'c> {
    /// One link of a chain of `else`.
    Entry(&'c Entry),
    Choice(&'c Choice),
}

impl<'c> Part<'c> {
    pub fn when(self) -> Option<&'c Condition> {
        let (Self::Entry(Entry { when, .. }) | Self::Choice(Choice { when, .. })) = self;
        when.as_deref()
    }

    pub fn reward(self) -> &'c Reward {
        let (Self::Entry(Entry { reward, .. }) | Self::Choice(Choice { reward, .. })) = self;
        reward
    }

    pub fn with(self) -> &'c [Entry] {
        let (Self::Entry(Entry { with, .. }) | Self::Choice(Choice { with, .. })) = self;
        with
    }

    /// Its featured options, then its own.
    pub fn picks(self) -> impl Iterator<Item = &'c Pick> {
        let featured = if let Self::Entry(entry) = self { entry.featured.as_deref() } else { None };
        let own = if let Target::Pick(pick) = &self.reward().target { Some(&**pick) } else { None };
        featured.into_iter().chain(own)
    }

    pub fn prefers_unowned(self) -> bool {
        self.picks().any(|pick| pick.prefer_unowned)
    }

    /// Its chance or its weight, if that varies.
    pub fn varying_share(self) -> Option<&'c Lookup> {
        let (Self::Entry(Entry { varying_chance: share, .. })
        | Self::Choice(Choice { varying_weight: share, .. })) = self;
        share.as_deref()
    }

    pub fn lookups(self) -> impl Iterator<Item = &'c Lookup> {
        let counts =
            self.reward().varying_count.iter().flat_map(|count| [&count.min, &count.max, &count.which_dice]);
        self.varying_share().into_iter().chain(counts.filter_map(Number::lookup).map(|lookup| &**lookup))
    }

    /// Visits it and all within it: options, attachments and each `else`. Nested tables are not entered.
    pub fn walk(self, visit: &mut dyn FnMut(Part<'c>)) {
        visit(self);
        for option in self.picks().flat_map(|pick| &pick.options) {
            Part::Choice(option).walk(visit);
        }
        for attachment in self.with() {
            Part::Entry(attachment).walk(visit);
        }
        if let Self::Entry(Entry { otherwise: Some(next), .. }) = self {
            Part::Entry(next).walk(visit);
        }
    }

    fn each_own_reference(self, visit: &mut dyn FnMut(Reference<'c>)) {
        if let Self::Entry(Entry { trigger: Trigger::Pity(rule), .. }) = self {
            visit((Kind::Pity, rule));
        }
        self.when().inspect(|when| when.each_reference(visit));
        self.lookups().for_each(|lookup| lookup.each_reference(visit));
        self.reward().each_reference(visit);
    }
}

impl Table {
    pub fn walk<'c>(&'c self, visit: &mut dyn FnMut(Part<'c>)) {
        for entry in self.entries.iter() {
            Part::Entry(entry).walk(visit);
        }
    }

    /// Those of its own gold and XP.
    pub fn pay_lookups(&self) -> impl Iterator<Item = &Lookup> {
        let numbers = self.varying_pay.iter().flat_map(|pay| [&pay.gold_min, &pay.gold_max, &pay.xp_base]);
        numbers.filter_map(Number::lookup).map(|lookup| &**lookup)
    }
}

/// The item or table that it names itself. A pick's options are parts of their own.
impl Refers for Reward {
    fn each_reference<'c>(&'c self, visit: &mut dyn FnMut(Reference<'c>)) {
        match &self.target {
            Target::Item(id) => visit((Kind::Item, id)),
            Target::Table(id) => visit((Kind::Table, id)),
            Target::Nothing | Target::Pick(_) => {}
        }
    }
}

impl Refers for Entry {
    fn each_reference<'c>(&'c self, visit: &mut dyn FnMut(Reference<'c>)) {
        Part::Entry(self).walk(&mut |part| part.each_own_reference(visit));
    }
}

/// For any values of the parameters.
impl Refers for Table {
    fn each_reference<'c>(&'c self, visit: &mut dyn FnMut(Reference<'c>)) {
        let table = self.as_shipped();
        table.pay_lookups().for_each(|lookup| lookup.each_reference(visit));
        table.walk(&mut |part| part.each_own_reference(visit));
    }
}
