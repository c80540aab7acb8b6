//! Loaded content back to a catalog, so that a `.lootb` has the same figures as its sources.

use zerocopy::little_endian::{I64, U32};

use crate::model::Id;
use crate::model::authored::Period;
use crate::model::catalog::*;
use crate::model::dice::{Dice, Term};
use crate::runtime::bonus::Bonus;
use crate::runtime::content::Content;
use crate::runtime::pity::Ramp;
use crate::runtime::profile;
use crate::runtime::rows::{
    self, DiceRow, EntryRow, ItemRow, NameRow, PickRow, PityRow, ScenarioRow, Slice, TermRow, Text, has,
    optional,
};

pub fn decompile(content: &Content<'_>) -> Catalog {
    let (from, rows) = (Rows(content), &content.rows);
    let mut catalog = Catalog {
        items: from.by_id(rows.items, |row| (row.id, from.item(row))),
        tables: from.by_id(rows.tables, |row| (row.id, from.table(row))),
        profiles: from.by_id(rows.profiles, |row| (row.id, from.profile(row))),
        pity: from.by_id(rows.pity, |row| (row.id, from.pity(row))),
        curves: from.by_id(rows.curves, |row| {
            (row.id, Curve { first_level: row.first_level.get(), values: from.costs(row.values), meta: None })
        }),
        tracks: from.by_id(rows.tracks, |row| (row.id, from.track(row))),
        scenarios: from.by_id(rows.scenarios, |row| (row.id, from.scenario(row))),
        offers: from.by_id(rows.offers, |row| (row.id, from.offer(row))),
        checks: from.by_id(rows.checks, |row| (row.id, from.check(row))),
        damage: from.by_id(rows.damage, |row| (row.id, from.damage(row))),
        ..Catalog::default()
    };
    for (index, table) in catalog.tables.values_mut().enumerate() {
        table.name = from.name(NameRow::TABLE, index);
    }
    for (index, rule) in catalog.pity.values_mut().enumerate() {
        rule.name = from.name(NameRow::PITY, index);
    }
    catalog
}

/// The loader has checked every index, so these follow them freely.
struct Rows<'c>(&'c Content<'c>);

impl Rows<'_> {
    fn by_id<R, T>(&self, rows: &[R], read: impl Fn(&R) -> (Text, T)) -> ById<T> {
        rows.iter().map(read).map(|(id, definition)| (self.id(id), definition)).collect()
    }

    fn id(&self, text: Text) -> Id {
        Id::verbatim(self.0.text(text))
    }

    fn optional_id(&self, text: Text) -> Option<Id> {
        self.0.optional_text(text).map(Id::verbatim)
    }

    fn name(&self, kind: u32, index: usize) -> Option<Box<str>> {
        let names = self.0.rows.names;
        let position = names
            .binary_search_by_key(&(kind, index as u32), |row| (row.kind.get(), row.index.get()))
            .ok()?;
        self.0.optional_text(names[position].name).map(Box::from)
    }

    fn item_id(&self, index: U32) -> Id {
        Id::verbatim(self.0.item_id(index.get()))
    }

    fn table_id(&self, index: U32) -> Id {
        self.id(self.0.rows.tables[index.get() as usize].id)
    }

    /// A curve is named only to trace changes, so one that is missing is passed over.
    fn curve_id(&self, text: Text) -> Option<Id> {
        self.optional_id(text)
            .filter(|id| self.0.rows.curves.binary_search_by(|row| self.0.text(row.id).cmp(id)).is_ok())
    }

    fn item(&self, row: &ItemRow) -> Item {
        let item = crate::runtime::item::Item { content: self.0, row };
        Item {
            declared: has(row.flags, ItemRow::DECLARED),
            name: item.name().map(Box::from),
            rarity: item.rarity().map(Box::from),
            tags: item.tags().map(Box::from).collect(),
            value: item.value(),
            meta: None,
        }
    }

    fn table(&self, row: &rows::TableRow) -> Table {
        let chains =
            self.0.rows.entries[row.entries.range()].chunk_by(|_, next| has(next.flags, EntryRow::ELSE));
        let chain = |links: &[EntryRow]| {
            links.iter().rev().fold(None, |otherwise, link| Some(self.entry(link, otherwise)))
        };
        let gold = Band { min: row.gold_min.get(), max: row.gold_max.get() };
        Table {
            name: None,
            gold,
            xp_base: row.xp_base.get(),
            entries: chains.filter_map(chain).collect(),
            ..Table::default()
        }
    }

    fn entry(&self, row: &EntryRow, otherwise: Option<Entry>) -> Entry {
        Entry {
            odds: optional(row.pity).map_or(Odds::Flat(row.chance()), |rule| {
                Odds::Pity(self.id(self.0.rows.pity[rule as usize].id))
            }),
            bonus: !has(row.flags, EntryRow::IGNORES_BONUS),
            reward: self.reward(&row.reward),
            featured: optional(row.featured).map(|pick| self.pick(pick)),
            otherwise: otherwise.map(Box::new),
            ..Entry::new(Odds::Flat(0), Reward::NOTHING)
        }
    }

    fn reward(&self, row: &rows::Reward) -> Reward {
        let target = match row.kind.get() {
            rows::Reward::ITEM => Target::Item(self.item_id(row.target)),
            rows::Reward::TABLE => Target::Table(self.table_id(row.target)),
            rows::Reward::PICK => Target::Pick(self.pick(row.target.get())),
            _ => Target::Nothing,
        };
        Reward::new(target, Band { min: row.count_min.get(), max: row.count_max.get() })
    }

    fn pick(&self, index: u32) -> Box<Pick> {
        let (row, mut before) = (&self.0.rows.picks[index as usize], 0);
        let options = self.0.rows.options[row.options.range()].iter().map(|option| {
            let total = option.running_total.get();
            Choice::new(total - std::mem::replace(&mut before, total), self.reward(&option.reward))
        });
        Box::new(Pick {
            name: self.name(NameRow::PICK, index as usize),
            unique: false,
            prefer_unowned: has(row.flags, PickRow::PREFER_UNOWNED),
            options: options.collect(),
        })
    }

    fn profile(&self, row: &rows::ProfileRow) -> Profile {
        let revision = self.0.optional_text(row.revision).map(Box::from);
        Profile {
            rules: profile::Profile::from_row(row),
            chance_cap: row.chance_cap.get(),
            revision,
            meta: None,
        }
    }

    fn pity(&self, row: &PityRow) -> Pity {
        let period = match row.cap_period.get() {
            PityRow::PER_DAY => Some(Period::Day),
            PityRow::PER_SESSION => Some(Period::Session),
            _ => None,
        };
        Pity {
            name: None,
            ramp: Ramp::from_row(row),
            reset_by: Vec::new(),
            advanced_by: Vec::new(),
            advertised: optional(row.advertised),
            cap: period.map(|per| Cap { max: row.cap_max.get(), per, instead: self.reward(&row.instead) }),
            tokens_to_choose: Some(row.tokens_to_choose.get()).filter(|&price| price > 0),
            featured: optional(row.featured_chance)
                .map(|chance| Featured { chance, guarantee_after: optional(row.guarantee_after) }),
            meta: None,
        }
    }

    fn costs(&self, costs: Slice) -> Vec<u64> {
        self.0.rows.costs[costs.range()].iter().map(|cost| cost.get()).collect()
    }

    fn track(&self, row: &rows::TrackRow) -> Track {
        Track {
            key: self.optional_id(row.key),
            currency: self.item_id(row.currency),
            curve: self.curve_id(row.curve),
            costs: self.costs(row.costs),
            also: Vec::new(),
            requires: Vec::new(),
            effects: self.0.rows.effects[row.effects.range()].iter().map(|effect| effect.get()).collect(),
            meta: None,
        }
    }

    fn scenario(&self, row: &ScenarioRow) -> Scenario {
        let sources = self.0.rows.sources[row.sources.range()].iter().map(|source| {
            let payment = match source.kind.get() {
                rows::Reward::TABLE => Payment::Table { table: self.table_id(source.target) },
                _ => Payment::Item {
                    item: self.item_id(source.target),
                    amount: source.amount.get(),
                    curve: self.curve_id(source.curve),
                },
            };
            ScenarioSource { payment, given: Given::default(), times: source.times.get(), meta: None }
        });
        let drop_bonus =
            (row.drop_bonus != ScenarioRow::NO_BONUS).then(|| Bonus::from_hundredths(row.drop_bonus.get()));
        Scenario {
            minutes: row.minutes.get(),
            drop_bonus,
            given: Given::default(),
            runs_per_day: None,
            sources: sources.collect(),
            meta: None,
        }
    }

    fn offer(&self, row: &rows::OfferRow) -> Offer {
        let [pool, fallback] =
            [row.pool, row.fallback].map(|list| self.0.item_list(list).map(Id::verbatim).collect());
        let [ban_tokens, reroll_tokens] =
            [row.bans, row.rerolls].map(|tokens| match optional(tokens.track) {
                Some(track) => Tokens::Track(self.id(self.0.rows.tracks[track as usize].id)),
                None => Tokens::Fixed(tokens.count.get()),
            });
        Offer { choices: row.choices.get(), pool, fallback, ban_tokens, reroll_tokens, meta: None }
    }

    fn dice(&self, row: &DiceRow) -> Dice {
        let terms = self.0.rows.terms[row.terms.range()].iter().map(|term| Term {
            count: term.count.get(),
            sides: term.sides.get(),
            fudge: has(term.flags, TermRow::FUDGE),
            keep: term.keep.get(),
            keep_lowest: has(term.flags, TermRow::KEEP_LOWEST),
            subtract: has(term.flags, TermRow::SUBTRACT),
        });
        Dice { terms: terms.collect(), constant: row.constant.get() }
    }

    fn check(&self, row: &rows::CheckRow) -> Check {
        let rung = |dice: &DiceRow| Rung { name: self.optional_id(dice.name), dice: self.dice(dice) };
        let [rolls, againsts] =
            [row.rolls, row.againsts].map(|side| self.0.rows.dice[side.range()].iter().map(rung).collect());
        let bound = |bound: I64, open: i64| {
            Some(bound.get()).filter(|&bound| bound != open).map(Outcome::within_reach)
        };
        let outcomes = self.0.rows.outcomes[row.outcomes.range()].iter().map(|outcome| Outcome {
            name: self.id(outcome.name),
            margin_min: bound(outcome.margin_min, i64::MIN),
            margin_max: bound(outcome.margin_max, i64::MAX),
            roll_min: bound(outcome.roll_min, i64::MIN),
            roll_max: bound(outcome.roll_max, i64::MAX),
            meta: None,
        });
        Check { rolls, againsts, outcomes: outcomes.collect(), meta: None }
    }

    fn damage(&self, row: &rows::DamageRow) -> Damage {
        let attacks = self.0.rows.dice[row.attacks.range()].iter().map(|dice| Attack {
            id: self.id(dice.name),
            damage: self.dice(dice),
            meta: None,
        });
        let [stamina, hit_points, threshold] = [row.stamina, row.hit_points, row.threshold].map(U32::get);
        Damage { stamina, hit_points, threshold, attacks: attacks.collect(), meta: None }
    }
}

/// As a game would load it, so that both sides of a diff have gone the same way whatever they were read from.
pub fn shipped(catalog: &Catalog) -> Catalog {
    Content::load(&super::binary::compile(catalog))
        .map_or_else(|_| catalog.clone(), |content| decompile(&content))
}
