//! What `--max-change` stops, and for whom.

use serde_json::json;

use super::{Edited, change, each, places};
use crate::support::assert_close;

const WOLF: &str = "\
tables:
  - id: wolf
    entries:
      - { item: pelt, chance_pct: 50 }
      - { item: ruby, chance_pct: 1 }
";

#[test]
fn a_drop_is_judged_at_the_bonus_cap() {
    let edited = Edited::new(WOLF, "pct: 1 ", "pct: 1, bonus: false ");
    edited.diff("--max-change 40").exits(1).says("ruby from wolf, at the bonus cap").says("2 % → 1 %");
    edited.diff("--max-change 50").exits(0);
    let halved = json!({
        "stat": "bonus_cap.tables.wolf.items.ruby.chance_pct", "before": 2.0, "after": 1.0, "case": "at the bonus cap"
    });
    assert_eq!(change(&edited.json(""), "bonus_cap.tables.wolf.items.ruby.chance_pct"), &halved);
}

#[test]
fn the_cap_is_each_profiles_own() {
    let with_profiles = |profiles: &str| {
        Edited::new(&format!("{WOLF}profiles: {profiles}"), "pct: 1 ", "pct: 1, bonus: false ")
            .diff("--max-change 40")
    };
    with_profiles("[{ id: default, drop_bonus_cap_pct: 25 }]").exits(0).says("1.25 % → 1 %");
    with_profiles("[{ id: default, drop_bonus_cap_pct: 0 }]").exits(0).says("bonus unset → false");
    with_profiles("[{ id: default, drop_bonus_cap_pct: 25 }, { id: event, drop_bonus_cap_pct: 300 }]")
        .exits(1)
        .says("at the bonus cap of event");
}

#[test]
fn a_raised_cap_and_a_raised_chance_count_together() {
    let text = |cap, chance| {
        format!(
            "profiles: [{{ id: p, drop_bonus_cap_pct: {cap} }}]\ntables: [{{ id: t, entries: [{{ item: a, chance_pct: {chance} }}] }}]"
        )
    };
    Edited::between(&text(100, 10), &text(140, 14)).diff("--max-change 50").exits(1).says("from 20 to 33.6");
}

#[test]
fn a_shared_table_is_judged_at_the_cap_in_those_that_use_it() {
    let text = "\
tables:
  - { id: gems, allow: [max-change], entries: [{ item: ruby, chance_pct: 10, bonus: false }] }
  - { id: wolf, entries: [{ table: gems, chance_pct: 10 }, { item: ruby, chance_pct: 2, bonus: false }] }";
    // The mean goes from 3 % to 4 %, and at the cap from 4 % to 6 %.
    let edited = Edited::new(text, "chance_pct: 10, bonus", "chance_pct: 20, bonus");
    edited.diff("--max-change 40").exits(1).says("at the bonus cap goes from 0.04 to 0.06");
    edited.diff("--max-change 50").exits(0);
}

#[test]
fn a_change_that_is_the_same_for_everyone_is_told_once() {
    let report = Edited::new(WOLF, "pct: 1 ", "pct: 2 ").json("");
    let rubies =
        each(&report, "changes", "stat").into_iter().filter(|stat| stat.ends_with("ruby.chance_pct"));
    assert_eq!(rubies.collect::<Vec<_>>(), ["tables.wolf.items.ruby.chance_pct"]);
}

#[test]
fn a_drop_is_judged_for_a_new_player() {
    let text = "\
pity: [{ id: p, base_pct: 1, hard_at: 10 }]
tables:
  - { id: pull, entries: [{ pity: p, item: fox }] }
  - { id: pair, entries: [{ table: pull, count_min: 2, count_max: 2 }] }";
    let edited = Edited::new(text, "base_pct: 1", "base_pct: 2");
    edited.diff("--max-change 40").exits(1).says("for a new player goes from 1 to 2");
    let report = edited.json("");
    assert_close(
        &change(&report, "new_player.tables.pair.items.fox.chance_pct")["after"],
        100.0 - 98.0 * 0.98,
    );
}

const GAME: &str = "\
items: [{ id: crown, name: Crown, rarity: rare }, { id: coin }, { id: gem }, { id: a }, { id: b }, { id: c }]
pity:
  - { id: daily, base_pct: 1, cap: { max: 2, per: day, instead: { item: coin, count_min: 1, count_max: 9 } } }
  - { id: other, base_pct: 1 }
  - { id: star, base_pct: 50, hard_at: 20, featured: { chance_pct: 50, guarantee_after: 3 } }
tables:
  - { id: wolf, entries: [{ pity: daily, item: crown }, { one_of: [{ item: a, weight: 999 }, { item: b }] }] }
tracks:
  - { id: hp, key: health, currency: coin, max_level: 1, cost: { values: [9, 1] }, effect: { per_level: 5 } }
offers: [{ id: shrine, choices: 1, pool: [a, b], reroll_tokens: 0 }]
checks: [{ id: hit, roll: d20, outcomes: [{ name: crit, margin_min: 20 }, { name: miss }] }]
";

#[test]
fn what_players_feel_is_stopped_with_or_without_a_figure() {
    for (old, new, told) in [
        ("{ one_of", "{ prefer_unowned: true, one_of", "prefer_unowned"),
        ("count_max: 9", "count_max: 9000", "5 → 4500.5"),
        ("instead: { item: coin", "instead: { item: gem", "coin → gem"),
        ("per: day", "per: session", "day → session"),
        ("pity: daily", "pity: other", "daily → other"),
        ("guarantee_after: 3", "guarantee_after: 9", "featured.max_attempts"),
        ("currency: coin", "currency: gem", "coin → gem"),
        ("key: health", "key: speed", "health → speed"),
        (", effect: { per_level: 5 }", "", "at_top_level"),
        ("max_level: 1", "max_level: 2", "5 → 10"),
        ("pool: [a, b]", "pool: [a, c]", "b → c"),
        ("reroll_tokens: 0", "reroll_tokens: 5", "max_rerolls"),
        ("name: crit", "name: critical", "outcomes_pct.critical"),
    ] {
        let report = Edited::new(GAME, old, new).json("--max-change 40");
        let messages = each(&report, "diagnostics", "message");
        assert!(report["errors"] == 1 && messages[0].contains(told), "{new}: {messages:?}");
    }
}

#[test]
fn what_is_small_or_only_told_is_listed_and_passes() {
    for (old, new, listed) in [
        ("name: Crown", "name: Tiara", "name Crown → Tiara"),
        ("rarity: rare", "rarity: epic, meta: { icon: 3 }", "meta unset → { icon: 3 }"),
        ("count_min: 1", "count_min: 3", "cap.instead.count_min 1 → 3"),
        ("pool: [a, b]", "pool: [b, a]", "moves in pool"),
    ] {
        let ran = Edited::new(GAME, old, new).diff("--max-change 40").exits(0).says(listed);
        assert!(!ran.out.contains("No figure has moved"));
    }
}

#[test]
fn a_figure_that_is_not_known_does_not_pass() {
    let offer = |tokens, pool| {
        format!(
            "offers: [{{ id: o, pool: [{pool}], fallback: [x, y, z], ban_tokens: {tokens}, reroll_tokens: {tokens} }}]"
        )
    };
    for edited in [
        Edited::between(&offer(600, "a, b, c, d"), &offer(601, "a, b, c, d")),
        Edited::between(&offer(60, "a, b, c, d"), &many_offers(&offer(60, "b, a, c, d"))),
    ] {
        edited.diff("--max-change 40").exits(1).says("is not known: there are too many combinations");
        edited.diff("").exits(0);
    }
}

/// Offers share one budget, so among many the first has too many combinations.
fn many_offers(first: &str) -> String {
    let others: String = (0..99).map(|number| format!(", {{ id: o{number}, pool: [a, b, c] }}")).collect();
    format!("{}{others}]", first.trim_end_matches(']'))
}

#[test]
fn a_finding_is_placed_on_the_edit_that_caused_it() {
    let text = "\
tables:
  - id: gems
    entries:
      - { item: opal, chance_pct: 10 }
      - { item: ruby, chance_pct: 1 }
  - id: wolf
    gold_max: 10
    entries:
      - { item: pelt, chance_pct: 50 }
      - { table: gems, chance_pct: 10 }
  - { id: bear, entries: [{ table: gems }] }";
    let edited = Edited::new(text, "pct: 1 ", "pct: 5 ");
    edited.0.edit("new.yaml", "opal, chance_pct: 10", "opal, chance_pct: 11");
    edited.0.edit("new.yaml", "pelt, chance_pct: 50", "pelt, chance_pct: 51");
    edited.0.edit("new.yaml", "gold_max: 10", "gold_max: 30");
    let report = edited.json("--max-change 50");
    assert_eq!(places(&report, "diagnostics"), ["new.yaml:5", "new.yaml:7"]);
    assert!(each(&report, "diagnostics", "message")[0].ends_with("3 definitions go over"));
    assert_eq!(change(&report, "tables.wolf.items.ruby.chance_pct")["through"], json!(["tables.gems"]));
    assert!(change(&report, "tables.wolf.items.pelt.chance_pct").get("through").is_none());
}

#[test]
fn an_old_side_that_was_not_all_read_fails_closed_and_is_noted_in_every_format() {
    let edited =
        Edited::new(&WOLF.replace("chance_pct: 1 ", "chanse_pct: 1 "), "chanse_pct: 1", "chance_pct: 90");
    let notes = edited.json("")["notes"].take();
    let note = notes[0].as_str().unwrap();
    assert!(
        each(&edited.json("--max-change 50"), "diagnostics", "message")[0]
            .contains(note.trim_end_matches('.'))
    );
    for format in ["human", "markdown"] {
        edited.diff(&format!("--format {format} --max-change 50")).exits(1).says("--allow-unread");
        for flags in ["", "--max-change 50 --allow-unread"] {
            assert!(
                edited.diff(&format!("--format {format} {flags}")).exits(0).out.contains("Not compared: ")
            );
        }
    }
}

#[test]
fn an_item_cannot_slip_out_from_behind_a_cap_or_into_prefer_unowned() {
    let text = "\
params: [{ id: event }]
pity: [{ id: daily, base_pct: 50, cap: { max: 1, per: day } }]
tables:
  - { id: capped, entries: [{ pity: daily, item: key }] }
  - { id: twin, entries: [{ pity: daily, item: key }] }
  - { id: free, entries: [{ item: key, chance_pct: 50 }] }
  - { id: plain, entries: [{ one_of: [{ item: a, weight: 99 }, { item: b }] }] }
  - { id: kind, entries: [{ prefer_unowned: true, one_of: [{ item: a, weight: 99 }, { item: b }] }] }
  - { id: boss, entries: [{ table: capped }, { table: plain }] }
  - { id: chest, entries: [{ when: not event, table: free }, { when: event, table: twin }] }
  - { id: pair, entries: [{ table: twin, chance_pct: 100 }, { table: twin }] }
  - { id: sure, entries: [{ item: key, else: { table: twin } }] }
";
    for (old, new, told) in [
        ("table: capped", "table: free", "key: behind pity rule daily → nothing"),
        ("table: plain", "table: kind", "a: behind nothing → prefer_unowned"),
        ("twin, chance_pct", "free, chance_pct", "→ pity rule daily and no cap on another way"),
        ("event, table: twin", "event, table: free", "key: given event, behind pity rule daily → nothing"),
    ] {
        let report = Edited::new(text, old, new).json("--max-change 50");
        let messages = each(&report, "diagnostics", "message");
        assert!(report["errors"] == 1 && messages[0].contains(told), "{new}: {messages:?}");
    }
    for (old, new) in [("table: capped", "table: twin"), (", else: { table: twin }", "")] {
        Edited::new(text, old, new).diff("--max-change 0").exits(0);
    }
}

#[test]
fn a_new_rarity_or_tag_does_not_fail_a_small_edit_beside_it() {
    let game = |label: &str, chance: u32| {
        format!(
            "items: [{{ id: a, {label} }}, {{ id: b, rarity: common }}]
tables: [{{ id: t, entries: [{{ item: a, chance_pct: 1 }}, {{ item: b, chance_pct: {chance} }}] }}]"
        )
    };
    let before = game("rarity: epic", 50);
    for label in ["rarity: mythic", "rarity: common", "rarity: epic, tags: [gem]"] {
        Edited::between(&before, &game(label, 51)).diff("--max-change 50").exits(0);
        Edited::between(&before, &game(label, 90)).diff("--max-change 50").exits(1);
    }
}
