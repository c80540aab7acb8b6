//! The save file as a tree, so that keys the store does not know go back out as they came in.

use serde_yaml::{Mapping, Value};

use super::error::StoreError;
use crate::runtime::progress::{Progress, TRACKS_KEY, save_file::*};

#[derive(Clone, Copy)]
pub enum Syntax {
    Yaml,
    Json,
}

#[derive(Clone, Default)]
pub struct Document(Mapping);

impl Document {
    pub fn parse(bytes: &[u8]) -> Result<Self, StoreError> {
        let text = str::from_utf8(bytes).map_err(|_| damaged("it is not UTF-8 text"))?;
        let root = serde_yaml::from_str(text.trim_start_matches('\u{feff}')).map_err(damaged)?;
        // An empty file is what a crash in some other writer leaves, so it is not a fresh start.
        let Value::Mapping(root) = root else { return Err(damaged("it is empty or not a mapping")) };
        check_format(&root)?;
        for (id, player) in members(root.get(PLAYERS_KEY), PLAYERS_KEY)? {
            check_levels(&id, player)?;
        }
        Ok(Self(root))
    }

    pub fn to_bytes(&self, syntax: Syntax) -> std::io::Result<Vec<u8>> {
        let mut root = self.0.clone();
        root.insert(FORMAT_KEY.into(), FORMAT.into());
        let text = match syntax {
            Syntax::Json => serde_json::to_string_pretty(&root)? + "\n",
            Syntax::Yaml => serde_yaml::to_string(&root).map_err(std::io::Error::other)?,
        };
        Ok(text.into_bytes())
    }

    pub fn progress(&self, player: &str) -> Progress {
        let numbers = |value| {
            let members = members(value, player).unwrap_or_default();
            members.into_iter().filter_map(|(key, value)| Some((key, value.as_u64()?)))
        };
        let player = self.player(player);
        Progress {
            balances: numbers(player).collect(),
            tracks: numbers(child(player, TRACKS_KEY)).map(|(track, level)| (track, level as u32)).collect(),
        }
    }

    /// Refuses a key that holds something other than a balance, since writing one would lose that.
    pub fn check_currency(&self, player: &str, currency: &str) -> Result<(), StoreError> {
        if currency == TRACKS_KEY || child(self.player(player), currency).is_some_and(|held| !held.is_u64()) {
            return Err(damaged(format!("`{currency}` of `{player}` is not a balance")));
        }
        Ok(())
    }

    pub fn set_progress(&mut self, player: &str, progress: &Progress) {
        let player = mapping_at(mapping_at(&mut self.0, PLAYERS_KEY), player);
        for (currency, &balance) in &progress.balances {
            *slot(player, currency) = balance.into();
        }
        for (track, &level) in &progress.tracks {
            *slot(mapping_at(player, TRACKS_KEY), track) = level.into();
        }
    }

    fn player(&self, player: &str) -> Option<&Value> {
        child(self.0.get(PLAYERS_KEY), player)
    }
}

fn check_format(root: &Mapping) -> Result<(), StoreError> {
    let Some(format) = root.get(FORMAT_KEY) else { return Ok(()) };
    match format.as_u64() {
        Some(version) if version > FORMAT => Err(StoreError::NewerFormat { version }),
        Some(_) => Ok(()),
        None => Err(damaged(format!("`{FORMAT_KEY}` is not a whole number"))),
    }
}

fn check_levels(id: &str, player: &Value) -> Result<(), StoreError> {
    let tracks = members(Some(player), id)?.into_iter().find(|(key, _)| key == TRACKS_KEY);
    for (track, level) in members(tracks.map(|(_, levels)| levels), TRACKS_KEY)? {
        if level.as_u64().is_none_or(|level| level > u32::MAX.into()) {
            return Err(damaged(format!("the level of `{track}` for `{id}` is not a whole number")));
        }
    }
    Ok(())
}

fn damaged(reason: impl ToString) -> StoreError {
    StoreError::Damaged(reason.to_string())
}

fn members<'v>(value: Option<&'v Value>, name: &str) -> Result<Vec<(String, &'v Value)>, StoreError> {
    let id = |key: &Value| match key {
        Value::Number(number) => Some(number.to_string()),
        other => other.as_str().map(str::to_owned),
    };
    match value {
        None | Some(Value::Null) => Ok(Vec::new()),
        Some(Value::Mapping(map)) => {
            Ok(map.iter().filter_map(|(key, value)| Some((id(key)?, value))).collect())
        }
        Some(_) => Err(damaged(format!("`{name}` is not a mapping"))),
    }
}

/// An id such as `76561198` is a number to YAML unless it was quoted.
fn key_for(map: &Mapping, id: &str) -> Value {
    let numeric = id.parse::<serde_yaml::Number>().ok().filter(|number| number.to_string() == id);
    numeric.map(Value::Number).filter(|key| map.contains_key(key)).unwrap_or_else(|| id.into())
}

fn child<'v>(parent: Option<&'v Value>, id: &str) -> Option<&'v Value> {
    let map = parent?.as_mapping()?;
    map.get(key_for(map, id))
}

fn slot<'v>(map: &'v mut Mapping, id: &str) -> &'v mut Value {
    map.entry(key_for(map, id)).or_insert(Value::Null)
}

fn mapping_at<'v>(map: &'v mut Mapping, id: &str) -> &'v mut Mapping {
    let value = slot(map, id);
    if value.is_null() {
        *value = Value::Mapping(Mapping::new());
    }
    value.as_mapping_mut().expect("`parse` accepts only mappings and nulls along this path")
}
