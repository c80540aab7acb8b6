//! The value of each of lootc's fields. Godot does not save a value that equals its default, so an
//! omitted one is what the script gives it, or else a finding.

use super::amendment::Amendment;
use super::placed::{Placed, PlacedMember};
use super::reading::Reading;
use super::record::{AT_POSITION, Held, Record, Shape, split_axis};
use super::roles::Role;
use super::script::{Language, Variable};
use super::side_effects;
use super::syntax::Variant;
use crate::diagnostic::RuleId;
use crate::diagnostic::words::quoted;
use crate::tree::Value;

/// A record in a role.
#[derive(Clone, Copy)]
pub struct Subject<'s> {
    pub record: &'s Record,
    pub role: Role,
    /// Fields that it must have even if its script cannot be read, such as those that others of its
    /// list write.
    pub expected: &'s [&'static str],
}

impl<'s> Subject<'s> {
    pub fn new(record: &'s Record, role: Role) -> Self {
        Self { record, role, expected: &[] }
    }
}

pub enum Field {
    Found(Held),
    /// The class has no such property, so the game has none to use.
    Absent,
    /// This has been reported.
    Unknown,
}

impl Field {
    pub fn found(self) -> Option<Held> {
        if let Self::Found(held) = self { Some(held) } else { None }
    }
}

/// A member that the file does not write.
pub fn constant(record: &Record, field: &'static str, value: Value) -> PlacedMember {
    Placed::scalar(value, record.header.clone()).under(field, None)
}

/// Why an omitted value cannot be told.
struct Doubt {
    reason: String,
    likely: Option<Value>,
}

impl Reading<'_> {
    /// Godot keeps `metadata/…` on any resource, so that is where fields its class lacks can go.
    pub fn written(&self, subject: Subject<'_>, field: &'static str) -> Vec<Held> {
        let names: Vec<_> = subject.role.properties(self.mapping, field).map(split_axis).collect();
        let chosen = names.iter().find(|(name, _)| subject.record.written(name).is_some());
        let holding = subject.record.properties.iter().filter_map(|(name, held)| match chosen {
            Some((chosen, axis)) if chosen == name => held.part(*axis).or_else(|| Some(held.clone())),
            _ => (name.strip_prefix("metadata/") == Some(field)).then(|| held.clone()),
        });
        holding.collect()
    }

    pub fn field(&mut self, subject: Subject<'_>, field: &'static str) -> Field {
        match self.written(subject, field).pop() {
            Some(held) => Field::Found(held),
            None => self.omitted(subject, field),
        }
    }

    /// The field as members of a definition: more than one if the file repeats it.
    pub fn members(&mut self, subject: Subject<'_>, field: &'static str) -> Vec<PlacedMember> {
        if self.needs_number(field) {
            self.check_fits(subject, field);
        }
        let mut values = self.written(subject, field);
        values.retain(|held| is_usable(subject.role, field, held));
        if values.is_empty() && field != "id" {
            let default = self.omitted(subject, field).found();
            values.extend(default.filter(|held| is_usable(subject.role, field, held)));
        }
        values.iter().map(|held| self.member(field, held)).collect()
    }

    /// Of an item or a profile, all of whose fields are plain.
    pub fn plain_members(&mut self, record: &Record, role: Role) -> Vec<PlacedMember> {
        let subject = Subject::new(record, role);
        role.plain_fields().iter().flat_map(|field| self.members(subject, field)).collect()
    }

    pub fn member(&self, field: &'static str, held: &Held) -> PlacedMember {
        let value = match (field, held.variant()) {
            ("chance_pct", Variant::Scalar(Value::Int(_) | Value::Float(_)))
                if self.mapping.chances.is_some() =>
            {
                Value::number(self.mapping.scale().to_pct(held.variant().as_number().unwrap_or_default()))
            }
            // A label is text even where it looks like a number, and `1.10` is not `1.1`.
            ("revision", Variant::Scalar(Value::Float(_))) if held.name_span.is_some() => {
                Value::text(&held.origin.file.text[held.node.span.clone()])
            }
            (_, variant) => variant.to_value(),
        };
        held.as_member(field, value)
    }

    fn omitted(&mut self, subject: Subject<'_>, field: &'static str) -> Field {
        let Subject { record, role, .. } = subject;
        if let Some(value) = role.mapping(self.mapping).defaults.get(field) {
            let is_empty_list = *value == Value::List(Vec::new());
            let variant =
                if is_empty_list { Variant::List([].into()) } else { Variant::Scalar(value.clone()) };
            return Field::Found(record.unwritten(variant));
        }
        let is_mapped = self.is_mapped(role, field);
        // With no `@export` every entry has the script's own number, but a table's may be a count kept as it runs.
        let is_entrys_number = role == Role::Entry && self.needs_number(field);
        let is_declared = |name: &&str| {
            let property = split_axis(name).0;
            let is_set_once =
                || record.class.as_ref().is_some_and(|class| side_effects::is_set_once(class, property));
            let is_used =
                |variable: &Variable| variable.exported || is_mapped || (is_entrys_number && is_set_once());
            record.variable(property).is_some_and(is_used)
        };
        let mut names = role.properties(self.mapping, field);
        let (property, doubt) = if let Some(name) = role.properties(self.mapping, field).find(is_declared) {
            match self.declared(record, field, name) {
                Ok(held) => return Field::Found(held),
                Err(doubt) => (name, doubt),
            }
        } else if let Some(name) = names.next()
            && (is_mapped || subject.expected.contains(&field))
            && let Some(doubt) = unseen(subject, name)
        {
            (name, doubt)
        } else {
            return Field::Absent;
        };
        self.report_doubt(subject, field, property, doubt)
    }

    fn declared(&self, record: &Record, field: &str, name: &str) -> Result<Held, Doubt> {
        let (property, axis) = split_axis(name);
        let value = self.loader.value(record, property).and_then(|held| held.part(axis));
        let script = record.class.as_ref().and_then(|class| class.variable(property));
        let is_csharp = script.is_some_and(|(script, _)| script.language == Language::CSharp);
        let doubt = |reason: &str, likely| Err(Doubt { reason: reason.to_owned(), likely });
        match value {
            None if !is_csharp => doubt("its script works the value out as it runs", None),
            None => doubt("its script is in C#", None),
            Some(held) if self.needs_number(field) && held.variant().is_unset() => {
                doubt("its script gives it no number", None)
            }
            Some(held) if !is_csharp || self.is_usual(field, &held) => Ok(held),
            Some(held) if held.variant().is_reference() => doubt("its script is in C#", None),
            Some(held) => doubt("its script is in C#", Some(held.variant().to_value())),
        }
    }

    fn needs_number(&self, field: &str) -> bool {
        self.usual(field).is_some_and(|usual| usual.as_number().is_some())
    }

    /// Godot drops the fraction as it loads, which happens when a script's type changes after a file was saved.
    fn check_fits(&mut self, subject: Subject<'_>, field: &'static str) {
        let record = subject.record;
        for name in self.holders(subject.role, field) {
            let Some(held) = record.written(name) else { continue };
            let Some(number) = held.variant().as_number().filter(|number| number.fract() != 0.0) else {
                continue;
            };
            if record.variable(name).is_some_and(Variable::is_whole) {
                let message = format!(
                    "{} is an `int` in its script, so Godot loads this as {}",
                    quoted(name),
                    number.trunc()
                );
                let help = "make it a `float` there, or write a whole number";
                self.report(self.finding(RuleId::NotUnderstood, held.span(), message, help).barring_edits());
            }
        }
    }

    fn is_usual(&self, field: &str, held: &Held) -> bool {
        let value = held.variant().to_value();
        held.variant().is_unset() || self.usual(field).is_none_or(|usual| usual.means_the_same(&value))
    }

    /// What lootc takes when there is no such property. `None` for a field that does not bear on the odds.
    pub fn usual(&self, field: &str) -> Option<Value> {
        Some(match field {
            "chance_pct" => Value::number(self.mapping.scale().of_pct(100.0)),
            "weight" | "rolls" | "rolls_max" | "count_min" | "count_max" => Value::Int(1),
            "xp_band_min_pct" | "xp_band_max_pct" => Value::Int(1),
            "gold_min" | "gold_max" | "xp_base" | "nothing_weight" => Value::Int(0),
            "drop_bonus_cap_pct" => Value::Int(100),
            "chance_cap_pct" => Value::Int(1000),
            "bonus" => Value::Bool(true),
            "item" | "table" => Value::text(""),
            "entries" | "always" => Value::List(Vec::new()),
            _ => return None,
        })
    }

    fn report_doubt(
        &mut self,
        subject: Subject<'_>,
        field: &'static str,
        property: &str,
        doubt: Doubt,
    ) -> Field {
        let Some(usual) = self.usual(field) else { return Field::Absent };
        let role = subject.role;
        let message = format!(
            "this {} leaves out {}, and lootc cannot tell what the game uses: {}",
            role.name(),
            quoted(property),
            doubt.reason
        );
        let help = match doubt.likely {
            Some(_) => {
                format!("give `{field}` under `defaults`; the value below is the script's initial one")
            }
            None => {
                format!(
                    "give `{field}` under `defaults`; the value below is only a stand-in, so put the game's own in its place"
                )
            }
        };
        let finding = self.finding(RuleId::NotUnderstood, subject.record.header.clone(), message, &help);
        let amendment = match doubt.likely {
            Some(value) => Amendment::Default { role, field, value },
            None => Amendment::StandIn { role, field, value: usual },
        };
        self.doubt(finding, vec![amendment]);
        Field::Unknown
    }
}

/// `None` when lootc can see all the properties that the record has.
fn unseen(subject: Subject<'_>, property: &str) -> Option<Doubt> {
    let Subject { record, role, .. } = subject;
    let missing = record.class.as_ref().and_then(|class| class.missing.as_ref());
    let reason = match missing {
        _ if property.contains(AT_POSITION) => "that array is shorter than the list of entries".to_owned(),
        _ if matches!(record.shape, Shape::Dictionary) => "a dictionary has no defaults".to_owned(),
        Some(script) if is_inner_class(script) => format!("{} is an inner class", quoted(script)),
        Some(script) if !record.class.as_ref()?.is(role.fpx_class()) => {
            format!("the script {} is missing, empty or in a merge conflict", quoted(script))
        }
        _ => return None,
    };
    Some(Doubt { reason, likely: None })
}

/// As in `Outer.Inner`, and not `res://entry.gd`.
fn is_inner_class(script: &str) -> bool {
    script.rsplit_once('.').is_some_and(|(_, last)| last.starts_with(char::is_uppercase))
}

/// A game's own `name`, `rarity` or `note` may be anything, and is then not lootc's field of that name.
fn is_usable(role: Role, field: &str, held: &Held) -> bool {
    let value = held.variant().to_value();
    let is_label = |value: &Value| value.as_text().is_some() || value.as_number().is_some();
    let is_default = held.name_span.is_none();
    match field {
        _ if value == Value::text("") => false,
        "id" => value != Value::Null,
        _ if role != Role::Item && !is_default => true,
        "tags" | "allow" => {
            matches!(&value, Value::List(labels) if labels.iter().all(is_label) && !labels.is_empty())
        }
        "value" => value.as_number().is_some_and(|worth| worth >= 0.0 || !is_default),
        "bonus" => matches!(value, Value::Bool(_)),
        "name" | "rarity" | "note" | "revision" => is_label(&value),
        _ => true,
    }
}
