//! Items and profiles.

use zerocopy::little_endian::U32;

use super::writer::{Writer, append, flags};
use crate::runtime::rows::{ItemRow, ProfileRow};

impl Writer<'_> {
    pub fn items(&mut self) {
        for (id, item) in &self.catalog.items {
            let tags: Vec<_> = item.tags.iter().map(|tag| self.text(tag)).collect();
            let row = ItemRow {
                id: self.text(id),
                name: self.optional_text(item.name.as_deref()),
                rarity: self.optional_text(item.rarity.as_deref()),
                tags: append(&mut self.rows.tags, tags),
                value: item.value.unwrap_or(0.0).into(),
                flags: flags([
                    (ItemRow::DECLARED, item.declared),
                    (ItemRow::HAS_VALUE, item.value.is_some()),
                ]),
            };
            self.rows.items.push(row);
        }
    }

    pub fn profiles(&mut self) {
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
}
