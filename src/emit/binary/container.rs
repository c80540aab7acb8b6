//! The filled sections as a file: features, directory and checksum.

use zerocopy::{Immutable, IntoBytes};

use super::writer::{flags, word};
use crate::runtime::format::{FEATURES, MAGIC, SectionsBuffer, VERSION, checksum};
use crate::runtime::rows::{DirectoryRow, EntryRow, Header, PickRow, Reward, has};

pub fn assemble(mut rows: SectionsBuffer) -> Vec<u8> {
    rows.names.sort_by_key(|row| (row.kind.get(), row.index.get()));
    leave_out_blank_extras(&mut rows);
    let parts: Vec<_> = rows.parts().into_iter().filter(|(.., bytes)| !bytes.is_empty()).collect();

    let mut directory = Vec::new();
    let mut length = size_of::<Header>() + parts.len() * size_of::<DirectoryRow>();
    for &(tag, stride, bytes) in &parts {
        let rows = word(bytes.len() / stride);
        directory.push(DirectoryRow { tag, offset: word(length), rows, stride: word(stride) });
        length += bytes.len();
    }
    let mut header = Header {
        magic: MAGIC,
        version: VERSION.into(),
        sha256: [0; 32],
        length: word(length),
        features: flags(features(&rows).into_iter().enumerate().map(|(bit, needed)| (1 << bit, needed))),
        sections: word(parts.len()),
    };

    let mut file = Vec::with_capacity(length);
    file.extend_from_slice(header.as_bytes());
    file.extend_from_slice(directory.as_bytes());
    for (.., bytes) in parts {
        file.extend_from_slice(bytes);
    }
    header.sha256 = checksum(&file);
    file[..size_of::<Header>()].copy_from_slice(header.as_bytes());
    file
}

fn leave_out_blank_extras(rows: &mut SectionsBuffer) {
    clear_if_blank(&mut rows.table_extras);
    clear_if_blank(&mut rows.entry_extras);
    clear_if_blank(&mut rows.option_extras);
    clear_if_blank(&mut rows.pity_extras);
    clear_if_blank(&mut rows.track_extras);
    clear_if_blank(&mut rows.scenario_extras);
    clear_if_blank(&mut rows.source_extras);
}

fn clear_if_blank<X: Default + IntoBytes + Immutable>(section: &mut Vec<X>) {
    let blank = X::default();
    if section.iter().all(|row| row.as_bytes() == blank.as_bytes()) {
        section.clear();
    }
}

/// In the order of [`FEATURES`].
fn features(rows: &SectionsBuffer) -> [bool; FEATURES.len()] {
    let of_entries = rows.entries.iter().map(|row| &row.reward);
    let of_options = rows.options.iter().map(|row| &row.reward);
    let mut rewards = of_entries.chain(of_options).chain(rows.pity.iter().map(|row| &row.instead));
    [
        rewards.any(|reward| reward.kind == Reward::TABLE),
        !rows.picks.is_empty(),
        rows.entries.iter().any(|row| has(row.flags, EntryRow::ELSE)),
        !rows.pity.is_empty(),
        rows.picks.iter().any(|row| has(row.flags, PickRow::PREFER_UNOWNED)),
        !rows.tracks.is_empty(),
        !rows.offers.is_empty(),
        !rows.checks.is_empty(),
        !rows.damage.is_empty(),
        !rows.params.is_empty(),
        rows.counts.iter().any(|count| !count.dice.is_empty()),
        rows.picks.iter().any(|row| has(row.flags, PickRow::UNIQUE)),
        rows.entry_extras.iter().chain(&rows.option_extras).any(|extras| !extras.with.is_empty()),
        !rows.slopes.is_empty(),
        !rows.rule_lists.is_empty(),
        !rows.prices.is_empty(),
        !rows.requirements.is_empty(),
    ]
}
