//! Curves, tracks and offers.

use std::collections::BTreeSet;

use super::basics::{Checked, ascending_indexes, ids, in_step, index, partition, slice, texts};
use crate::runtime::content::Content;
use crate::runtime::format::{Sections, require};
use crate::runtime::limits::{MAX_COST, MAX_LEVELS};
use crate::runtime::rows::{PriceRow, RequirementRow, TrackRow, extras_of, optional};

pub fn verify(content: &Content<'_>) -> Checked {
    let rows = &content.rows;
    require(rows.costs.iter().all(|&cost| cost <= MAX_COST), "a cost is out of range")?;
    require(rows.effects.iter().all(|effect| effect.get().is_finite()), "an effect is not a number")?;
    curves(content)?;
    ids(content, rows.tracks, |row| row.id)?;
    in_step(rows.track_extras, rows.tracks)?;
    partition(rows.track_extras.iter().map(|extras| extras.also), rows.prices)?;
    partition(rows.track_extras.iter().map(|extras| extras.requires), rows.requirements)?;
    for (position, row) in rows.tracks.iter().enumerate() {
        levels(content, row)?;
        prices(content, row, &rows.prices[extras_of(rows.track_extras, position).also.range()])?;
        requirements(rows, position)?;
    }
    require(can_all_be_bought(rows), "a track requires itself")?;
    offers(content)
}

fn curves(content: &Content<'_>) -> Checked {
    ids(content, content.rows.curves, |row| row.id)?;
    for curve in content.rows.curves {
        let levels = slice(curve.values, content.rows.costs)?.len();
        require(curve.first_level <= MAX_LEVELS && levels <= MAX_LEVELS as usize + 1, "a curve is too long")?;
    }
    Ok(())
}

fn levels(content: &Content<'_>, track: &TrackRow) -> Checked {
    texts(content, [track.key])?;
    let levels = slice(track.costs, content.rows.costs)?.len();
    let effects = slice(track.effects, content.rows.effects)?.len();
    require(levels <= MAX_LEVELS as usize && [0, levels + 1].contains(&effects), "a track's levels are wrong")
}

fn prices(content: &Content<'_>, track: &TrackRow, also: &[PriceRow]) -> Checked {
    let own = PriceRow { currency: track.currency, curve: track.curve, costs: track.costs };
    let mut currencies = BTreeSet::new();
    for price in std::iter::once(&own).chain(also) {
        texts(content, [price.curve])?;
        index(price.currency.get(), content.rows.items)?;
        require(currencies.insert(price.currency.get()), "a track has two prices in one currency")?;
        require(price.costs.count == track.costs.count, "a track's levels are wrong")?;
        let costs = slice(price.costs, content.rows.costs)?;
        let total = costs.iter().try_fold(0_u64, |total, cost| total.checked_add(cost.get()));
        require(total.is_some(), "a track's costs overflow")?;
    }
    Ok(())
}

fn requirements_of<'r>(rows: &Sections<'r>, track: usize) -> &'r [RequirementRow] {
    &rows.requirements[extras_of(rows.track_extras, track).requires.range()]
}

fn requirements(rows: &Sections<'_>, track: usize) -> Checked {
    let requirements = requirements_of(rows, track);
    ascending_indexes(requirements.iter().map(|needed| needed.track.get()), rows.tracks)?;
    for needed in requirements {
        let highest = rows.tracks[needed.track.get() as usize].costs.count.get();
        require((1..=highest).contains(&needed.level.get()), "a requirement is out of range")?;
    }
    Ok(())
}

/// Takes away the tracks that no other requires, until none is left or the rest hold a loop.
fn can_all_be_bought(rows: &Sections<'_>) -> bool {
    let mut dependents = vec![0_usize; rows.tracks.len()];
    for needed in rows.requirements {
        dependents[needed.track.get() as usize] += 1;
    }
    let mut free: Vec<_> = (0..rows.tracks.len()).filter(|&track| dependents[track] == 0).collect();
    while let Some(track) = free.pop() {
        for needed in requirements_of(rows, track) {
            let needed = needed.track.get() as usize;
            dependents[needed] -= 1;
            if dependents[needed] == 0 {
                free.push(needed);
            }
        }
    }
    dependents.iter().all(|&left| left == 0)
}

fn offers(content: &Content<'_>) -> Checked {
    let rows = &content.rows;
    ids(content, rows.offers, |row| row.id)?;
    for offer in rows.offers {
        let pool = slice(offer.pool, rows.item_lists)?;
        require(offer.choices > 0 && !pool.is_empty(), "an offer has nothing to offer")?;
        slice(offer.fallback, rows.item_lists)?;
        for track in [offer.bans, offer.rerolls].into_iter().filter_map(|tokens| optional(tokens.track)) {
            index(track, rows.tracks)?;
        }
    }
    Ok(())
}
