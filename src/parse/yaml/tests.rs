use proptest::prelude::*;

use super::events::{Node, nodes};
use super::*;
use crate::parse::Layout;
use crate::testing::{mutations, seeded};

const SAMPLES: [&str; 3] = [
    "# zone\ntables:\n  - id: a b\n    entries:\n      - { item: x:y, name: 1.50 }\n\n      - item: 'poción'\n        tags: [1, -2, \"c d\", [e], {}]\n",
    "a: [\"]\", ['}', [Wolf's, { b: \"c]\" }, # ]\n  [x, [y]]]]]\n",
    "a: &a { x: [1] }\nb: &a [*a, { <<: *a }]\nc: *a\n",
];
const PIECES: &[&str] = &[
    " ", "\n", "\r", "\t", "- ", ":", ": ", " #", ",", "[", "]", "{", "}", "'", "\"", "\\", "? ", "&a ",
    "*a", "!<]> ", "|", "---", "<<", "0x", "é", "\u{a0}",
];

fn decode(text: &str) -> Result<Vec<Value>, SyntaxError> {
    super::decode(text, Capacity::Usual)
}

#[test]
fn merges_chain_and_own_keys_win() {
    let documents = decode("a: &a {x: 1, y: 1}\nb: &b {<<: *a, y: 2}\nc: {<<: [*b, {z: 3, x: 9}]}").unwrap();
    assert!(documents[0].get("c").unwrap().means_the_same(&decode("{x: 1, y: 2, z: 3}").unwrap()[0]));
}

#[test]
fn an_alias_means_the_latest_anchor_before_it() {
    assert_eq!(decode("[&é 1, *é, &é 2, *é, &b 3, &é 4, *é, *b]"), decode("[1, 1, 2, 2, 3, 4, 4, 3]"));
}

#[test]
fn ordinary_files_are_not_measured() {
    let line = "  - { id: a, name: \"Axe & Shield: #1\", note: Wolf's, tags: ['x', y], formula: 2 * level } # it's \"new\"\n";
    let text = format!("items:\n{}", line.repeat(5_000));
    assert!(!screen::may_have_aliases(&text));
    assert!(!screen::may_be_too_large(&text, Capacity::Usual));
    assert!(!screen::may_be_too_deep(&text));
}

#[test]
fn closing_brackets_in_text_do_not_hide_depth() {
    for level in
        ["[", "[\"]\", ", "['\\', ']', ", "[\"\\\"]\", ", "[a', ']', ", "[ # ]\n", "[!<]> a, ", "['a'']', "]
    {
        assert!(screen::may_be_too_deep(&level.repeat(3_000)), "{level}");
    }
}

/// As far as the text parses.
fn deepest_brackets(text: &str) -> usize {
    let mut open = Vec::new();
    let mut deepest = 0;
    for (node, span) in nodes(text).map_while(Result::ok) {
        match node {
            // In `[a: b]` the mapping has no bracket of its own.
            Node::Open { layout, .. } => {
                open.push(layout == Layout::Flow && text[span].starts_with(['[', '{']))
            }
            Node::Close => drop(open.pop()),
            _ => {}
        }
        deepest = deepest.max(open.iter().filter(|is_bracket| **is_bracket).count());
    }
    deepest
}

/// As far as the text parses.
fn counted_values(text: &str) -> usize {
    let values_of = |(node, _)| match node {
        Node::Open { .. } => 2,
        Node::Scalar { .. } | Node::Alias(_) => 1,
        Node::Close => 0,
    };
    nodes(text).map_while(Result::ok).map(values_of).sum()
}

#[test]
fn the_densest_texts_have_just_the_values_that_the_screen_allows_for() {
    for (text, values) in
        [("a", 1), ("?", 4), ("- - -", 7), ("? ? ?", 10), ("{a, b, c}", 8), ("[[[a]]]", 7), ("[a: b]", 6)]
    {
        assert_eq!(counted_values(text), values, "{text}");
        assert_eq!(screen::most_values(text), values, "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn damaged_text_does_not_panic_or_slip_past_the_screen(text in mutations(&SAMPLES, PIECES)) {
        decode(&text).ok();
        outline(&text, Capacity::Usual);
        prop_assert!(screen::most_open_brackets(&text) >= deepest_brackets(&text));
        prop_assert!(screen::most_values(&text) >= counted_values(&text));
    }

    #[test]
    fn marks_alone_do_not_slip_past_the_screen(text in "([-?:,\\[\\]{}a][ \n]?){1,10}") {
        prop_assert!(screen::most_values(&text) >= counted_values(&text));
    }

    #[test]
    fn any_text_survives_being_written_as_a_scalar(text in "(?s).{0,8}|[a-z0-9 :#.,-]{0,5}") {
        let read = decode(&format!("[{}]", scalar(&text)));
        prop_assert_eq!(read, Ok(vec![Value::List(vec![Value::text(&text)])]));
    }
}
