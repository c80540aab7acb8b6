use std::collections::BTreeMap;

use lootc::{ChaCha8, Content};
use proptest::prelude::*;

use crate::support::{Sandbox, assert_close, assert_plausible, figures, lootb, rules};
use crate::testing::seeded;

type Totals = BTreeMap<i64, f64>;

/// A term's text, and its totals from every way its dice can fall.
fn term() -> impl Strategy<Value = (String, Totals)> {
    (1..5_u32, 0..7_u32, 0..3_usize, 1..5_u32).prop_map(|(count, sides, keeping, keep)| {
        let (faces, keep): (Vec<i64>, _) = (
            if sides == 0 { vec![-1, 0, 1] } else { (1..=sides.into()).collect() },
            keep.min(count) as usize,
        );
        let ways = faces.len().pow(count);
        let mut totals = Totals::new();
        for way in 0..ways {
            let mut dice: Vec<_> =
                (0..count).map(|die| faces[way / faces.len().pow(die) % faces.len()]).collect();
            dice.sort_unstable();
            let kept = [&dice[..], &dice[dice.len() - keep..], &dice[..keep]][keeping];
            *totals.entry(kept.iter().sum()).or_default() += 1.0 / ways as f64;
        }
        let sides = if sides == 0 { "F".to_owned() } else { sides.to_string() };
        (
            format!("{count}d{sides}{}", [String::new(), format!("kh{keep}"), format!("kl{keep}")][keeping]),
            totals,
        )
    })
}

fn dice() -> impl Strategy<Value = (String, Totals)> {
    (0..5_i64, prop::collection::vec((term(), any::<bool>()), 0..3)).prop_map(|(constant, terms)| {
        terms.into_iter().fold(
            (constant.to_string(), [(constant, 1.0)].into()),
            |(text, totals): (String, Totals), ((term, faces), subtract)| {
                let mut sums = Totals::new();
                for ((total, p), (face, q)) in
                    totals.iter().flat_map(|total| faces.iter().map(move |face| (total, face)))
                {
                    *sums.entry(if subtract { total - face } else { total + face }).or_default() += p * q;
                }
                (format!("{text} {} {term}", if subtract { '-' } else { '+' }), sums)
            },
        )
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn checks_equal_brute_force_and_the_runtime_agrees((roll, rolls) in dice(), (against, againsts) in dice(), natural in 0..12_i64, margin in -4..4_i64) {
        let text = format!(
            "checks: [{{ id: c, roll: {roll}, against: {against}, outcomes: [{{ name: crit, roll_min: {natural}, margin_max: 3 }},
               {{ name: hit, margin_min: {margin} }}, {{ name: crit, roll_max: -2 }}, {{ name: miss }}] }}]"
        );
        let mut chances = BTreeMap::from(["crit", "hit", "miss"].map(|name| (name, 0.0)));
        for ((roll, p), (against, q)) in rolls.iter().flat_map(|roll| againsts.iter().map(move |against| (roll, against))) {
            let matches = [*roll >= natural && roll - against <= 3, roll - against >= margin, *roll <= -2, true];
            *chances.entry(["crit", "hit", "crit", "miss"][matches.iter().position(|&matched| matched).unwrap()]).or_default() += p * q;
        }
        let found = &figures(&text, 0.0)["checks"]["c"];
        let bytes = lootb(&text);
        let content = Content::load(&bytes).unwrap();
        let mut rng = ChaCha8::new(1);
        let outcomes: Vec<_> = (0..2_000).map(|_| content.check("c").unwrap().roll(&mut rng).outcome).collect();
        for (name, chance) in &chances {
            assert_close(&found["outcomes_pct"][name], 100.0 * chance);
            assert_plausible(outcomes.iter().filter(|outcome| *outcome == name).count(), 2_000, &found["outcomes_pct"][name]);
        }
        let possible = || chances.values().filter(|&&chance| chance > 0.0);
        prop_assert!((found["entropy_bits"].as_f64().unwrap() + possible().map(|chance| chance * chance.log2()).sum::<f64>()).abs() < 1e-9);
        prop_assert_eq!(rules(&text).contains(&"foregone-check"), possible().count() == 1);

        let mean: f64 = rolls.iter().map(|(total, chance)| *total as f64 * chance).sum();
        let variance: f64 = rolls.iter().map(|(total, chance)| (*total as f64 - mean).powi(2) * chance).sum();
        prop_assert!((found["roll"]["mean"].as_f64().unwrap() - mean).abs() < 1e-9);
        prop_assert!((found["roll"]["stdev"].as_f64().unwrap() - variance.sqrt()).abs() < 1e-9);
        assert_close(&found["roll"]["max_step_pct"], 100.0 * rolls.values().copied().fold(0.0, f64::max));
        prop_assert_eq!([found["roll"]["min"].as_i64(), found["roll"]["max"].as_i64()], [rolls.keys().next().copied(), rolls.keys().last().copied()]);
    }

    #[test]
    fn hits_to_go_down_equal_a_walk_over_every_state(stamina in 0..12_i64, hit_points in 1..12_i64, threshold in 0..5_i64, sides in 3..7_i64, bonus in -2..3_i64) {
        let damage = format!("d{sides} {bonus:+}");
        let text = format!("damage: [{{ id: d, stamina: {stamina}, hit_points: {hit_points}, threshold: {threshold}, attacks: [{{ id: a, damage: {damage} }}] }}]");
        let mut standing = BTreeMap::from([((stamina, hit_points), 1.0)]);
        let mut ends = Vec::new();
        while standing.values().sum::<f64>() > 1e-15 {
            let mut next = BTreeMap::new();
            let mut down = 0.0;
            for (((stamina, hit_points), share), face) in standing.iter().flat_map(|state| (1..=sides).map(move |face| (state, face))) {
                let hit = (face + bonus).max(0);
                let absorbed = hit.min(threshold).min(*stamina);
                let left = hit_points - (hit - absorbed);
                *(if left <= 0 { &mut down } else { next.entry((stamina - absorbed, left)).or_default() }) += share / sides as f64;
            }
            ends.push(down);
            standing = next;
        }
        let found = &figures(&text, 0.0)["damage"]["d"]["attacks"]["a"];
        assert_close(&found["mean_hits"], ends.iter().zip(1..).map(|(chance, hits)| chance * f64::from(hits)).sum());
        assert_close(&found["one_hit_pct"], 100.0 * ends[0]);
        let fewest = ends.iter().position(|&chance| chance > 0.0).unwrap() + 1;
        prop_assert_eq!(&found["min_hits"], fewest);
        assert_close(&found["hits_pct"][fewest.to_string()], 100.0 * ends[fewest - 1]);
        prop_assert_eq!(found["max_hits"].is_null(), bonus < 0);
        prop_assert!(bonus < 0 || !standing.is_empty() || found["max_hits"] == ends.len());
    }
}

#[test]
fn large_pools_keep_their_far_tails() {
    let chance = |roll: &str, bound: &str| {
        let text = format!(
            "checks: [{{ id: c, roll: {roll}, outcomes: [{{ name: rare, {bound} }}, {{ name: other }}] }}]"
        );
        figures(&text, 0.0)["checks"]["c"]["outcomes_pct"]["rare"].clone()
    };
    assert_close(&chance("100d20", "roll_min: 1999"), 100.0 * 101.0 / 20_f64.powi(100));
    assert_close(&chance("19999d2", "roll_min: 29999"), 50.0);
    assert_close(&chance("601d2", "roll_max: 602"), 100.0 * 602.0 / 2_f64.powi(601));
    assert_close(&chance("40d10kh20", "roll_max: 21"), 100.0 * 41.0 / 1e40);
    assert_close(&chance("2000d1000kl1", "roll_min: 3"), 100.0 * 0.998_f64.powi(2_000));
}

#[test]
fn a_long_fight_still_has_its_mean() {
    let text = "damage: [{ id: d, hit_points: 300000, attacks: [{ id: a, damage: d2 }, { id: b, damage: d4 - 9 }] }]";
    let attacks = &figures(text, 0.0)["damage"]["d"]["attacks"];
    // Steps of 1 or 2 overshoot a far target one time in three.
    assert_close(&attacks["a"]["mean_hits"], (300_000.0 + 1.0 / 3.0) / 1.5);
    assert!(attacks["a"]["reason"].is_string() && attacks["b"]["mean_hits"].is_null());
}

#[test]
fn kinds_that_share_an_id_are_told_apart() {
    let sandbox = Sandbox::with(
        "c.yaml",
        "tables: [{ id: x, entries: [{ item: a }] }]\nchecks: [{ id: x, roll: { low: d4, high: d6 }, outcomes: [{ name: y, roll_min: 3 }, { name: n }] }]",
    );
    sandbox.run("roll x c.yaml").exits(2).says("`tables.x` or `checks.x`");
    sandbox.run("roll checks.x c.yaml").exits(2).says("`x/low` or `x/high`");
    assert_eq!(sandbox.json("roll tables.x c.yaml")["rolls"][0]["drops"][0]["item"], "a");
    // Godot's first output for seed 7 is 1352667803, which is 5 modulo 6.
    assert_eq!(sandbox.json("roll x/high c.yaml --rng pcg32 --seed 7")["rolls"][0]["roll"], 6);
}

#[test]
fn quick_dice_need_no_files_and_sim_agrees_on_a_fight() {
    let sandbox = Sandbox::example();
    assert_close(
        &Sandbox::new().json("stats --dice d6 --against d6")["checks"]["dice"]["outcomes_pct"]["higher"],
        1500.0 / 36.0,
    );
    sandbox.run("stats --dice 2d6x").exits(1).says("column 4");
    let knife = &sandbox.json("sim soldier --times 20000")["attacks"]["knife"];
    assert!((knife["mean_hits"].as_f64().unwrap() - knife["exact_mean_hits"].as_f64().unwrap()).abs() < 0.06);
}

#[test]
fn a_band_is_not_taken_for_a_subtraction() {
    for (band, dice) in [("3-8", "`d6 + 2`"), ("0 - 5", "`d6 - 1`"), ("1-20", "`d20`")] {
        let text = format!("damage: [{{ id: c, hit_points: 20, attacks: [{{ id: s, damage: {band} }}] }}]");
        Sandbox::with("c.yaml", text).run("check c.yaml").exits(1).says(dice);
    }
    Sandbox::with("c.yaml", "checks: [{ id: c, roll: d20, against: 15 - 2, outcomes: [{ name: hit }] }]")
        .ok("check c.yaml");
}
