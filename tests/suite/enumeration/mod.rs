//! Every figure of random content against an exact enumeration of the runtime itself. What is
//! too large to enumerate is in `by_hand`.

mod by_hand;
mod chain;
mod content;
mod features;
mod players;
mod rolls;

use lootc::Content;
use serde_json::Value;

use self::chain::{Chain, LONGEST_WAIT};
use self::content::{Case, Features, TABLES, marker};
use self::rolls::{Drops, Enumerator, TooLarge, WITH, pair};
use crate::support::{assert_close, compile};
use crate::testing::seeded;

/// Prints the content of the case that fails.
struct Witness<'c>(&'c Case);

impl Drop for Witness<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("with a bonus of {} %:\n{}", self.0.bonus_pct, self.0.content);
        }
    }
}

/// How many trials were small enough to compare.
#[derive(Debug, Default)]
struct Compared {
    tables: u32,
    /// Tables in which pity attempts depend on each other.
    joint_tables: u32,
    entry_lists: u32,
    scenarios: u32,
    attachments: usize,
    groups: usize,
}

#[test]
fn every_figure_agrees_with_an_enumeration_of_the_runtime() {
    let cases = seeded(400).cases;
    let compared = compare_all(cases, Features::Basic);
    let enough = compared.tables >= 2 * cases
        && compared.joint_tables >= cases / 2
        && compared.entry_lists >= cases / 6
        && compared.scenarios >= cases / 4;
    assert!(enough, "too much of the content is too large to enumerate: {compared:?}");
}

#[test]
fn so_do_dice_unique_picks_attachments_groups_and_linked_rules() {
    let cases = seeded(400).cases;
    let compared = compare_all(cases, Features::All);
    let enough = compared.tables >= cases
        && compared.joint_tables >= cases / 4
        && compared.attachments >= cases as usize
        && compared.groups >= cases as usize;
    assert!(enough, "too much of the content is too large to enumerate: {compared:?}");
}

fn compare_all(cases: u32, features: Features) -> Compared {
    let mut compared = Compared::default();
    for seed in 0..cases {
        let case = Case::new(seed.into(), features);
        let _witness = Witness(&case);
        // What was compared before the case grew too large still counts.
        let (Ok(()) | Err(TooLarge)) = compare(&case, &mut compared);
    }
    compared
}

fn compare(case: &Case, compared: &mut Compared) -> Result<(), TooLarge> {
    let compiled = compile(&case.content.to_string());
    let bytes = compiled.lootb().unwrap_or_else(|| panic!("{:#?}", compiled.diagnostics()));
    let content = Content::load(&bytes).unwrap();
    let mut enumerator = Enumerator::new(&content, case.bonus_pct);
    let mut figures = compiled.figures(case.bonus_pct).unwrap();
    leave_out_waits_behind_ownership(&mut figures, case);

    for table in TABLES.into_iter().rev() {
        let Ok(chain) = Chain::new(&mut enumerator, &[(table, 1.0)]) else { continue };
        let figures = &figures["tables"][table];
        compare_table(figures, &chain);
        let items = case.content["items"].as_array().map_or(&[][..], Vec::as_slice);
        compare_worth(figures, &chain, items);
        compared.groups += compare_groups(figures, &chain, items);
        compared.attachments += compare_attachments(figures, &chain);
        compared.tables += 1;
        compared.joint_tables += u32::from(figures.to_string().contains("long_run_chance_pct"));
        if case.is_marked && table == TABLES[0] {
            compare_entries(&figures["entries"], &chain);
            compared.entry_lists += 1;
        }
    }

    let sources = case.content["scenarios"][0]["sources"].as_array().unwrap();
    let sources: Vec<_> = sources
        .iter()
        .map(|source| (source["table"].as_str().unwrap(), source["times"].as_f64().unwrap()))
        .collect();
    compare_scenario(&figures["scenarios"]["run"], &Chain::new(&mut enumerator, &sources)?);
    compared.scenarios += 1;
    Ok(())
}

/// The enumeration's player owns everything, and those waits are a new player's. `goals` compares them.
fn leave_out_waits_behind_ownership(figures: &mut Value, case: &Case) {
    let sources = case.content["scenarios"][0]["sources"].as_array().unwrap();
    for table in TABLES {
        if !figures["tables"][table]["notes"].to_string().contains("prefer unowned") {
            continue;
        }
        leave_out_waits(&mut figures["tables"][table]);
        if sources.iter().any(|source| source["table"] == table) {
            leave_out_waits(&mut figures["scenarios"]["run"]);
        }
    }
}

fn leave_out_waits(figures: &mut Value) {
    if let Some(members) = figures.as_object_mut() {
        members.retain(|name, _| !name.ends_with("_p50"));
        members.values_mut().for_each(leave_out_waits);
    }
}

fn count(drops: &Drops, item: &str) -> u64 {
    drops.get(item).copied().unwrap_or(0)
}

fn compare_table(figures: &Value, chain: &Chain) {
    assert_long_run_chance(&figures["empty_pct"], chain, Drops::is_empty);
    for (item, figures) in listed_items(figures, chain) {
        compare_drop(figures, chain, |drops| count(drops, item));
    }
}

fn compare_drop(figures: &Value, chain: &Chain, amount: impl Fn(&Drops) -> u64) {
    compare_rate(figures, chain, &amount);
    assert_eq!(figures["max_count"].as_u64(), chain.all_drops().map(&amount).max(), "{figures}");
    assert_eq!(figures.get("long_run_chance_pct").unwrap_or(&figures["chance_pct"]), &figures["chance_pct"]);
    compare_waits(figures, "rolls", &chain.still_waiting(|drops| amount(drops) > 0));
}

fn compare_rate(figures: &Value, chain: &Chain, amount: impl Fn(&Drops) -> u64) {
    assert_long_run_chance(&figures["chance_pct"], chain, |drops| amount(drops) > 0);
    assert_close(&figures["expected_count"], chain.long_run_mean(|drops| amount(drops) as f64));
}

fn compare_worth(figures: &Value, chain: &Chain, items: &[Value]) {
    let value = |key: &str| {
        let item = items.iter().find(|item| item["id"] == key.rsplit(WITH).next().unwrap());
        item.and_then(|item| item["value"].as_f64()).unwrap_or(0.0)
    };
    let worth = |drops: &Drops| drops.iter().map(|(key, &count)| value(key) * count as f64).sum();
    assert_close(&figures["expected_value"], chain.long_run_mean(worth));
}

/// Returns how many were listed.
fn compare_groups(figures: &Value, chain: &Chain, items: &[Value]) -> usize {
    let mut listed = 0;
    for (section, name) in [("rarities", "rare"), ("rarities", "affix"), ("tags", "x"), ("tags", "y")] {
        let is_member = |item: &&Value| {
            item["rarity"] == name || item["tags"].as_array().is_some_and(|tags| tags.contains(&name.into()))
        };
        let members: Vec<_> =
            items.iter().filter(is_member).map(|item| item["id"].as_str().unwrap()).collect();
        let amount = |drops: &Drops| members.iter().map(|item| count(drops, item)).sum::<u64>();
        match figures[section].get(name) {
            Some(group) => {
                compare_drop(group, chain, amount);
                listed += 1;
            }
            None => assert!(chain.all_drops().all(|drops| amount(drops) == 0), "{name} is not listed"),
        }
    }
    listed
}

/// Returns how many were listed.
fn compare_attachments(figures: &Value, chain: &Chain) -> usize {
    let mut listed = Vec::new();
    for (item, drop) in figures["items"].as_object().unwrap() {
        for (attached, figures) in drop["with"].as_object().into_iter().flatten() {
            let key = pair(item, attached);
            compare_rate(figures, chain, |drops| count(drops, &key));
            listed.push(key);
        }
    }
    assert!(chain.all_drops().flat_map(Drops::keys).all(|key| !key.contains(WITH) || listed.contains(key)));
    listed.len()
}

fn compare_entries(entries: &Value, chain: &Chain) {
    for (position, entry) in entries.as_array().unwrap().iter().enumerate() {
        let links = std::iter::successors(Some(entry), |link| link.get("else"));
        for (depth, link) in links.enumerate() {
            let copies = chain.long_run_mean(|drops| count(drops, &marker(position, depth)) as f64);
            assert_close(&link["expected_copies"], copies);
            let is_reached =
                |drops: &Drops| (0..depth).all(|above| !drops.contains_key(&marker(position, above)));
            let reached = chain.long_run_mean(|drops| is_reached(drops).into());
            if reached > 0.0 {
                assert_close(&link["final_chance_pct"], 100.0 * copies / reached);
            }
        }
    }
}

fn compare_scenario(figures: &Value, chain: &Chain) {
    for (item, income) in listed_items(figures, chain) {
        let mean = chain.long_run_mean(|drops| count(drops, item) as f64);
        assert_close(&income["expected_count"], mean);
        assert_close(&income["per_hour"], mean * 60.0 / figures["minutes"].as_f64().unwrap());
        if income.get("runs_p50").is_none() {
            continue;
        }
        let hit = chain.first_mean(|drops| drops.contains_key(item).into());
        let miss = chain.first_mean(|drops| (!drops.contains_key(item)).into());
        assert_chance(&income["chance_pct"], hit, miss);
        compare_waits(income, "runs", &chain.still_waiting(|drops| drops.contains_key(item)));
    }
}

/// Having checked that nothing drops which is not listed.
fn listed_items<'f>(figures: &'f Value, chain: &Chain) -> &'f serde_json::Map<String, Value> {
    let items = figures["items"].as_object().unwrap();
    assert!(
        chain.all_drops().flat_map(Drops::keys).all(|item| item.contains(WITH) || items.contains_key(item))
    );
    items
}

fn compare_waits(figures: &Value, unit: &str, waiting: &[f64]) {
    if figures.get(format!("{unit}_p50")).is_none() {
        return;
    }
    assert_eq!(figures.get("reason"), None);
    for (name, left) in [("p50", 0.5), ("p90", 0.1), ("p99", 0.01)] {
        let figure = figures[format!("{unit}_{name}")].as_u64();
        // A share that only creeps towards the quantile comes within rounding of it, yet never gets there.
        let crosses = |shares: &[f64]| shares[1] <= left * (1.0 + 1e-13) && shares[0] - shares[1] > 1e-11;
        let trials = waiting.windows(2).position(crosses).map(|before| before + 1);
        assert_eq!(
            figure.filter(|&trials| trials <= LONGEST_WAIT),
            trials.map(|trials| trials as u64),
            "{figures}"
        );
    }
}

#[track_caller]
fn assert_long_run_chance(figure: &Value, chain: &Chain, happens: impl Fn(&Drops) -> bool) {
    let hit = chain.long_run_mean(|drops| happens(drops).into());
    let miss = chain.long_run_mean(|drops| (!happens(drops)).into());
    assert_chance(figure, hit, miss);
}

#[track_caller]
fn assert_chance(figure: &Value, hit: f64, miss: f64) {
    assert_close(figure, 100.0 * hit);
    assert_eq!(figure == 100.0, miss == 0.0, "only a certainty is 100: {figure}, missed at {miss}");
}
