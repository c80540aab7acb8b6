//! What the calls that take parameters do, in cases small enough to work out by hand.

use lootc::{Content, ContextError, Loot, Pcg32, Player, PlayerState, Progress, PurchaseError};
use serde_json::json;

use crate::support::{Sandbox, lootb};

const REEF: &str = include_str!("../../vectors/context/content.yaml");

#[test]
fn a_compiled_file_has_the_figures_and_rolls_of_its_source() {
    let sandbox = Sandbox::with("reef.yaml", REEF);
    sandbox.write("reef.lootb", lootb(REEF));
    for command in ["stats", "roll wreck --times 9"] {
        let run = |file| sandbox.json(&format!("{command} {file} --given depth=12,tide=storm,festival"));
        assert_eq!(run("reef.lootb"), run("reef.yaml"), "{command}");
    }
}

#[test]
fn an_inner_attachment_comes_first_and_an_outer_one_adds_to_each_stack() {
    let content = "
params: [{ id: cursed }]
tables:
  - id: rack
    entries:
      - { item: coin }
      - { table: arms, with: [{ item: hex, when: cursed }] }
  - { id: arms, entries: [{ item: axe, with: [{ item: edge, count: 2 }] }, { item: bow }] }
";
    let sandbox = Sandbox::with("c.yaml", content);
    let rolled = sandbox.json("roll rack c.yaml --given cursed");
    let hex = json!({ "item": "hex", "count": 1 });
    let expected = json!([
        { "item": "coin", "count": 1 },
        { "item": "axe", "count": 1, "with": [{ "item": "edge", "count": 2 }, hex] },
        { "item": "bow", "count": 1, "with": [hex] },
    ]);
    assert_eq!(rolled["rolls"][0]["drops"], expected);
    assert_eq!(rolled["given"], json!({ "cursed": true }));
    sandbox.ok("roll rack c.yaml").says("coin, axe (with edge ×2), bow").says("given cursed=false");
    sandbox.run("roll rack c.yaml --given curse").exits(2).says("did you mean `cursed`?");
}

#[test]
fn a_context_serves_only_its_own_content() {
    let reef_bytes = lootb(REEF);
    let other_bytes = lootb("tables: [{ id: reef, entries: [{ item: sand }] }]");
    let reef = Content::load(&reef_bytes).unwrap();
    let reloaded = Content::load(&reef_bytes).unwrap();
    let other = Content::load(&other_bytes).unwrap();
    let mut context = reef.context();
    assert_eq!(context.set_number("depth", 1 << 32), Err(ContextError::OutOfRange { min: -5, max: 20 }));
    assert!(reloaded.table("reef").unwrap().given(&context).is_ok());
    assert_eq!(other.table("reef").unwrap().given(&context).unwrap_err(), ContextError::OtherContent);
}

#[test]
fn a_unique_pick_among_very_many_gives_each_once() {
    let options: Vec<_> = (0..1_100).map(|option| json!({ "item": format!("card{option}") })).collect();
    let deck = json!({ "id": "deck", "entries": [{ "count": 2_000, "unique": true, "one_of": options }] });
    let bytes = lootb(&json!({ "tables": [deck] }).to_string());
    let content = Content::load(&bytes).unwrap();
    let context = content.context();
    let mut loot = Loot::default();
    for seed in 0..2 {
        content
            .table("deck")
            .unwrap()
            .given(&context)
            .unwrap()
            .roll(&mut Pcg32::new(seed), 0.0, &mut loot)
            .unwrap();
        let distinct: std::collections::BTreeSet<_> = loot.drops().iter().map(|stack| stack.item).collect();
        assert_eq!([loot.drops().len(), distinct.len()], [1_100; 2]);
    }
}

#[test]
fn a_win_resets_or_advances_other_rules_and_earns_them_no_token() {
    let bytes = lootb(
        "
pity:
  - { id: top, base_pct: 0, hard_at: 3 }
  - { id: reset, base_pct: 0, hard_at: 9, reset_by: [top], tokens_to_choose: 5 }
  - { id: advanced, base_pct: 0, hard_at: 9, advanced_by: [top], tokens_to_choose: 5 }
tables:
  - id: wish
    entries: [{ pity: top, item: a, else: { pity: reset, item: b, else: { pity: advanced, item: c } } }]
",
    );
    let content = Content::load(&bytes).unwrap();
    let mut state = PlayerState::default();
    let mut no_draws = || -> u32 { panic!("every chance is 0 or 100 %") };
    for _ in 0..3 {
        let mut player = Player::new(&mut state, 0);
        content.table("wish").unwrap().roll_drops_for(&mut player, &mut no_draws, 0.0, &mut Vec::new());
    }
    let standing = |id| content.pity(id).map(|rule| (rule.failures(&state), rule.tokens(&state)));
    assert_eq!(standing("reset"), Some((0, 2)));
    assert_eq!(standing("advanced"), Some((3, 2)));
}

#[test]
fn a_purchase_pays_every_price_or_none() {
    let bytes = lootb(REEF);
    let content = Content::load(&bytes).unwrap();
    let mut progress = Progress::default();
    progress.earn("coin", 40);
    progress.earn("kelp", 1);
    progress.purchase(&content, "dock").unwrap();
    assert_eq!(
        progress.purchase(&content, "boat"),
        Err(PurchaseError::RequirementUnmet { required: 2, level: 1 })
    );
    progress.purchase(&content, "dock").unwrap();

    let before = progress.clone();
    assert_eq!(progress.purchase(&content, "boat"), Err(PurchaseError::TooPoor { cost: 2, balance: 1 }));
    assert_eq!(progress, before);
    progress.earn("kelp", 2);
    progress.purchase(&content, "boat").unwrap();
    assert_eq!([progress.balance("coin"), progress.balance("kelp")], [5, 1]);
}

#[test]
fn tables_that_extend_one_base_share_its_conditions_and_lookups() {
    let shared_rows = |monsters: usize| {
        let mut content = "
params: [{ id: level, min: 1, max: 99 }]
tables:
  - { id: base, entries: [{ item: rune, when: level > 9, chance_pct: { formula: level / 7 }, count: 1d4 }] }
"
        .to_owned();
        content.extend(
            (0..monsters).map(|monster| format!("  - {{ id: m{monster}, extends: base, entries: [] }}\n")),
        );
        let report = Sandbox::with("c.lootb", lootb(&content)).json("inspect c.lootb");
        assert_eq!(report["features"], json!(["params", "dice-counts"]));
        let sections = report["sections"].as_array().unwrap();
        ["COND", "LKUP", "CNTS", "DICE"]
            .map(|tag| sections.iter().find(|section| section["tag"] == tag).unwrap()["rows"].clone())
    };
    assert_eq!(shared_rows(50), [1; 4]);
}
