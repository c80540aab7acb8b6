//! What the commands print for the example game.

use crate::support::{Sandbox, snapshot};

#[test]
fn previews_read_well() {
    let sandbox = Sandbox::example();
    for (name, commands) in [
        (
            "preview_tables",
            &["stats --id barrow_king --drop-bonus 25", "stats --id ruby", "roll bandit --seed 7 --times 4"]
                [..],
        ),
        (
            "preview_pity",
            &["stats --id relic", "sim barrow_king --times 20000", "tune relic --target-pct 4 --solve after"],
        ),
        (
            "preview_progression",
            &[
                "stats --id luck",
                "stats --id boon",
                "tune barrow_run --item moon_charm --target-hours 5 --percentile 99",
            ],
        ),
        ("preview_dice", &["stats --id attack", "stats --dice 2d6 --against 7", "roll soldier"]),
        ("odds", &["odds summon", "odds barrow_king --format csv"]),
    ] {
        snapshot(
            name,
            &commands
                .iter()
                .map(|arguments| format!("$ lootc {arguments}\n{}\n", sandbox.ok(arguments).out))
                .collect::<String>(),
        );
    }
}

#[test]
fn a_page_says_what_its_figures_assume() {
    let text = "\
pity: [{ id: r, base_pct: 10, hard_at: 20, advertised_pct: 10, tokens_to_choose: 9 }]
tables: [{ id: t, entries: [{ pity: r, prefer_unowned: true, one_of: [{ item: a }, { item: b }] }] }]
scenarios: [{ id: s, minutes: 60, sources: [{ table: t }] }]";
    let sandbox = Sandbox::with("c.yaml", text);
    sandbox.ok("stats c.yaml --id s").says("owns everything").says("Tokens are left out");
    sandbox
        .ok("stats c.yaml --id r --drop-bonus 100")
        .says("1.012 times the base, which the bonus makes 20 %");
    assert!(!sandbox.ok("stats c.yaml --id r").out.contains("bonus"));
}
