//! `content.lootb`. Rows follow the catalog's order, so the same content gives the same bytes.

use rustc_hash::FxHashMap;
use zerocopy::IntoBytes;
use zerocopy::little_endian::U32;

use crate::model::Id;
use crate::model::authored::Period;
use crate::model::catalog::{self, ById, Catalog, Entry, Odds, Payment, Pick, Rung, Target};
use crate::model::dice::Dice;
use crate::runtime::format::{FEATURES, MAGIC, SectionsBuffer, VERSION, checksum};
use crate::runtime::limits::CERTAIN;
use crate::runtime::rows::*;

pub fn compile(catalog: &Catalog) -> Vec<u8> {
    let mut writer = Writer {
        catalog,
        rows: SectionsBuffer::default(),
        pooled: FxHashMap::default(),
        needs_player: FxHashMap::default(),
    };
    writer.items();
    writer.tables();
    writer.profiles();
    writer.pity();
    writer.progression();
    writer.offers();
    writer.dice();
    writer.rows.names.sort_by_key(|row| (row.kind.get(), row.index.get()));
    assemble(&writer.rows)
}

fn word(number: usize) -> U32 {
    U32::new(number as u32)
}

fn flag(set: bool, flag: u32) -> u32 {
    if set { flag } else { 0 }
}

fn position<T>(definitions: &ById<T>, id: &Id) -> U32 {
    word(definitions.get_index_of(id).expect("the catalog holds no dangling reference"))
}

fn append<R>(section: &mut Vec<R>, rows: impl IntoIterator<Item = R>) -> Slice {
    let first = section.len();
    section.extend(rows);
    Slice { first: word(first), count: word(section.len() - first) }
}

fn features(rows: &SectionsBuffer) -> u32 {
    let rewards =
        rows.entries.iter().map(|row| &row.reward).chain(rows.options.iter().map(|row| &row.reward));
    let needed: [bool; FEATURES.len()] = [
        rewards.chain(rows.pity.iter().map(|row| &row.instead)).any(|reward| reward.kind == Reward::TABLE),
        !rows.picks.is_empty(),
        rows.entries.iter().any(|row| has(row.flags, EntryRow::ELSE)),
        !rows.pity.is_empty(),
        rows.picks.iter().any(|row| has(row.flags, PickRow::PREFER_UNOWNED)),
        !rows.tracks.is_empty(),
        !rows.offers.is_empty(),
        !rows.checks.is_empty(),
        !rows.damage.is_empty(),
    ];
    needed.into_iter().enumerate().map(|(bit, needed)| flag(needed, 1 << bit)).sum()
}

fn assemble(rows: &SectionsBuffer) -> Vec<u8> {
    let parts: Vec<_> = rows.parts().into_iter().filter(|(.., bytes)| !bytes.is_empty()).collect();
    let mut file = vec![0; size_of::<Header>() + parts.len() * size_of::<DirectoryRow>()];
    let directory: Vec<_> = parts
        .iter()
        .map(|&(tag, stride, bytes)| {
            file.extend_from_slice(bytes);
            DirectoryRow {
                tag,
                offset: word(file.len() - bytes.len()),
                rows: word(bytes.len() / stride),
                stride: word(stride),
            }
        })
        .collect();
    file[size_of::<Header>()..][..directory.as_bytes().len()].copy_from_slice(directory.as_bytes());
    let (length, features, sections) = (word(file.len()), features(rows).into(), word(parts.len()));
    let mut header =
        Header { magic: MAGIC, version: VERSION.into(), sha256: [0; 32], length, features, sections };
    file[..size_of::<Header>()].copy_from_slice(header.as_bytes());
    header.sha256 = checksum(&file);
    file[..size_of::<Header>()].copy_from_slice(header.as_bytes());
    file
}

struct Writer<'c> {
    catalog: &'c Catalog,
    rows: SectionsBuffer,
    pooled: FxHashMap<Box<str>, Text>,
    needs_player: FxHashMap<&'c Id, bool>,
}

impl<'c> Writer<'c> {
    fn text(&mut self, text: &str) -> Text {
        let strings = &mut self.rows.strings;
        *self.pooled.entry(text.into()).or_insert_with(|| {
            let Slice { first, count } = append(strings, text.bytes());
            Text { offset: first, length: count }
        })
    }

    fn optional_text(&mut self, text: Option<&str>) -> Text {
        text.map(|text| self.text(text)).unwrap_or_default()
    }

    fn name(&mut self, kind: u32, index: usize, name: Option<&str>) {
        if let Some(name) = name {
            let row = NameRow { kind: kind.into(), index: word(index), name: self.text(name) };
            self.rows.names.push(row);
        }
    }

    fn item_list<'i>(&mut self, items: impl IntoIterator<Item = &'i Id>) -> Slice {
        append(&mut self.rows.item_lists, items.into_iter().map(|item| position(&self.catalog.items, item)))
    }

    fn items(&mut self) {
        for (id, item) in &self.catalog.items {
            let tags: Vec<_> = item.tags.iter().map(|tag| self.text(tag)).collect();
            let row = ItemRow {
                id: self.text(id),
                name: self.optional_text(item.name.as_deref()),
                rarity: self.optional_text(item.rarity.as_deref()),
                tags: append(&mut self.rows.tags, tags),
                value: item.value.unwrap_or(0.0).into(),
                flags: (flag(item.declared, ItemRow::DECLARED)
                    | flag(item.value.is_some(), ItemRow::HAS_VALUE))
                .into(),
            };
            self.rows.items.push(row);
        }
    }

    fn tables(&mut self) {
        for (id, table) in &self.catalog.tables {
            let links = table.entries.iter().flat_map(|entry| entry.chain().enumerate());
            let entries: Vec<_> = links.map(|(depth, link)| self.entry(link, depth > 0)).collect();
            let row = TableRow {
                id: self.text(id),
                entries: append(&mut self.rows.entries, entries),
                gold_min: table.gold.min.into(),
                gold_max: table.gold.max.into(),
                xp_base: table.xp_base.into(),
                flags: flag(self.table_needs_player(id), TableRow::NEEDS_PLAYER).into(),
            };
            self.name(NameRow::TABLE, self.rows.tables.len(), table.name.as_deref());
            self.rows.tables.push(row);
        }
    }

    fn table_needs_player(&mut self, id: &'c Id) -> bool {
        if let Some(&known) = self.needs_player.get(id) {
            return known;
        }
        let needs = self.catalog.tables[id]
            .links()
            .any(|link| matches!(link.odds, Odds::Pity(_)) || self.reward_needs_player(&link.reward));
        self.needs_player.insert(id, needs);
        needs
    }

    fn reward_needs_player(&mut self, reward: &'c catalog::Reward) -> bool {
        match &reward.target {
            Target::Table(id) => self.table_needs_player(id),
            Target::Pick(pick) => {
                pick.prefer_unowned
                    || pick.options.iter().any(|option| self.reward_needs_player(&option.reward))
            }
            Target::Item(_) | Target::Nothing => false,
        }
    }

    fn entry(&mut self, entry: &Entry, is_else: bool) -> EntryRow {
        let (chance, pity) = match &entry.odds {
            Odds::Flat(chance) => (*chance, NONE.into()),
            Odds::Pity(rule) => (0, position(&self.catalog.pity, rule)),
        };
        EntryRow {
            copies: ((chance / u64::from(CERTAIN)) as u32).into(),
            leftover: ((chance % u64::from(CERTAIN)) as u32).into(),
            flags: (flag(is_else, EntryRow::ELSE) | flag(!entry.bonus, EntryRow::IGNORES_BONUS)).into(),
            pity,
            featured: entry.featured.as_ref().map_or(NONE.into(), |pick| self.pick(pick)),
            reward: self.reward(&entry.reward),
        }
    }

    fn reward(&mut self, reward: &catalog::Reward) -> Reward {
        let (kind, target) = match &reward.target {
            Target::Nothing => (Reward::NOTHING, U32::ZERO),
            Target::Item(id) => (Reward::ITEM, position(&self.catalog.items, id)),
            Target::Table(id) => (Reward::TABLE, position(&self.catalog.tables, id)),
            Target::Pick(pick) => (Reward::PICK, self.pick(pick)),
        };
        Reward {
            kind: kind.into(),
            target,
            count_min: reward.count.min.into(),
            count_max: reward.count.max.into(),
        }
    }

    fn pick(&mut self, pick: &Pick) -> U32 {
        let mut running_total = 0;
        let options = pick.options.iter().map(|option| {
            running_total += option.weight;
            OptionRow { running_total: running_total.into(), reward: self.reward(&option.reward) }
        });
        let options: Vec<_> = options.collect();
        let row = PickRow {
            options: append(&mut self.rows.options, options),
            flags: flag(pick.prefer_unowned, PickRow::PREFER_UNOWNED).into(),
        };
        self.name(NameRow::PICK, self.rows.picks.len(), pick.name.as_deref());
        append(&mut self.rows.picks, [row]).first
    }

    fn profiles(&mut self) {
        for (id, profile) in &self.catalog.profiles {
            let row = ProfileRow {
                id: self.text(id),
                revision: self.optional_text(profile.revision.as_deref()),
                xp_min: profile.rules.xp_min.0.map(U32::new),
                xp_max: profile.rules.xp_max.0.map(U32::new),
                drop_bonus_cap: profile.rules.drop_bonus_cap.hundredths().into(),
                chance_cap: profile.chance_cap.into(),
            };
            self.rows.profiles.push(row);
        }
    }

    fn pity(&mut self) {
        let mut choices = self.catalog.token_choices();
        for (id, rule) in &self.catalog.pity {
            let period = rule.cap.as_ref().map_or(PityRow::UNCAPPED, |cap| match cap.per {
                Period::Day => PityRow::PER_DAY,
                Period::Session => PityRow::PER_SESSION,
            });
            let row = PityRow {
                id: self.text(id),
                base: rule.ramp.base.into(),
                step: rule.ramp.step.into(),
                after_failures: rule.ramp.after_failures.into(),
                hard_at: rule.ramp.hard_at.unwrap_or(0).into(),
                advertised: rule.advertised.unwrap_or(NONE).into(),
                cap_period: period.into(),
                cap_max: rule.cap.as_ref().map_or(0, |cap| cap.max).into(),
                instead: self.reward(rule.cap.as_ref().map_or(&catalog::Reward::NOTHING, |cap| &cap.instead)),
                tokens_to_choose: rule.tokens_to_choose.unwrap_or(0).into(),
                choices: self.item_list(choices.remove(id).unwrap_or_default()),
                featured_chance: rule.featured.map_or(NONE, |featured| featured.chance).into(),
                guarantee_after: rule
                    .featured
                    .and_then(|featured| featured.guarantee_after)
                    .unwrap_or(NONE)
                    .into(),
            };
            self.name(NameRow::PITY, self.rows.pity.len(), rule.name.as_deref());
            self.rows.pity.push(row);
        }
    }

    fn progression(&mut self) {
        let catalog = self.catalog;
        for (id, curve) in &catalog.curves {
            let values = append(&mut self.rows.costs, curve.values.iter().map(|&value| value.into()));
            let row = CurveRow { id: self.text(id), first_level: curve.first_level.into(), values };
            self.rows.curves.push(row);
        }
        for (id, track) in &catalog.tracks {
            let row = TrackRow {
                id: self.text(id),
                key: self.optional_text(track.key.as_deref()),
                curve: self.optional_text(track.curve.as_deref()),
                currency: position(&catalog.items, &track.currency),
                costs: append(&mut self.rows.costs, track.costs.iter().map(|&cost| cost.into())),
                effects: append(&mut self.rows.effects, track.effects.iter().map(|&effect| effect.into())),
            };
            self.rows.tracks.push(row);
        }
        for (id, scenario) in &catalog.scenarios {
            let sources = scenario.sources.iter().map(|source| {
                let (kind, target, amount, curve) = match &source.payment {
                    Payment::Table { table } => (Reward::TABLE, position(&catalog.tables, table), 0, None),
                    Payment::Item { item, amount, curve } => {
                        (Reward::ITEM, position(&catalog.items, item), *amount, curve.as_deref())
                    }
                };
                SourceRow {
                    kind: kind.into(),
                    target,
                    times: source.times.into(),
                    amount: amount.into(),
                    curve: self.optional_text(curve),
                }
            });
            let sources: Vec<_> = sources.collect();
            let row = ScenarioRow {
                id: self.text(id),
                minutes: scenario.minutes.into(),
                drop_bonus: scenario
                    .drop_bonus
                    .map_or(ScenarioRow::NO_BONUS, |bonus| bonus.hundredths())
                    .into(),
                sources: append(&mut self.rows.sources, sources),
            };
            self.rows.scenarios.push(row);
        }
    }

    fn offers(&mut self) {
        let catalog = self.catalog;
        let tokens = |tokens: &catalog::Tokens| match tokens {
            catalog::Tokens::Fixed(count) => Tokens { count: (*count).into(), track: NONE.into() },
            catalog::Tokens::Track(track) => {
                Tokens { count: U32::ZERO, track: position(&catalog.tracks, track) }
            }
        };
        for (id, offer) in &catalog.offers {
            let row = OfferRow {
                id: self.text(id),
                choices: offer.choices.into(),
                pool: self.item_list(&offer.pool),
                fallback: self.item_list(&offer.fallback),
                bans: tokens(&offer.ban_tokens),
                rerolls: tokens(&offer.reroll_tokens),
            };
            self.rows.offers.push(row);
        }
    }

    fn dice_rows<'d>(&mut self, named: impl Iterator<Item = (Option<&'d str>, &'d Dice)>) -> Slice {
        let rows = named.map(|(name, dice)| {
            let terms = dice.terms.iter().map(|term| {
                let flags = flag(term.subtract, TermRow::SUBTRACT)
                    | flag(term.fudge, TermRow::FUDGE)
                    | flag(term.keep_lowest, TermRow::KEEP_LOWEST);
                TermRow {
                    count: term.count.into(),
                    sides: term.sides.into(),
                    keep: term.keep.into(),
                    flags: flags.into(),
                }
            });
            DiceRow {
                name: self.optional_text(name),
                terms: append(&mut self.rows.terms, terms),
                constant: dice.constant.into(),
            }
        });
        let rows: Vec<_> = rows.collect();
        append(&mut self.rows.dice, rows)
    }

    fn dice(&mut self) {
        let mut pairings = Vec::new();
        for (index, (id, check)) in self.catalog.checks.iter().enumerate() {
            let mut side =
                |rungs: &[Rung]| self.dice_rows(rungs.iter().map(|rung| (rung.name.as_deref(), &rung.dice)));
            let (rolls, againsts) = (side(&check.rolls), side(&check.againsts));
            let outcomes = check.outcomes.iter().map(|outcome| OutcomeRow {
                name: self.text(&outcome.name),
                margin_min: outcome.margin_min.unwrap_or(i64::MIN).into(),
                margin_max: outcome.margin_max.unwrap_or(i64::MAX).into(),
                roll_min: outcome.roll_min.unwrap_or(i64::MIN).into(),
                roll_max: outcome.roll_max.unwrap_or(i64::MAX).into(),
            });
            let outcomes: Vec<_> = outcomes.collect();
            let row = CheckRow {
                id: self.text(id),
                rolls,
                againsts,
                outcomes: append(&mut self.rows.outcomes, outcomes),
            };
            self.rows.checks.push(row);
            let dice = |side: Slice, rung: usize| word(side.range().start + rung);
            pairings.extend(
                check
                    .pairings(id)
                    .map(|pair| (pair.id, word(index), dice(rolls, pair.roll), dice(againsts, pair.against))),
            );
        }
        pairings.sort();
        self.rows.pairings = pairings
            .into_iter()
            .map(|(id, check, roll, against)| PairingRow { id: self.text(&id), check, roll, against })
            .collect();
        for (id, target) in &self.catalog.damage {
            let row = DamageRow {
                id: self.text(id),
                stamina: target.stamina.into(),
                hit_points: target.hit_points.into(),
                threshold: target.threshold.into(),
                attacks: self.dice_rows(
                    target.attacks.iter().map(|attack| (Some(attack.id.as_str()), &attack.damage)),
                ),
            };
            self.rows.damage.push(row);
        }
    }
}
