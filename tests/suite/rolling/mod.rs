//! Rolls under parameters, against those of the plain table written out.

mod calls;
mod pairs;

use lootc::{Content, Context, Generator, Loot, Pcg32, Player, PlayerState};
use proptest::prelude::*;
use serde_json::{Value, json};

use self::pairs::Author;
use crate::support::{assert_close, figures, lootb};
use crate::testing::seeded;

/// All that can be seen of some rolls of `top`, and after each the generator's next output.
fn transcript(content: &Content<'_>, context: &Context<'_>, seed: u64) -> Vec<Value> {
    let table = content.table("top").unwrap().given(context).unwrap();
    let mut rng = Pcg32::new(seed);
    let mut state = PlayerState::default();
    let mut loot = Loot::default();
    let mut lines = vec![(0..8).map(|entry| table.final_chance_pct(entry, 25.0)).collect()];
    for bonus in [0.0, 25.0].repeat(15) {
        table.roll_for(
            &mut Player::new(&mut state, 0).owning(&|item| item == "dew"),
            &mut rng,
            bonus,
            &mut loot,
        );
        let attached: Vec<Vec<_>> =
            (0..loot.drops().len()).map(|stack| loot.attached_to(stack).collect()).collect();
        let attempts = format!("{:?}", loot.pity_attempts());
        lines.push(json!([
            loot.drops(),
            attached,
            attempts,
            table.roll_gold(&mut rng),
            table.xp_base(),
            rng.next_u32()
        ]));
    }
    lines
}

fn assert_same_figure(varying: &Value, plain: &Value) {
    match plain.as_f64() {
        Some(expected) => assert_close(varying, expected),
        None => assert_eq!(varying, plain),
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_roll_equals_that_of_the_plain_table_draw_for_draw(seed: u64) {
        let mut author = Author::new(seed);
        let pair = author.content();
        let varying_bytes = lootb(&pair.varying.to_string());
        let plain_bytes = lootb(&pair.plain.to_string());
        let varying = Content::load(&varying_bytes).unwrap();
        let plain = Content::load(&plain_bytes).unwrap();

        let mut context = varying.context();
        context.set_number("level", author.values.level.into()).unwrap();
        context.set_choice("tier", author.values.tier()).unwrap();
        context.set_flag("lamp", author.values.lamp).unwrap();
        context.set_flag("event", author.values.event).unwrap();
        let expected = transcript(&plain, &plain.context(), seed);
        prop_assert_eq!(transcript(&varying, &context, seed), expected, "{}\n{}", pair.varying, pair.plain);
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn the_figures_equal_those_of_the_plain_table(seed: u64) {
        let mut author = Author::new(seed);
        let mut pair = author.content();
        pair.varying["params"] = author.values.as_defaults();
        let varying = &figures(&pair.varying.to_string(), 25.0)["tables"]["top"];
        let plain = &figures(&pair.plain.to_string(), 25.0)["tables"]["top"];

        prop_assert_eq!(&varying["gold"], &plain["gold"]);
        let items = varying["items"].as_object().unwrap().keys().chain(plain["items"].as_object().unwrap().keys());
        for item in items {
            for figure in ["chance_pct", "expected_count"] {
                let of = |table: &Value| table["items"].get(item).map_or(json!(0.0), |item| item[figure].clone());
                assert_same_figure(&of(varying), &of(plain));
            }
        }
    }
}
