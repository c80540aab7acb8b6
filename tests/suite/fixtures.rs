//! Files that users stored in format 1. Every later release must open them and roll the same, so
//! nothing under `tests/fixtures` is ever regenerated.

use lootc::store::ProgressStore;
use lootc::{ChaCha8, Content, Player, PlayerState};
use serde_json::Value;

use crate::support::{Sandbox, lootb, repository};

const CONTENT: &[u8] = include_bytes!("../fixtures/format1/content.lootb");
const STATE: &str = include_str!("../fixtures/format1/player-state.json");

fn assert_rolls_as_recorded(folder: &str) {
    let fixture =
        |name: &str| std::fs::read(repository().join("tests/fixtures").join(folder).join(name)).unwrap();
    let sandbox = Sandbox::with("content.lootb", fixture("content.lootb"));
    sandbox.write("content.yaml", fixture("content.yaml"));
    let recorded: Value = serde_json::from_slice(&fixture("rolls.json")).unwrap();
    for (arguments, rolls) in recorded.as_object().unwrap() {
        for source in ["content.lootb", "content.yaml"] {
            assert_eq!(
                &sandbox.json(&format!("roll {arguments} {source}"))["rolls"],
                rolls,
                "{arguments} {source}"
            );
        }
    }
}

#[test]
fn the_binary_and_its_source_roll_what_they_always_did() {
    assert_rolls_as_recorded("format1");
}

#[test]
fn so_do_those_with_parameters() {
    assert_rolls_as_recorded("format1-params");
}

/// Clients and servers compare hashes, so an upgrade of the compiler alone must not change one.
#[test]
fn the_source_compiles_to_the_released_bytes() {
    assert!(lootb(include_str!("../fixtures/format1/content.yaml")) == CONTENT);
}

#[test]
fn the_player_state_carries_on_where_it_was() {
    let (content, mut state) =
        (Content::load(CONTENT).unwrap(), serde_json::from_str::<PlayerState>(STATE).unwrap());
    let (legendary, relic) = (content.pity("legendary_companion").unwrap(), content.pity("relic").unwrap());
    assert_eq!(
        (legendary.failures(&state), legendary.tokens(&state), legendary.chance_pct(&state, 0.0)),
        (79, 150, 100.0)
    );
    let mut player = Player::new(&mut state, 20_000 * 86_400);
    assert_eq!(relic.wins_left(&player), Some(1));
    let mut drops = Vec::new();
    content.table("summon").unwrap().roll_drops_for(&mut player, &mut ChaCha8::new(1), 0.0, &mut drops);
    assert_eq!(drops[0].item, "phoenix");

    let newer = serde_json::from_str::<PlayerState>(&STATE.replace("\"version\": 1", "\"version\": 2"));
    assert!(newer.unwrap_err().to_string().contains("upgrade lootc"));
}

#[test]
fn the_progress_file_opens_whole() {
    let saved = include_str!("../fixtures/format1/progress.yml");
    let (sandbox, content) = (Sandbox::with("progress.yml", saved), Content::load(CONTENT).unwrap());
    let store = ProgressStore::new(sandbox.path("progress.yml"));
    store.load().and_then(|()| store.save()).unwrap();
    assert_eq!(sandbox.read("progress.yml"), saved);
    let purchase = store.purchase(&content, "76561198", "hp").unwrap();
    assert_eq!((purchase.level, purchase.cost, purchase.balance), (3, 97, 23));

    sandbox.edit("progress.yml", "lootc_format: 1", "lootc_format: 2");
    assert!(store.load().unwrap_err().to_string().contains("upgrade lootc"));
}
