//! Scenarios and goals. No game rolls them, but figures are worked out from a compiled file too.

use super::basics::{Checked, ascending_indexes, band, bonus, ids, in_step, index, partition, texts};
use crate::runtime::content::Content;
use crate::runtime::format::{LoadError, Sections, require};
use crate::runtime::limits::{MAX_AMOUNT, MAX_COST, MAX_WORK};
use crate::runtime::rows::{GoalRow, NO_BONUS, Reward, SourceRow, has};

pub fn verify(content: &Content<'_>) -> Checked {
    let rows = &content.rows;
    scenarios(content)?;
    for row in rows.sources {
        source(content, row)?;
    }
    ids(content, rows.goals, |row| row.id)?;
    partition(rows.goals.iter().map(|row| row.wants), rows.wants)?;
    for row in rows.goals {
        goal(rows, row)?;
    }
    let of_scenarios = rows.scenario_extras.iter().map(|extras| extras.given);
    let of_goals = rows.goals.iter().map(|goal| goal.given);
    partition(of_scenarios.chain(rows.source_extras.iter().copied()).chain(of_goals), rows.given)
}

fn optional_bonus(hundredths: i32) -> Checked {
    if hundredths == NO_BONUS { Ok(()) } else { bonus(hundredths) }
}

fn scenarios(content: &Content<'_>) -> Checked {
    let rows = &content.rows;
    ids(content, rows.scenarios, |row| row.id)?;
    in_step(rows.scenario_extras, rows.scenarios)?;
    in_step(rows.source_extras, rows.sources)?;
    partition(rows.scenarios.iter().map(|row| row.sources), rows.sources)?;
    for scenario in rows.scenarios {
        let minutes = scenario.minutes.get();
        require(minutes.is_finite() && minutes > 0.0, "a scenario's length is out of range")?;
        optional_bonus(scenario.drop_bonus.get())?;
    }
    let days_fit = rows.scenario_extras.iter().all(|extras| extras.runs_per_day <= MAX_WORK as u32);
    require(days_fit, "a scenario has too many runs in a day")
}

fn source(content: &Content<'_>, source: &SourceRow) -> Checked {
    texts(content, [source.curve])?;
    let in_range = (0.0..=MAX_AMOUNT.into()).contains(&source.times.get()) && source.amount <= MAX_COST;
    require(in_range, "a scenario's source is out of range")?;
    match source.kind.get() {
        Reward::ITEM => index(source.target.get(), content.rows.items).map(drop),
        Reward::TABLE => index(source.target.get(), content.rows.tables).map(drop),
        _ => Err(LoadError::Damaged("a scenario's source is of no known kind")),
    }
}

fn goal(rows: &Sections<'_>, goal: &GoalRow) -> Checked {
    if has(goal.flags, GoalRow::IN_SCENARIO) {
        index(goal.target.get(), rows.scenarios)?;
    } else {
        index(goal.target.get(), rows.tables)?;
    }
    optional_bonus(goal.drop_bonus.get())?;
    require((0.0..=MAX_COST as f64).contains(&goal.price.get()), "a goal's price is out of range")?;
    let wants = &rows.wants[goal.wants.range()];
    require(!wants.is_empty(), "a goal wants nothing")?;
    ascending_indexes(wants.iter().map(|want| want.item.get()), rows.items)?;
    wants.iter().try_for_each(|want| band(1, want.amount.get()))
}
