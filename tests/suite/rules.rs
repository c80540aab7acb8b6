use crate::support::{Sandbox, rules};

#[test]
fn every_rules_examples_do_what_its_page_says() {
    for rule in Sandbox::new().json("explain")["rules"].as_array().unwrap() {
        let [name, level, language, bad, good] =
            ["name", "level", "language", "bad", "good"].map(|key| rule[key].as_str().unwrap());
        let sandbox = Sandbox::with("lootc.toml", format!("[rules]\n{name} = \"error\"\n"));
        let fires = |arguments: &str| {
            let report = sandbox.run(&format!("{arguments} --format json")).json();
            report["diagnostics"].as_array().unwrap().iter().filter(|found| found["rule"] == name).count()
        };
        let [bad_file, good_file] = ["bad", "good"].map(|stem| format!("{stem}.{language}"));
        sandbox.write(&bad_file, bad).write(&good_file, good).write(
            "content/c.yaml",
            "tracks: [{ id: hp, currency: gold, max_level: 3, cost: { formula: level } }]",
        );
        let [on_bad, on_good] = match rule["summary"].as_str().unwrap() {
            summary if summary.contains("`diff`") => {
                [&good_file, &bad_file].map(|new| format!("diff {new} --against {bad_file} --max-change 50"))
            }
            summary if summary.contains("--save") => {
                [&bad_file, &good_file].map(|save| format!("check --save {save}"))
            }
            _ => [&bad_file, &good_file].map(|file| format!("check {file}")),
        };
        assert_eq!((fires(&on_bad), fires(&on_good)), (1, 0), "{name}");
        sandbox.ok(&on_good);
        assert!(level != "off" || !rules(bad).contains(&name), "{name} fires by default");
    }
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
