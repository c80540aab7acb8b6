//! What a mapping may have missed in a table: properties that it does not read, and properties that
//! it names and nothing has.

use std::slice::from_ref;

use indexmap::IndexSet;

use super::amendment::Amendment;
use super::entry::Rolled;
use super::guess::{self, Guess};
use super::reading::Reading;
use super::record::{AT_POSITION, Held, KEY, Record, Shape, VALUE, split_axis};
use super::roles::Role;
use super::side_effects::{self, Names};
use super::vocabulary::Name;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{RuleId, closest};
use crate::tree::Value;

/// The fields that only a weighted table has.
const WHEEL_FIELDS: [&str; 4] = ["rolls", "rolls_max", "chance_pct", "nothing_weight"];

impl Reading<'_> {
    pub fn audit(&mut self, table: &Record, entries: &[Record], always: &[Record], rolled: Rolled) {
        let table = from_ref(table);
        // A mapping names the chance before a migration, and still names the weight after it.
        if rolled == Rolled::ByWeight {
            self.check_mapped(table, Role::Table, &[]);
            self.check_mapped(entries, Role::Entry, rolled.unused_fields());
        } else {
            self.check_mapped(table, Role::Table, &WHEEL_FIELDS);
            let has_chances = self.any_has(entries, Role::Entry, "chance_pct");
            self.check_mapped(entries, Role::Entry, if has_chances { rolled.unused_fields() } else { &[] });
        }

        let entry_guesses = self.guess_entry(entries);
        let mut always_guesses = self.guess_entry(always);
        always_guesses.retain(|guess| !Rolled::Always.unused_fields().contains(&guess.field));
        self.check_unread(always, Role::Entry, &always_guesses);
        self.check_unread(entries, Role::Entry, &entry_guesses);

        let unread = self.unread_in_any(table, Role::Table);
        let mut guesses = guess::table_fields(self.loader, &table[0], &unread);
        guesses.retain(|guess| rolled == Rolled::ByWeight || !WHEEL_FIELDS.contains(&guess.field));
        guesses.retain(|guess| self.is_open(table, Role::Table, guess.field));
        self.check_unread(table, Role::Table, &guesses);
    }

    fn guess_entry(&self, entries: &[Record]) -> Vec<Guess> {
        let mut guesses =
            guess::entry_fields(self.loader, entries, &self.unread_in_any(entries, Role::Entry));
        guesses.retain(|guess| self.is_open(entries, Role::Entry, guess.field));
        // An entry is rolled by chance or by weight, never both.
        if self.any_writes(entries, Role::Entry, "weight") {
            guesses.retain(|guess| guess.field != "chance_pct");
        }
        let guesses_chance = guesses.iter().any(|guess| guess.field == "chance_pct");
        if guesses_chance || self.any_has(entries, Role::Entry, "chance_pct") {
            guesses.retain(|guess| guess.field != "weight");
        }
        guesses
    }

    /// Whether no property holds the field yet, and the mapping does not say to leave it unread.
    fn is_open(&self, records: &[Record], role: Role, field: &'static str) -> bool {
        let is_switched_off = role.mapping(self.mapping).mapped(field).iter().any(String::is_empty);
        !is_switched_off && !self.any_has(records, role, field)
    }

    /// The record's properties that no field reads and `ignore` does not list.
    pub fn unread<'p>(&self, record: &'p Record, role: Role) -> Vec<&'p str> {
        let mut names = record.property_names();
        names.retain(|name| !self.is_accounted_for(role, name));
        names
    }

    fn unread_in_any<'p>(&self, records: &'p [Record], role: Role) -> Vec<&'p str> {
        let names: IndexSet<_> = records.iter().flat_map(|record| self.unread(record, role)).collect();
        names.into_iter().collect()
    }

    fn is_accounted_for(&self, role: Role, name: &str) -> bool {
        let mapping = role.mapping(self.mapping);
        let reads = |role: Role, name: &str| {
            role.fields().any(|field| self.holders(role, field).any(|held| held == name))
        };
        let is_switched_off = mapping.mapped(name).iter().any(String::is_empty);
        let is_metadata =
            name.strip_prefix("metadata/").is_some_and(|name| role.fields().any(|field| field == name));
        let through_the_other_role = match role {
            Role::Table => reads(Role::Entry, &format!("{name}{AT_POSITION}")),
            _ => {
                name.strip_suffix(AT_POSITION).is_some_and(|array| self.is_accounted_for(Role::Table, array))
            }
        };
        reads(role, name)
            || mapping.ignore.iter().any(|ignored| ignored == name)
            || is_switched_off
            || is_metadata
            || through_the_other_role
    }

    fn check_unread(&mut self, records: &[Record], role: Role, guesses: &[Guess]) {
        let as_amendment =
            |guess: &Guess| Amendment::Map { role, field: guess.field, property: guess.property.clone() };
        self.hints.extend(guesses.iter().map(as_amendment));
        for record in records {
            for name in self.unread(record, role) {
                let guess = guesses.iter().find(|guess| split_axis(&guess.property).0 == name);
                if !self.could_matter(record, role, name, guess) || self.is_in_a_cure(name) {
                    continue;
                }
                let written =
                    record.written(name).and_then(|held| Some(held.origin.here(held.name_span.as_ref()?)));
                let message = format!(
                    "the {}'s {} could bear on what drops, but lootc does not read it",
                    role.name(),
                    quoted(name)
                );
                let help = match guess {
                    Some(guess) => {
                        format!("it looks like `{}`; if it is not, list it under `ignore`", guess.field)
                    }
                    None => "map it to a field, or ignore it if the figures are right without it".to_owned(),
                };
                let finding = self.finding(
                    RuleId::UnreadOdds,
                    written.unwrap_or(record.header.clone()),
                    message,
                    &help,
                );
                let ignore = Amendment::Ignore { role, property: name.to_owned() };
                self.doubt(finding, vec![guess.map_or(ignore, as_amendment)]);
            }
        }
    }

    /// Whether an earlier finding already asks for the property to be mapped.
    fn is_in_a_cure(&self, name: &str) -> bool {
        let mut amendments = self.problems.iter().flat_map(|problem| &problem.amendments);
        amendments.any(|amendment| matches!(amendment, Amendment::Map { property, .. } if property == name))
    }

    fn could_matter(&self, record: &Record, role: Role, name: &str, guess: Option<&Guess>) -> bool {
        let value = self.loader.value(record, name);
        // The table answers for its arrays, and an entry with no item has its own finding.
        if name.ends_with(AT_POSITION) || guess.is_some_and(|guess| guess.field == "item") {
            return false;
        }
        if [KEY, VALUE].contains(&name) {
            return guess.is_some();
        }
        if self.sets_a_field(record, role, name) {
            return true;
        }
        let words = Name::new(name);
        let is_idle = value.as_ref().is_some_and(is_off_or_empty);
        match guess.and_then(|guess| self.usual(guess.field)) {
            _ if words.is_like_odds() => !is_idle,
            Some(usual) => {
                !is_idle && value.is_none_or(|held| !held.variant().to_value().means_the_same(&usual))
            }
            None if role == Role::Table => {
                let is_count =
                    words.has_any(&["count", "min", "max"]) && words.has_only(&["count", "min", "max"]);
                (is_count && !is_idle)
                    || value.is_some_and(|held| guess::holds_loot(self.loader, record, name, &held))
            }
            None => false,
        }
    }

    /// Whether loading the property runs a setter that may change what lootc reads for the odds.
    fn sets_a_field(&self, record: &Record, role: Role, name: &str) -> bool {
        let position = |wanted: &str| record.properties.iter().position(|(written, _)| written == wanted);
        let (Some(class), Some(loaded_at)) = (&record.class, position(name)) else { return false };
        let mut changed = side_effects::changed_by_setting(class, Names::from([name]));
        changed.retain(|other| position(other).is_none_or(|other_at| other_at < loaded_at));
        let of_odds = role.fields().filter(|field| self.usual(field).is_some());
        of_odds.flat_map(|field| self.holders(role, field)).any(|holder| changed.contains(holder))
    }

    /// Reports each property that the mapping names and no script has. Fields in `unused` are let be.
    pub fn check_mapped(&mut self, records: &[Record], role: Role, unused: &[&str]) {
        let Some(first) = records.first() else { return };
        for field in role.fields().filter(|field| !unused.contains(field)) {
            if !self.is_mapped(role, field) || self.any_has(records, role, field) {
                continue;
            }
            let unread = self.unread_in_any(records, role);
            for mapped in role.properties(self.mapping, field) {
                let property = split_axis(mapped).0;
                let near = closest(property, unread.iter().copied());
                let may_be_hidden = records.iter().any(has_unseen_properties) && near.is_none();
                if may_be_hidden || self.is_declared_anywhere(property) {
                    continue;
                }
                let message = format!(
                    "lootc.toml maps the {}'s `{field}` to {}, which is not a property here",
                    role.name(),
                    quoted(mapped)
                );
                let mut amendments = vec![Amendment::Unmap { role, field, property: mapped.to_owned() }];
                let mut help = "name a property that it has".to_owned();
                if let Some(near) = near {
                    help = format!("did you mean {}?", quoted(near));
                    amendments.push(Amendment::Map {
                        role,
                        field,
                        property: mapped.replacen(property, near, 1),
                    });
                }
                self.doubt(
                    self.finding(RuleId::UnknownMapping, first.header.clone(), message, &help),
                    amendments,
                );
            }
        }
    }

    /// One mapping serves all of a project's classes, and not each of them has every property.
    fn is_declared_anywhere(&self, property: &str) -> bool {
        let name = property.trim_end_matches(AT_POSITION);
        [KEY, VALUE].contains(&name) || self.loader.project.declares(name)
    }
}

fn is_off_or_empty(held: &Held) -> bool {
    let is_unwritten_switch = held.name_span.is_none() && held.variant().to_value() == Value::Bool(false);
    is_unwritten_switch || held.variant().is_unset() || held.variant().is_empty_collection()
}

fn has_unseen_properties(record: &Record) -> bool {
    matches!(record.shape, Shape::Dictionary)
        || record.class.as_ref().is_some_and(|class| class.missing.is_some())
}
