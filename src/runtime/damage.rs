//! Stamina, threshold and hit points.

use serde::{Deserialize, Serialize};

use super::content::Content;
use super::dice::roll_dice;
use super::draw::Generator;
use super::rows::DamageRow;

/// What a target has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Health {
    /// Absorbs each hit up to the threshold, while it lasts.
    pub stamina: u32,
    /// At 0 the target is down.
    pub hit_points: u32,
}

impl Health {
    /// Whether the hit points are gone.
    pub fn is_down(self) -> bool {
        self.hit_points == 0
    }
}

/// A target, and the attacks defined against it.
#[derive(Clone, Copy, Debug)]
pub struct Damage<'c> {
    pub(crate) content: &'c Content<'c>,
    pub(crate) row: &'c DamageRow,
}

impl<'c> Damage<'c> {
    /// Its id.
    pub fn id(self) -> &'c str {
        self.content.text(self.row.id)
    }

    /// The target before any hit.
    pub fn full_health(self) -> Health {
        Health { stamina: self.row.stamina.get(), hit_points: self.row.hit_points.get() }
    }

    /// Rolls an attack's damage, with a negative total counted as 0. `None` if no attack has that id.
    pub fn roll_attack(self, attack: &str, rng: &mut impl Generator) -> Option<u32> {
        let attacks = &self.content.rows.dice[self.row.attacks.range()];
        let dice = attacks.iter().find(|dice| self.content.text(dice.name) == attack)?;
        Some(roll_dice(self.content, dice, rng).clamp(0, u32::MAX.into()) as u32)
    }

    /// What is left after one hit.
    pub fn after_hit(self, health: Health, damage: u32) -> Health {
        let absorbed = damage.min(self.row.threshold.get()).min(health.stamina);
        Health {
            stamina: health.stamina - absorbed,
            hit_points: health.hit_points.saturating_sub(damage - absorbed),
        }
    }
}
