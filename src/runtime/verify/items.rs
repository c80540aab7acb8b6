//! Items, the names that players see, and profiles.

use super::basics::{Checked, bonus, ids, index, partition, texts};
use crate::runtime::content::Content;
use crate::runtime::format::require;
use crate::runtime::limits::{CERTAIN, MAX_AMOUNT};

pub fn verify(content: &Content<'_>) -> Checked {
    items(content)?;
    texts(content, content.rows.names.iter().map(|row| row.name))?;
    profiles(content)
}

fn items(content: &Content<'_>) -> Checked {
    let rows = &content.rows;
    ids(content, rows.items, |row| row.id)?;
    texts(content, rows.tags.iter().copied())?;
    partition(rows.items.iter().map(|row| row.tags), rows.tags)?;
    for item in rows.items {
        texts(content, [item.name, item.rarity])?;
        require(item.value.get().is_finite(), "an item's value is not a number")?;
    }
    for item in rows.item_lists {
        index(item.get(), rows.items)?;
    }
    Ok(())
}

fn profiles(content: &Content<'_>) -> Checked {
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
