//! Many like changes, and the one among them that is not.

use super::{Edited, each, places};

/// One table a line, from the second line on.
fn monsters(count: usize, rune: impl Fn(usize) -> usize, pelt: impl Fn(usize) -> usize) -> String {
    let monster = |number| {
        let entries = format!(
            "{{ item: rune, chance_pct: {} }}, {{ item: pelt, chance_pct: {} }}",
            rune(number),
            pelt(number)
        );
        format!("  - {{ id: m{number}, entries: [{entries}] }}\n")
    };
    format!("tables:\n{}", (0..count).map(monster).collect::<String>())
}

#[test]
fn a_stray_edit_stands_out_among_six_hundred_like_ones() {
    let old = monsters(600, |number| 1 + number % 7, |_| 30);
    let new = monsters(600, |number| 2 * (1 + number % 7), |number| if number == 411 { 48 } else { 30 });
    let edited = Edited::between(&old, &new);
    for format in ["human", "markdown"] {
        let out = edited.diff(&format!("--format {format}")).exits(0).out;
        let line_of =
            |text: &str| out.lines().position(|line| line.contains(text)).unwrap_or_else(|| panic!("{out}"));
        let crowd = line_of("rune: chance_pct ×2");
        assert!(line_of("pelt: chance_pct 30 → 48") < crowd && out.lines().count() < 40, "{out}");
        assert!(out.lines().nth(crowd).unwrap().contains("600 tables"), "{out}");
        assert!(line_of("pelt from m411") < line_of("rune from 599 tables"), "{out}");
    }
    let report = edited.json("--max-change 50");
    assert_eq!(report["edits"].as_array().unwrap().len(), 601);
    assert_eq!(places(&report, "diagnostics"), ["new.yaml:2", "new.yaml:413"]);
    assert!(each(&report, "diagnostics", "message")[0].contains("599 like edits"));
}

#[test]
fn a_stray_factor_stands_out_among_factors_that_differ_a_little() {
    let old = monsters(30, |number| 20 + number, |_| 30);
    let new = monsters(30, |number| if number == 7 { 270 } else { 21 + number }, |_| 30);
    Edited::between(&old, &new)
        .diff("")
        .says("rune: chance_pct 27 → 270")
        .says("rune: chance_pct +2.04 % to +5 %");
}

#[test]
fn all_lists_each_of_the_like_changes() {
    let edited = Edited::between(&monsters(40, |_| 1, |_| 30), &monsters(40, |_| 2, |_| 30));
    assert!(!edited.diff("").says("rune: chance_pct 1 → 2").out.contains("rune from m39"));
    edited.diff("--all").says("rune from m39").says("new.yaml:41");
}

#[test]
fn a_shared_pick_gives_a_short_page_and_whole_json() {
    let options: String = (0..30).map(|number| format!("{{ item: w{number}, weight: 2 }}, ")).collect();
    let monsters: String = (0..300)
        .map(|number| {
            format!(
                "  - {{ id: m{number}, entries: [{{ table: world, chance_pct: {} }}] }}\n",
                1 + number % 20
            )
        })
        .collect();
    let text = format!("tables:\n  - {{ id: world, entries: [{{ one_of: [{options}] }}] }}\n{monsters}");
    let edited = Edited::new(&text, "w0, weight: 2", "w0, weight: 10");
    let page = edited.diff("--max-change 50").exits(1).says("w0 from 300 tables").says("1 error").out;
    assert!(page.lines().count() < 25, "{page}");
    let report = edited.json("");
    let chances = each(&report, "changes", "stat").into_iter().filter(|stat| stat.ends_with(".chance_pct"));
    assert_eq!(chances.count(), 301 * 30);
}
