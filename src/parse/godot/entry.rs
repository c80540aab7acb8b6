//! Entries, and the items and tables that they give.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::amendment::Amendment;
use super::fields::{Field, Subject, constant};
use super::guess;
use super::loader::Target;
use super::placed::{Placed, PlacedMember};
use super::reading::Reading;
use super::record::{Held, Record, Shape, VALUE, is_own};
use super::resource::stem;
use super::roles::Role;
use super::syntax::Variant;
use super::vocabulary::Name;
use crate::diagnostic::RuleId;
use crate::diagnostic::words::quoted;
use crate::tree::Value;

/// How the entries of a list are rolled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rolled {
    ByChance,
    ByWeight,
    Always,
}

impl Rolled {
    /// The fields that it has no use for. Their defaults must not make a table look like another kind.
    pub fn unused_fields(self) -> &'static [&'static str] {
        match self {
            Self::ByChance => &["weight"],
            Self::ByWeight => &["chance_pct", "bonus"],
            Self::Always => &["weight", "chance_pct"],
        }
    }
}

pub struct Entry {
    pub span: Range<usize>,
    pub members: Vec<PlacedMember>,
    pub gives_nothing: bool,
}

enum Gift {
    Something(PlacedMember),
    Nothing(Option<PlacedMember>),
    /// This has been reported.
    Unknown,
}

impl Reading<'_> {
    pub fn entries(&mut self, records: &[Record], rolled: Rolled) -> Vec<Entry> {
        let odds = if rolled == Rolled::ByWeight { "weight" } else { "chance_pct" };
        let is_expected = |field: &&'static str| {
            ["item", odds].contains(field) || self.any_writes(records, Role::Entry, field)
        };
        let expected: Vec<_> = Role::Entry.fields().filter(is_expected).collect();
        let subjects =
            records.iter().map(|record| Subject { record, role: Role::Entry, expected: &expected });
        let entries: Vec<_> = subjects.map(|subject| self.entry(subject, rolled)).collect();
        self.protect_other_kinds(records, &entries);
        entries
    }

    /// An entry with no item may give something by its own code, if its class is only kin to those with items.
    fn protect_other_kinds(&mut self, records: &[Record], entries: &[Entry]) {
        let with_classes = |gives_nothing: bool| {
            let chosen =
                records.iter().zip(entries).filter(move |(_, entry)| entry.gives_nothing == gives_nothing);
            chosen.filter_map(|(record, _)| Some((record, record.class.as_deref()?)))
        };
        let giving: FxHashSet<_> = with_classes(false).flat_map(|(_, class)| &class.names).collect();
        for (record, class) in with_classes(true) {
            let [own, ancestors @ ..] = &class.names[..] else { continue };
            let is_other_kind = !giving.contains(own) && ancestors.iter().any(|name| giving.contains(name));
            let adds_something = class
                .scripts
                .first()
                .is_some_and(|script| !script.functions.is_empty() || !script.variables.is_empty());
            let is_settled =
                Name::new(own).has_any(&["nothing", "null"]) || self.mapping.entry.ignore.contains(own);
            if is_other_kind && adds_something && !is_settled {
                let message =
                    format!("this entry has no item, but as a {} it may give something else", quoted(own));
                let help = "give it an item, or list its class under `ignore` if it gives nothing";
                let finding = self.finding(RuleId::UnreadOdds, record.header.clone(), message, help);
                self.doubt(finding, vec![Amendment::Ignore { role: Role::Entry, property: own.clone() }]);
            }
        }
    }

    fn entry(&mut self, subject: Subject<'_>, rolled: Rolled) -> Entry {
        let record = subject.record;
        let span = record.span.clone();
        if self.is_hole(record) {
            let weightless = (rolled == Rolled::ByWeight).then(|| constant(record, "weight", Value::Int(0)));
            return Entry { span, members: weightless.into_iter().collect(), gives_nothing: true };
        }
        let gift = self.gift(subject);
        let gives_nothing = !matches!(gift, Gift::Something(_));
        let mut members = match gift {
            Gift::Something(member) => vec![member],
            Gift::Nothing(member) => member.into_iter().collect(),
            Gift::Unknown => {
                // It is not a null entry, so no finding may say so, nor any fix delete it.
                let allowed = Value::List(vec![Value::text(RuleId::NullItem.name())]);
                return Entry { span, members: vec![constant(record, "allow", allowed)], gives_nothing };
            }
        };
        for &field in Role::Entry.plain_fields() {
            if !rolled.unused_fields().contains(&field) {
                members.extend(self.members(subject, field));
            } else if rolled != Rolled::Always {
                members.extend(self.written(subject, field).iter().map(|held| self.member(field, held)));
            }
        }
        Entry { span, members, gives_nothing }
    }

    /// An empty slot in a list of resources. In a list of items, a null is an entry with no item.
    fn is_hole(&self, record: &Record) -> bool {
        let is_null = |held: &Held| matches!(held.variant(), Variant::Scalar(Value::Null));
        let odds = ["weight", "chance_pct"].into_iter().flat_map(|field| self.holders(Role::Entry, field));
        record.written(VALUE).is_some_and(is_null) && !odds.into_iter().any(|name| record.has(name))
    }

    fn gift(&mut self, subject: Subject<'_>) -> Gift {
        let record = subject.record;
        if let Some(value) = record.written(VALUE)
            && matches!(record.shape, Shape::Bare)
            && let Some(Target::Missing(name)) = self.loader.follow(value)
        {
            return self.report_missing(value, &name);
        }
        let table = self.field(subject, "table").found().filter(|held| !held.variant().is_unset());
        let item = match self.field(subject, "item") {
            Field::Found(held) => Some(held),
            Field::Absent => None,
            Field::Unknown => return Gift::Unknown,
        };
        match (table, item) {
            // One property may hold either.
            (Some(table), Some(item)) if table.span() == item.span() && self.table_in(&table).is_none() => {
                self.item_gift(&item)
            }
            (Some(table), Some(item)) if table.span() != item.span() && !item.variant().is_unset() => {
                let message =
                    "this entry has both an item and a table, and lootc cannot tell which the game gives";
                let finding =
                    self.finding(RuleId::NotUnderstood, table.span(), message.into(), "clear one of them");
                self.report(finding.barring_edits());
                Gift::Unknown
            }
            (Some(table), _) => self.table_gift(&table),
            (None, Some(item)) if !item.variant().is_unset() => self.item_gift(&item),
            (None, item) => self.no_gift(record, item),
        }
    }

    fn table_in(&self, held: &Held) -> Option<Record> {
        let Target::Resource(record) = self.loader.follow(held)? else { return None };
        self.is(&record, Role::Table).then_some(record)
    }

    fn table_gift(&mut self, held: &Held) -> Gift {
        let id = match self.loader.follow(held) {
            Some(Target::Missing(name)) => return self.report_missing(held, &name),
            Some(Target::Resource(table)) => self.table_id(&table).placed.value,
            Some(Target::Opaque(path)) => Value::text(&stem(&path)),
            None => held.variant().to_value(),
        };
        Gift::Something(held.as_member("table", id))
    }

    /// Whatever is in an entry's item slot is an item, whatever its class, unless it is a table.
    fn item_gift(&mut self, held: &Held) -> Gift {
        let item = match self.loader.follow(held) {
            None => return Gift::Something(held.as_member("item", held.variant().to_value())),
            Some(Target::Missing(name)) => {
                self.report_missing(held, &name);
                // A stand-in, so that the rest of the entry is still checked.
                let id = constant(&Record::of_value(held), "id", Value::text(&format!("<{name}>")));
                Placed::map(held.span(), vec![id])
            }
            Some(Target::Resource(record)) if self.is(&record, Role::Table) => {
                return self.report_nesting(held);
            }
            Some(Target::Resource(record)) => self.item(&record),
            Some(Target::Opaque(path)) => {
                let id = self.name_after_file(&path, &Record::of_value(held));
                Placed::map(held.span(), vec![id])
            }
        };
        let id = item.value.get("id").cloned().unwrap_or_default();
        self.borrowed.push(item);
        Gift::Something(held.as_member("item", id))
    }

    /// An entry gives nothing only if it holds nothing that could be its item.
    fn no_gift(&mut self, record: &Record, slot: Option<Held>) -> Gift {
        let mut unread = self.unread(record, Role::Entry);
        unread.retain(|name| is_own(name));
        let holds_structure = |name: &&str| record.written(name).is_some_and(Held::is_structure);
        let has_slot = slot.is_some() || record.is_of_class(Role::Entry.fpx_class());
        let is_anonymous = record.class_name().is_none() && !matches!(record.shape, Shape::Bare);
        let help = "map the property that holds its item, or list under `ignore` those that do not matter";
        let (message, amendments) = match unread.iter().copied().find(holds_structure) {
            Some(name) => (
                format!("this entry has no item, but holds {}, which lootc does not read", quoted(name)),
                vec![Amendment::Ignore { role: Role::Entry, property: name.to_owned() }],
            ),
            None if has_slot || (is_anonymous && unread.is_empty()) => {
                self.protect_null_entry(record, &unread);
                let written = slot.filter(|held| held.name_span.is_some());
                return Gift::Nothing(written.map(|held| held.as_member("item", Value::Null)));
            }
            None => {
                let guessed = guess::item(std::slice::from_ref(record), &unread);
                let mapped =
                    guessed.map(|property| Amendment::Map { role: Role::Entry, field: "item", property });
                ("lootc cannot tell what this entry gives".to_owned(), mapped.into_iter().collect())
            }
        };
        self.doubt(self.finding(RuleId::NotUnderstood, record.header.clone(), message, help), amendments);
        Gift::Unknown
    }

    /// A fix or a migration deletes an entry with no item, and with it any value that lootc does not read.
    fn protect_null_entry(&mut self, record: &Record, unread: &[&str]) {
        let Some(name) = unread.iter().find(|name| record.written(name).is_some()) else { return };
        let message = format!("this entry has no item, but has {}, which lootc does not read", quoted(name));
        let help = "map it to `item` if that is what the entry gives, or else ignore it";
        let finding = self.finding(RuleId::UnreadOdds, record.header.clone(), message, help);
        self.doubt(finding, vec![Amendment::Ignore { role: Role::Entry, property: (*name).to_owned() }]);
    }

    fn report_nesting(&mut self, held: &Held) -> Gift {
        let message = "this is a loot table, not an item".into();
        let help = "if the game rolls it in turn, map the property to the entry's `table` as well";
        let nest =
            |name: &str| Amendment::Map { role: Role::Entry, field: "table", property: name.to_owned() };
        let amendments = self.holders(Role::Entry, "item").map(nest).collect();
        self.doubt(self.finding(RuleId::Schema, held.span(), message, help), amendments);
        Gift::Unknown
    }

    fn report_missing(&mut self, held: &Held, name: &str) -> Gift {
        let message = format!("the resource {} is missing, or is not a readable `.tres` file", quoted(name));
        let help = "restore it or pick another in Godot; `res://` is the folder that holds `project.godot`";
        self.report(self.finding(RuleId::UnknownReference, held.span(), message, help).barring_edits());
        Gift::Unknown
    }
}
