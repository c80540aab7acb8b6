//! Checks every index, range and bound once, so that rolling needs no checks of its own.

use super::bonus::Bonus;
use super::content::Content;
use super::format::{LoadError, require};
use super::limits::*;
use super::rows::*;

type Checked<T = ()> = Result<T, LoadError>;

pub fn verify(content: &Content<'_>) -> Checked {
    verify_items(content)?;
    texts(content, content.rows.names.iter().map(|row| row.name))?;
    verify_profiles(content)?;
    verify_pity(content)?;
    verify_tables(content)?;
    verify_progression(content)?;
    verify_dice(content)
}

fn texts(content: &Content<'_>, texts: impl IntoIterator<Item = Text>) -> Checked {
    require(texts.into_iter().all(|text| content.checked_text(text).is_some()), "text is out of place")
}

fn ids<R>(content: &Content<'_>, rows: &[R], id_of: impl Fn(&R) -> Text) -> Checked {
    let mut previous = "";
    for row in rows {
        let id = content.text(id_of(row));
        require(id > previous, "ids are missing or out of order")?;
        previous = id;
    }
    Ok(())
}

fn index<R>(index: u32, rows: &[R]) -> Checked {
    require((index as usize) < rows.len(), "an index is out of range")
}

fn slice<R>(slice: Slice, rows: &[R]) -> Checked<&[R]> {
    rows.get(slice.range()).ok_or(LoadError::Damaged("a list is out of range"))
}

/// Owners that shared rows could make a small file slow to check.
fn partition<R>(slices: impl Iterator<Item = Slice>, rows: &[R]) -> Checked {
    let mut end = 0;
    for range in slices.map(Slice::range) {
        require(range.start == end, "lists overlap or leave gaps")?;
        end = range.end;
    }
    require(end == rows.len(), "lists do not fill their section")
}

fn band(min: u32, max: u32) -> Checked {
    require(min <= max && max <= MAX_AMOUNT, "a band is out of range")
}

fn bonus(hundredths: i32) -> Checked {
    require(Bonus::from_hundredths(hundredths).hundredths() == hundredths, "a bonus is out of range")
}

fn reward(content: &Content<'_>, reward: &Reward) -> Checked {
    band(reward.count_min.get(), reward.count_max.get())?;
    match reward.kind.get() {
        Reward::NOTHING => Ok(()),
        Reward::ITEM => index(reward.target.get(), content.rows.items),
        Reward::TABLE => index(reward.target.get(), content.rows.tables),
        Reward::PICK => index(reward.target.get(), content.rows.picks),
        _ => Err(LoadError::Damaged("a reward is of no known kind")),
    }
}

fn verify_items(content: &Content<'_>) -> Checked {
    let rows = &content.rows;
    ids(content, rows.items, |row| row.id)?;
    texts(content, rows.tags.iter().copied())?;
    partition(rows.items.iter().map(|row| row.tags), rows.tags)?;
    for item in rows.items {
        texts(content, [item.name, item.rarity])?;
        require(item.value.get().is_finite(), "an item's value is not a number")?;
    }
    rows.item_lists.iter().try_for_each(|item| index(item.get(), rows.items))
}

fn verify_profiles(content: &Content<'_>) -> Checked {
    ids(content, content.rows.profiles, |row| row.id)?;
    for profile in content.rows.profiles {
        texts(content, [profile.revision])?;
        bonus(profile.drop_bonus_cap.get())?;
        for [whole, fraction @ ..] in [profile.xp_min, profile.xp_max] {
            let in_range = whole <= MAX_AMOUNT && fraction.iter().all(|&digits| digits < CERTAIN);
            require(in_range, "an XP factor is out of range")?;
        }
    }
    Ok(())
}

fn verify_pity(content: &Content<'_>) -> Checked {
    ids(content, content.rows.pity, |row| row.id)?;
    for rule in content.rows.pity {
        let chances = [Some(rule.base.get()), Some(rule.step.get()), optional(rule.featured_chance)];
        require(chances.into_iter().flatten().all(|chance| chance <= CERTAIN), "a chance is over 100 %")?;
        require(
            optional(rule.guarantee_after).is_none_or(|misses| misses <= MAX_LEVELS),
            "a guarantee is too far off",
        )?;
        require(rule.cap_period <= PityRow::PER_SESSION, "a cap has no known period")?;
        require(rule.instead.kind != Reward::PICK, "a cap's substitute is a pick")?;
        reward(content, &rule.instead)?;
        slice(rule.choices, content.rows.item_lists)?;
    }
    Ok(())
}

fn verify_tables(content: &Content<'_>) -> Checked {
    let rows = &content.rows;
    ids(content, rows.tables, |row| row.id)?;
    partition(rows.tables.iter().map(|row| row.entries), rows.entries)?;
    partition(rows.picks.iter().map(|row| row.options), rows.options)?;
    let mut walk =
        Walk { content, tables: vec![None; rows.tables.len()], picked: vec![false; rows.picks.len()] };
    (0..rows.tables.len()).try_for_each(|table| walk.table(table, 0).map(drop))
}

/// What rolling something involves.
#[derive(Clone, Copy, Default)]
struct Cost {
    work: Workload,
    needs_player: bool,
}

impl Cost {
    fn or(self, other: Self) -> Self {
        Self { work: self.work.or(other.work), needs_player: self.needs_player || other.needs_player }
    }
}

/// Follows every reference depth first. A loop shows as nesting past the limit.
struct Walk<'w> {
    content: &'w Content<'w>,
    tables: Vec<Option<Cost>>,
    picked: Vec<bool>,
}

impl Walk<'_> {
    fn table(&mut self, table: usize, depth: u32) -> Checked<Cost> {
        if let Some(cost) = self.tables[table] {
            return Ok(cost);
        }
        require(depth <= MAX_DEPTH, "tables nest too deeply")?;
        let row = &self.content.rows.tables[table];
        band(row.gold_min.get(), row.gold_max.get())?;
        band(0, row.xp_base.get())?;
        let entries = &self.content.rows.entries[row.entries.range()];
        let mut total = Cost::default();
        for chain in entries.chunk_by(|_, next| has(next.flags, EntryRow::ELSE)) {
            require(!has(chain[0].flags, EntryRow::ELSE), "a table starts with an else")?;
            require(chain.len() <= MAX_DEPTH as usize, "an else chain is too long")?;
            let mut heaviest = Cost::default();
            for entry in chain {
                heaviest = heaviest.or(self.entry(entry, depth)?);
            }
            total = Cost { work: total.work.and(heaviest.work), ..total.or(heaviest) };
        }
        require(total.work.depth <= MAX_DEPTH && total.work.most() <= MAX_WORK, "a roll is too large")?;
        require(total.needs_player == has(row.flags, TableRow::NEEDS_PLAYER), "a table's flags are wrong")?;
        self.tables[table] = Some(total);
        Ok(total)
    }

    fn entry(&mut self, entry: &EntryRow, depth: u32) -> Checked<Cost> {
        require(entry.leftover < CERTAIN && entry.copies <= MAX_WORK as u32, "a chance is out of range")?;
        let mut cost = self.reward(&entry.reward, depth, 0)?;
        cost.work = cost.work.times(entry.chance().div_ceil(CERTAIN.into()));
        let Some(rule) = optional(entry.pity) else {
            return require(entry.featured == NONE, "featured options have no pity rule").map(|()| cost);
        };
        index(rule, self.content.rows.pity)?;
        cost = cost.or(self.reward(&self.content.rows.pity[rule as usize].instead, depth, 0)?);
        if let Some(featured) = optional(entry.featured) {
            index(featured, self.content.rows.picks)?;
            cost = cost.or(self.pick(featured as usize, depth, 0)?);
        }
        Ok(Cost { needs_player: true, ..cost })
    }

    fn reward(&mut self, row: &Reward, depth: u32, pick_depth: u32) -> Checked<Cost> {
        reward(self.content, row)?;
        let target = row.target.get() as usize;
        let once = match row.kind.get() {
            Reward::ITEM => return Ok(Cost { work: Workload::STACK, needs_player: false }),
            Reward::TABLE => {
                self.table(target, depth + 1).map(|cost| Cost { work: cost.work.nested(), ..cost })?
            }
            Reward::PICK => self.pick(target, depth, pick_depth)?,
            _ => Cost::default(),
        };
        Ok(Cost { work: once.work.times(row.count_max.get().into()), ..once })
    }

    fn pick(&mut self, pick: usize, depth: u32, pick_depth: u32) -> Checked<Cost> {
        require(!std::mem::replace(&mut self.picked[pick], true), "a pick is used twice")?;
        require(pick_depth < MAX_DEPTH / 2, "picks nest too deeply")?;
        let row = &self.content.rows.picks[pick];
        let options = &self.content.rows.options[row.options.range()];
        let total = options.last().map_or(0, |option| option.running_total.get());
        let ascending = options.is_sorted_by_key(|option| option.running_total.get());
        require(ascending && (1..=MAX_AMOUNT).contains(&total), "a pick's weights are out of range")?;
        let mut cost = Cost { needs_player: has(row.flags, PickRow::PREFER_UNOWNED), ..Cost::default() };
        for option in options {
            cost = cost.or(self.reward(&option.reward, depth, pick_depth + 1)?);
        }
        Ok(Cost { work: cost.work.picked(), ..cost })
    }
}

fn verify_progression(content: &Content<'_>) -> Checked {
    let rows = &content.rows;
    require(rows.costs.iter().all(|&cost| cost <= MAX_COST), "a cost is out of range")?;
    require(rows.effects.iter().all(|effect| effect.get().is_finite()), "an effect is not a number")?;
    ids(content, rows.curves, |row| row.id)?;
    for curve in rows.curves {
        let levels = slice(curve.values, rows.costs)?.len();
        require(curve.first_level <= MAX_LEVELS && levels <= MAX_LEVELS as usize + 1, "a curve is too long")?;
    }
    ids(content, rows.tracks, |row| row.id)?;
    for track in rows.tracks {
        texts(content, [track.key, track.curve])?;
        index(track.currency.get(), rows.items)?;
        let costs = slice(track.costs, rows.costs)?;
        let total = costs.iter().try_fold(0_u64, |total, cost| total.checked_add(cost.get()));
        require(total.is_some(), "a track's costs overflow")?;
        let levels = costs.len();
        let effects = slice(track.effects, rows.effects)?.len();
        require(
            levels <= MAX_LEVELS as usize && [0, levels + 1].contains(&effects),
            "a track's levels are wrong",
        )?;
    }
    ids(content, rows.offers, |row| row.id)?;
    for offer in rows.offers {
        let pool = slice(offer.pool, rows.item_lists)?;
        require(offer.choices > 0 && !pool.is_empty(), "an offer has nothing to offer")?;
        slice(offer.fallback, rows.item_lists)?;
        for track in [offer.bans, offer.rerolls].into_iter().filter_map(|tokens| optional(tokens.track)) {
            index(track, rows.tracks)?;
        }
    }
    verify_scenarios(content)
}

fn verify_scenarios(content: &Content<'_>) -> Checked {
    let rows = &content.rows;
    ids(content, rows.scenarios, |row| row.id)?;
    partition(rows.scenarios.iter().map(|row| row.sources), rows.sources)?;
    for scenario in rows.scenarios {
        let minutes = scenario.minutes.get();
        require(minutes.is_finite() && minutes > 0.0, "a scenario's length is out of range")?;
        if scenario.drop_bonus != ScenarioRow::NO_BONUS {
            bonus(scenario.drop_bonus.get())?;
        }
    }
    for source in rows.sources {
        texts(content, [source.curve])?;
        let in_range = (0.0..=MAX_AMOUNT.into()).contains(&source.times.get()) && source.amount <= MAX_COST;
        require(in_range, "a scenario's source is out of range")?;
        match source.kind.get() {
            Reward::ITEM => index(source.target.get(), rows.items)?,
            Reward::TABLE => index(source.target.get(), rows.tables)?,
            _ => return Err(LoadError::Damaged("a scenario's source is of no known kind")),
        }
    }
    Ok(())
}

fn verify_dice(content: &Content<'_>) -> Checked {
    let rows = &content.rows;
    partition(rows.dice.iter().map(|row| row.terms), rows.terms)?;
    for dice in rows.dice {
        texts(content, [dice.name])?;
        let (mut count, mut span) = (0_u64, 0_u64);
        for term in &rows.terms[dice.terms.range()] {
            let fudge_fits = !has(term.flags, TermRow::FUDGE) || term.sides == 3;
            require(term.sides > 0 && term.keep <= term.count && fudge_fits, "dice are malformed")?;
            count += u64::from(term.count.get());
            span = span.saturating_add(u64::from(term.keep.get().max(1)) * u64::from(term.sides.get() - 1));
        }
        let small_constant = dice.constant.get().unsigned_abs() <= MAX_AMOUNT.into();
        require(count <= MAX_DICE && span < MAX_DICE_SPAN && small_constant, "dice are too large")?;
    }
    texts(content, rows.outcomes.iter().map(|outcome| outcome.name))?;
    ids(content, rows.checks, |row| row.id)?;
    for check in rows.checks {
        let sides = [slice(check.rolls, rows.dice)?, slice(check.againsts, rows.dice)?];
        let outcomes = slice(check.outcomes, rows.outcomes)?;
        require(sides.iter().all(|side| !side.is_empty()) && !outcomes.is_empty(), "a check is incomplete")?;
    }
    ids(content, rows.pairings, |row| row.id)?;
    for pairing in rows.pairings {
        index(pairing.check.get(), rows.checks)?;
        index(pairing.roll.get(), rows.dice)?;
        index(pairing.against.get(), rows.dice)?;
    }
    ids(content, rows.damage, |row| row.id)?;
    for damage in rows.damage {
        band(1, damage.hit_points.get())?;
        band(0, damage.stamina.get())?;
        slice(damage.attacks, rows.dice)?;
    }
    Ok(())
}
