use serde_json::Value;

use crate::support::{Sandbox, rules};

/// The command that shows a rule one of its examples, which are `bad` and `good`.
fn arrange(sandbox: &Sandbox, rule: &Value, example: &str) -> String {
    let text = |key: &str| rule[key].as_str().unwrap();
    let file = |example: &str| format!("{example}.{}", text("language"));
    match text("applies_to") {
        "content" => {
            sandbox.write(file(example), text(example));
            format!("check {}", file(example))
        }
        "windows_1252" => {
            let bytes = if example == "bad" {
                encoding_rs::WINDOWS_1252.encode(text(example)).0
            } else {
                text(example).as_bytes().into()
            };
            sandbox.write(file(example), bytes);
            format!("check {}", file(example))
        }
        "second_sheet" => {
            sandbox.write("book.xlsx", workbook(&["table,item,chance\nwolf,pelt,50", text(example)]));
            "check book.xlsx".to_owned()
        }
        "file_name" => {
            sandbox.write(format!("{example}/{}", text(example)), "entries: [{ item: pelt }]");
            sandbox.write(format!("{example}/bear.yaml"), "entries: [{ item: claw }]");
            format!("check {example}")
        }
        "save" => {
            let track = "tracks: [{ id: hp, currency: gold, max_level: 3, cost: { formula: level } }]";
            sandbox.write("content/c.yaml", track).write(file(example), text(example));
            format!("check --save {}", file(example))
        }
        // The examples are the before and the after; the good case is no change.
        "diff" => {
            sandbox.write(file("bad"), text("bad")).write(file("good"), text("good"));
            // Without this folder, the project's content would be both files.
            sandbox.write("content/c.yaml", "entries: [{ item: fang }]");
            let new = if example == "bad" { file("good") } else { file("bad") };
            format!("diff {new} --against {} --max-change 50", file("bad"))
        }
        other => panic!("no way to run a rule that applies to {other}"),
    }
}

/// Each sheet is given as CSV.
fn workbook(sheets: &[&str]) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for rows in sheets {
        let sheet = workbook.add_worksheet();
        for (row, line) in (0..).zip(rows.lines()) {
            for (column, cell) in (0..).zip(line.split(',')) {
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number).unwrap(),
                    Err(_) => sheet.write(row, column, cell).unwrap(),
                };
            }
        }
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn every_rules_examples_do_what_its_page_says() {
    for rule in Sandbox::new().json("explain")["rules"].as_array().unwrap() {
        let [name, level, settings] = ["name", "level", "settings"].map(|key| rule[key].as_str().unwrap());
        let times_fired = |example: &str, settings: &str| {
            let sandbox = Sandbox::with("lootc.toml", settings);
            let ran = sandbox.run(&format!("{} --format json", arrange(&sandbox, rule, example)));
            assert!(example == "bad" || ran.code == Some(0), "{name}: {ran:?}");
            ran.json()["diagnostics"].as_array().unwrap().iter().filter(|found| found["rule"] == name).count()
        };
        let switched_on = format!("{settings}\n[rules]\n{name} = \"error\"\n");
        assert_eq!(times_fired("bad", &switched_on), 1, "{name}");
        assert_eq!(times_fired("good", &switched_on), 0, "{name}");
        assert_eq!(times_fired("bad", settings), usize::from(level != "off"), "{name} by default");
    }
}

#[test]
fn chances_that_total_100_are_told_from_those_that_only_come_near() {
    let fires = |entries: &str| {
        let sandbox = Sandbox::with("lootc.toml", "[rules]\nlooks-like-one-of = \"warning\"");
        !sandbox.write("c.yaml", format!("entries: [{entries}]")).findings("").is_empty()
    };
    let third = "{ item: a, chance_pct: 1/3 }";
    assert!(fires(&[third; 3].join(",")));
    assert!(fires("{ item: gold }, { item: a, chance_pct: 70 }, { item: b, chance_pct: 30 }"));
    assert!(!fires("{ item: gold }"));
    assert!(!fires("{ item: a, chance_pct: 70 }, { item: b, chance_pct: 30.001 }"));
    assert!(!fires("{ item: a, chance_pct: 70, else: { item: c } }, { item: b, chance_pct: 30 }"));
}

#[test]
fn a_repeated_item_is_seen_among_options_and_across_them() {
    let findings = |entries: &str| {
        let sandbox = Sandbox::with("lootc.toml", "[rules]\nrepeated-item = \"warning\"");
        sandbox.write("c.yaml", format!("entries: [{entries}]")).ok("check").out
    };
    assert!(findings("{ one_of: [{ item: a }, { item: b }, { item: a }] }").contains("weights add up"));
    assert!(findings("{ item: a }, { one_of: [{ item: a }, { item: b }] }").contains("drop twice"));
    assert!(findings("{ item: a, chance_pct: 5, else: { item: a } }").contains("no findings"));
}

#[test]
fn a_new_project_has_the_quiet_rules_on() {
    let sandbox = Sandbox::new();
    sandbox.ok("init");
    sandbox.ok("check --deny-warnings");
    sandbox.edit(
        "content/loot.yaml",
        "tables:",
        "tracks: [{ id: hp, currency: gold, max_level: 1, cost: { values: [0] } }]\ntables:",
    );
    sandbox.run("check --deny-warnings").exits(1).says("free-level");
}

#[test]
fn allow_covers_only_where_it_is_written_and_never_a_fixed_error() {
    assert_eq!(
        rules("entries: [{ item: a, chance_pct: 0, allow: [never-drops] }, { item: b, chance_pct: 0 }]"),
        ["never-drops"]
    );
    assert!(
        rules("allow: [never-drops]\nentries: [{ one_of: [{ item: a, weight: 0 }, { item: b }] }]")
            .is_empty()
    );
    assert_eq!(rules("entries: [{ table: gone, allow: [unknown-reference] }]"), ["unknown-reference"]);
    assert_eq!(rules("entries: [{ item: a, allow: [never-drop] }]"), ["schema"]);
}

#[test]
fn levels_come_from_the_project_and_bad_settings_cannot_run() {
    let sandbox = Sandbox::with("content/c.yaml", "entries: [{ item: a, chance_pct: 0 }]");
    sandbox.ok("check").says("1 warning");
    sandbox.run("check --deny-warnings").exits(1);
    sandbox.write("lootc.toml", "[rules]\nnever-drops = \"error\"").run("build").exits(1);
    sandbox.write("lootc.toml", "[rules]\nnever-drops = \"off\"").ok("check --deny-warnings");
    sandbox
        .write("lootc.toml", "[rules]\nnever-drop = \"off\"")
        .run("check")
        .exits(2)
        .says("lootc.toml:2:1")
        .says("`never-drops`");
    sandbox.write("lootc.toml", "[rules]\ncycle = \"off\"").run("check").exits(2).says("always an error");
}

#[test]
fn every_kind_takes_an_expectation() {
    let failing = [
        ("items", "value: 3", "value"),
        ("tables", "entries: [{ item: M.A. }]", "'items[\"M.A.\"].chance_pct'"),
        ("profiles", "revision: 1", "xp.mean"),
        ("pity", "base_pct: 1", "flat.p99"),
        ("curves", "values: [7]", "values.1"),
        ("tracks", "currency: gold, max_level: 1, cost: { values: [7] }", "'costs[0]'"),
        ("scenarios", "minutes: 1, sources: [{ item: gold }]", "gold.per_hour"),
        ("offers", "pool: [a, b, c]", "'seen_pct[0][0]'"),
        (
            "checks",
            "roll: { low: d4 }, outcomes: [{ name: y, roll_min: 3 }, { name: n }]",
            "low.outcomes_pct.y",
        ),
        ("damage", "hit_points: 9, attacks: [{ id: a, damage: 3 }]", "attacks.a.mean_hits"),
    ];
    for (section, keys, stat) in failing {
        let with = |bound: &str| {
            rules(&format!("{section}: [{{ id: x, {keys}, expect: [{{ stat: {stat}, {bound} }}] }}]"))
        };
        assert_eq!((with("max: 2"), with("min: 2")), (vec!["missed-expectation"], vec![]), "{section}");
    }
}
