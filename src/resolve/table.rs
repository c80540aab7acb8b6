use super::item::unless_empty;
use super::pick::Weighted;
use super::resolver::Resolver;
use crate::diagnostic::{Cursor, Part, RuleId};
use crate::expand::{self, Form};
use crate::model::Kind;
use crate::model::authored::{self, Count, Gives, Node, Written};
use crate::model::catalog::{Band, Entry, Odds, Pick, Reward, Table, Target};
use crate::runtime::limits::CERTAIN;

/// An inverted band collapses to its minimum.
fn band(min: Option<Count>, max: Option<Count>, default: u32) -> Band {
    let [min, max] = [min, max].map(|end| end.map_or(default, |count| count.0));
    Band { min, max: max.max(min) }
}

fn flat(chance: u64, reward: Reward) -> Entry {
    Entry { odds: Odds::Flat(chance), bonus: true, reward, featured: None, otherwise: None, meta: None }
}

impl Resolver<'_> {
    pub(super) fn table(&mut self, written: &Written<authored::Table>) -> Table {
        let table = &*written.body;
        let at = written.at();
        self.failed |= table.is_mixed();
        if table.chance_pct.is_some() && !table.is_legacy() {
            let message = "only a weighted table has a chance of its own";
            let help = "put `chance_pct` on each entry, or on an entry that rolls this table";
            self.fail(RuleId::Schema, at.value_of("chance_pct").part(Part::Key), message, help);
        }
        let resolve_entry = |entry: expand::Entry<'_>| {
            entry.origin.visit(|at| match entry.form {
                Form::Written(written) => self.entry(written, at),
                Form::Wheel(weighted) => self.wheel(weighted, at),
            })
        };
        Table {
            name: unless_empty(table.name.as_ref()),
            entries: expand::entries(written).into_iter().map(resolve_entry).collect(),
            gold: band(table.gold_min, table.gold_max, 0),
            xp_base: table.xp_base.unwrap_or_default().0,
            meta: table.common.notes.meta.clone(),
        }
    }

    fn wheel(&mut self, table: &authored::Table, at: &Cursor<'_>) -> Entry {
        let options = table.entries.iter().map(|entry| Weighted {
            weight: entry.weight,
            gives: Node::Entry(entry).gives(),
            nothing: false,
            notes: &entry.notes,
        });
        let pick = self.pick(&options.collect::<Vec<_>>(), false, &at.key("entries"));
        let chance = table.chance_pct.as_ref().map(|chance| self.chance(chance, &at.key("chance_pct")));
        flat(
            chance.unwrap_or(CERTAIN.into()),
            Reward { target: Target::Pick(Box::new(pick)), count: band(table.rolls, table.rolls, 1) },
        )
    }

    fn entry(&mut self, entry: &authored::Entry, at: &Cursor<'_>) -> Entry {
        let both = [("pity", entry.pity.is_some()), ("chance_pct", entry.chance_pct.is_some())];
        self.at_most_one(at, &both, "the pity rule's `base_pct` is the chance; delete one of the two");
        let chance = entry.chance_pct.as_ref().map(|chance| self.chance(chance, &at.key("chance_pct")));
        let odds = match &entry.pity {
            Some(rule) => Odds::Pity(self.reference(Kind::Pity, rule, &at.key("pity"))),
            None => Odds::Flat(chance.unwrap_or(CERTAIN.into())),
        };
        self.check_modifiers(entry, at);
        let featured = entry
            .featured
            .as_ref()
            .map(|choices| self.choices(choices, entry.prefer_unowned, &at.key("featured")));
        let reward = self.reward(Node::Entry(entry).gives(), false, entry.prefer_unowned, at);
        let otherwise = entry.otherwise.as_ref().map(|otherwise| {
            if otherwise.weight.is_some() {
                let place = at.key("else").value_of("weight").part(Part::Key);
                self.fail(RuleId::Schema, place, "an `else` entry has no weight", "give it a `chance_pct`");
            }
            Box::new(self.entry(otherwise, &at.key("else")))
        });
        let meta = entry.notes.meta.clone();
        if entry.is_null() {
            return Entry { otherwise, meta, ..flat(0, Reward::NOTHING) };
        }
        Entry { odds, bonus: entry.bonus.unwrap_or(true), reward, featured, otherwise, meta }
    }

    /// Keys that would silently do nothing without their partner.
    fn check_modifiers(&mut self, entry: &authored::Entry, at: &Cursor<'_>) {
        let key = |key| at.value_of(key).part(Part::Key);
        let never_featured = || {
            entry
                .pity
                .as_ref()
                .is_none_or(|id| self.declared.pity.get(id).is_some_and(|rule| rule.featured.is_none()))
        };
        if entry.featured.is_some() && never_featured() {
            let help = "give this entry a `pity` rule that has `featured: { chance_pct: 50 }`";
            self.fail(
                RuleId::Schema,
                key("featured"),
                "nothing says how often a win is featured, so these would never drop",
                help,
            );
        }
        if entry.prefer_unowned && entry.one_of.is_none() && entry.featured.is_none() {
            let help = "list the items under `one_of`, or delete `prefer_unowned`";
            self.fail(
                RuleId::Schema,
                key("prefer_unowned"),
                "there are no options here to prefer among",
                help,
            );
        }
    }

    fn choices(&mut self, choices: &[authored::Choice], prefer_unowned: bool, at: &Cursor<'_>) -> Box<Pick> {
        let options = choices.iter().map(|choice| Weighted {
            weight: choice.weight,
            gives: Node::Choice(choice, choices).gives(),
            nothing: choice.nothing,
            notes: &choice.notes,
        });
        Box::new(self.pick(&options.collect::<Vec<_>>(), prefer_unowned, at))
    }

    pub(super) fn reward(
        &mut self,
        gives: Gives<'_>,
        nothing: bool,
        prefer_unowned: bool,
        at: &Cursor<'_>,
    ) -> Reward {
        let Gives { item, table, one_of, name, count_min, count_max } = gives;
        let keys = [
            ("item", item.is_some()),
            ("table", table.is_some()),
            ("one_of", one_of.is_some()),
            ("nothing", nothing),
        ];
        self.at_most_one(at, &keys, "each entry or option gives one thing; make two of this one");
        if name.is_some() && one_of.is_none() {
            let help = "an item's name goes on its definition under `items`; for a remark, use `note`";
            self.fail(
                RuleId::Schema,
                at.value_of("name").part(Part::Key),
                "only a `one_of` has a name here",
                help,
            );
        }
        let target = match (item, table, one_of) {
            (Some(item), ..) => Target::Item(self.reference(Kind::Item, item, &at.key("item"))),
            (_, Some(table), _) => Target::Table(self.reference(Kind::Table, table, &at.key("table"))),
            (_, _, Some(choices)) => {
                let pick = self.choices(choices, prefer_unowned, &at.key("one_of"));
                Target::Pick(Box::new(Pick { name: unless_empty(name), ..*pick }))
            }
            _ => return Reward::NOTHING,
        };
        Reward { target, count: band(count_min, count_max, 1) }
    }
}
