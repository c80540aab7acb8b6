use lootc::{ChaCha8, Content, Player, PlayerState};

use crate::support::{Sandbox, lootb};

fn content(scale: f64) -> String {
    format!(
        "pity: [{{ id: p, base_pct: {scale}, step_pct: 0.5, after_failures: {} }}]
tables: [{{ id: t, entries: [{{ item: gem, chance_pct: {} }}, {{ pity: p, one_of: [{{ item: a, weight: 9 }}, {{ item: b }}] }}] }}]",
        if scale == 1.0 { 20 } else { 62 },
        5.0 * scale
    )
}

/// One player's counts, as a row for the flat item, one for an item behind pity, and one for the rule.
fn live_rows(content: &Content<'_>, seed: u64, rolls: usize) -> [String; 3] {
    let mut state = PlayerState::default();
    let mut rng = ChaCha8::new(seed);
    let mut drops = Vec::new();
    let mut seen = [0; 3];
    for _ in 0..rolls {
        content.table("t").unwrap().roll_drops_for(
            &mut Player::new(&mut state, 0),
            &mut rng,
            0.0,
            &mut drops,
        );
        drops.iter().for_each(|stack| {
            seen[["gem", "a", "b"].iter().position(|item| *item == stack.item).unwrap()] += 1
        });
    }
    [
        format!("t,gem,{rolls},{},,,", seen[0]),
        format!("t,a,{rolls},{},,,", seen[1]),
        format!(",,,,p,{rolls},{}", seen[1] + seen[2]),
    ]
}

/// For each of the three kinds of row, the p-values of 200 games that really roll `live`.
fn p_values(live: &str) -> [Vec<f64>; 3] {
    let bytes = lootb(live);
    let live = Content::load(&bytes).unwrap();
    let rows: Vec<_> = (0..200).flat_map(|seed| live_rows(&live, seed, 4_000)).collect();
    let sandbox = Sandbox::with("c.yaml", content(1.0));
    sandbox.write("live.csv", format!("table,item,rolls,drops,pity,attempts,wins\n{}\n", rows.join("\n")));
    let report = sandbox.run("audit live.csv c.yaml --format json").json();
    [0, 1, 2].map(|kind| {
        report["rows"]
            .as_array()
            .unwrap()
            .iter()
            .skip(kind)
            .step_by(3)
            .map(|row| row["p_value"].as_f64().unwrap())
            .collect()
    })
}

#[test]
fn honest_data_rarely_fails_and_the_variance_is_not_too_generous() {
    for p_values in p_values(&content(1.0)) {
        let below = |level| p_values.iter().filter(|&&p| p < level).count();
        assert!(below(0.01) <= 6, "{p_values:?}");
        // With a binomial's variance, next to none of the pity rows would come this low.
        assert!((15..=75).contains(&below(0.25)), "{}", below(0.25));
    }
}

#[test]
fn a_halved_rate_fails() {
    for p_values in p_values(&content(0.5)) {
        assert!(p_values.iter().all(|&p| p < 0.01 / 3.0), "{p_values:?}");
    }
}

#[test]
fn the_verdict_sets_the_exit_code_for_a_sheet_as_saved() {
    let sandbox = Sandbox::with("c.yaml", content(1.0));
    sandbox.write(
        "live.csv",
        "\u{feff}Week 12\r\n\r\nTable;Item;Rolls;Drops\r\nt;gem;10.000;512\r\nTotal;;10.000;512\r\n",
    );
    sandbox.ok("audit live.csv c.yaml").says("512 of 10,000");
    sandbox
        .edit("live.csv", "gem;10.000;512", "gem;10.000;250")
        .run("audit live.csv c.yaml")
        .exits(1)
        .says("TOO RARE");
    sandbox
        .edit("live.csv", "t;gem", "t;gme")
        .run("audit live.csv c.yaml")
        .exits(1)
        .says("live.csv:4:3")
        .says("did you mean `gem`");
}

#[test]
fn many_players_each_stop_partway_to_a_win() {
    let sandbox = Sandbox::with("c.yaml", content(1.0));
    sandbox
        .write("live.csv", "pity,attempts,wins,players\np,1000000,29500,5000\n")
        .ok("audit live.csv c.yaml");
    sandbox.edit("live.csv", ",5000", ",").run("audit live.csv c.yaml").exits(1).says("`players` column");
}

#[test]
fn a_rate_that_new_players_first_picks_explain_is_not_called_wrong() {
    let table = "entries: [{ prefer_unowned: true, one_of: [{ item: a, weight: 99 }, { item: b }] }]";
    let sandbox = Sandbox::with("t.yaml", table);
    let audit = |row: &str| {
        sandbox.write("live.csv", format!("table,item,rolls,drops,players\n{row}"));
        sandbox.run("audit live.csv t.yaml")
    };
    // Each of 200 players has `b` by the second of ten rolls, and 1 % of the other eight give it again.
    audit("t,b,2000,216,200").exits(1).says("`prefer_unowned` moves its rate");
    audit("t,b,2000,216,1").exits(1).says("TOO COMMON");
    audit("t,b,2000,21,1").exits(0);
}
