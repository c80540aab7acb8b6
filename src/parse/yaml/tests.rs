use proptest::prelude::*;

use super::*;
use crate::testing::{mutations, seeded};

const SAMPLES: [&str; 3] = [
    "# zone\ntables:\n  - id: a b\n    gold_max: 10   # most\n    entries:\n      - { item: x:y, chance_pct: 0.5 }\n\n      - item: 'poción'\n        tags: [1, -2, \"c d\", [e], {}]\n        else:\n          item: ~\n",
    "tables:\r\n- id: 80 Endo\r\n  entries:\r\n  - 4d6 - 1\r\n  - true\r\n  note:\r\n\"k\": 1/128",
    "---\n  - a: 1.\n    b:\n    - c\n    d: e#f\n  - (g)\n",
];
const PIECES: &[&str] = &[
    " ", "  ", "\n", "\r\n", "\r", "\t", "- ", "-", ":", ": ", "#", " #", ",", "[", "]", "{", "}", "'", "\"",
    "\\", "?", "&a ", "*a", "!", "|", ">", "%", "---", "...", "<<", "0", "00", ".", "e3", "0x", "_", "null",
    "é", "\u{85}", "~",
];

#[test]
fn the_fast_reader_takes_ordinary_content() {
    for sample in SAMPLES {
        assert_eq!(Ok(vec![plain::decode(sample).expect(sample)]), decode_in_full(sample));
    }
}

#[test]
fn merges_chain_and_own_keys_win() {
    let documents = decode("a: &a {x: 1, y: 1}\nb: &b {<<: *a, y: 2}\nc: {<<: [*b, {z: 3, x: 9}]}").unwrap();
    assert!(documents[0].get("c").unwrap().means_the_same(&decode("{x: 1, y: 2, z: 3}").unwrap()[0]));
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn whatever_the_fast_reader_takes_serde_yaml_reads_alike(text in mutations(&SAMPLES, PIECES)) {
        if let Some(fast) = plain::decode(&text) {
            prop_assert_eq!(Ok(vec![fast]), decode_in_full(&text));
        }
        outline(&text);
    }
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn any_text_survives_being_written_as_a_scalar(text in "(?s).{0,8}|[a-z0-9 :#.,-]{0,5}") {
        let read = decode_in_full(&format!("[{}]", scalar(&text)));
        prop_assert_eq!(read, Ok(vec![Value::List(vec![Value::text(&text)])]));
    }
}
