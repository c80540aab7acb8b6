//! Checks every index, range and bound once, so that rolling needs no checks of its own.

mod basics;
mod dice;
mod items;
mod params;
mod pity;
mod scenarios;
mod tables;
mod tracks;
mod walk;

use self::basics::Checked;
use super::content::Content;

pub fn verify(content: &Content<'_>) -> Checked {
    items::verify(content)?;
    dice::verify(content)?;
    let largest = params::verify(content)?;
    pity::verify(content)?;
    tables::verify(content, &largest)?;
    walk::verify(content)?;
    tracks::verify(content)?;
    scenarios::verify(content)
}
