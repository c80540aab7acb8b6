use crate::support::{Sandbox, rules, snapshot};

const MISTAKES: &str = r#"items:
  - { id: poción }
  - { id: herb, name: Bitter, green }
tables:
  - id: a
    gold_min: "5"
    entries:
      - { item: pocion }
      - { item: herb, chance_pct: 0,3 }
      - { item: herb, chance: 5 }
      - { item: herb, chance_pct: "1,000" }
      - item: herb
        chance_pct:
      - item: herb
        item: poción
      - { table: b, chance_pct: .nan }
  - { id: b, entries: [{ table: c }] }
  - { id: c, entries: [{ item: null, chance_pct: 40 }, { table: b }] }
curves:
  - { id: d, formula: "10 * 2^(levl - 1)" }
"#;

#[test]
fn findings_read_well() {
    let sandbox = Sandbox::with("loot.yaml", MISTAKES);
    snapshot("diagnostics_human", &format!("{MISTAKES}\n{}", sandbox.run("check loot.yaml").exits(1).out));
    sandbox.write("a.toml", "[[tables]]\nid = \"t\"\n\n[[tables.entries]]\nitem = \"ó\"\ncount_min = 5\n");
    let formats =
        ["human", "json", "github"].map(|format| sandbox.ok(&format!("check a.toml --format {format}")).out);
    snapshot("diagnostics_formats", &formats.join("\n"));
}

#[test]
fn the_same_mistake_is_located_in_every_format() {
    let sandbox =
        Sandbox::with("a.json", "{\n\t\"entries\": [\n\t\t{\"item\": \"é\\\"\", \"count_max\": -1}\n\t]\n}");
    sandbox
        .write("b.toml", "entries = [\n  { item = \"é\", count_max = -1 },\n]")
        .write("c.yml", "entries:\n- item: 'é'  # x\n  count_max: -1");
    assert_eq!(sandbox.findings("a.json b.toml c.yml"), ["3:32 schema", "2:29 schema", "3:14 schema"]);
}

#[test]
fn a_broken_definition_sets_off_nothing_else() {
    let user = "\ntracks: [{ id: t, currency: gold, max_level: 1, cost: c }]\nscenarios: [{ id: s, minutes: 1, sources: [{ table: a }], expect: [{ stat: gold.per_hour, min: 1 }] }]";
    for broken in [
        "tables: [{ id: a, entries: 5 }]\ncurves: [{ id: c, values: [1] }]",
        "tables: [{ idd: a, gold_max: 5, entries: [{ item: x }] }]\ncurves: [{ id: c, values: [1] }]",
        "tabels: [{ id: a }]\ncurves: [{ id: c, values: [1] }]",
        "tables: [{ id: a, gold_min: 5, gold_max: many, entries: [{ item: x }] }]\ncurves: [{ id: c, values: [1] }]",
        "tables: [{ id: a, gold_max: 5, entries: [{ item: x }] }]\ncurves: [{ id: c, values: [-1] }]",
    ] {
        assert_eq!(rules(&format!("{broken}{user}")), ["schema"], "{broken}");
    }
    let sandbox = Sandbox::with("a.yaml", "tables: [{ id: gems, entries: [");
    sandbox.write("b.yaml", "entries: [{ table: gems }, { table: absent }]");
    assert_eq!(sandbox.findings("a.yaml b.yaml"), ["1:32 syntax", "1:37 unknown-reference"]);
}

#[test]
fn one_bad_key_hides_nothing_else_in_its_table() {
    assert_eq!(
        rules("gold_min: 5\ngold_max: 1\nxp_base: -1\nentries: [{ table: zz }]"),
        ["inverted-band", "schema", "unknown-reference"]
    );
    assert_eq!(rules("gold_min: 5\ngold_mx: 9\nentries: [{ item: a }]"), ["schema"]);
    assert_eq!(rules("gold_min: 0,5\nxp_base: .inf\nallow: 3\nentries: [{ item: a }]"), ["schema"; 3]);
}

#[test]
fn a_mistake_in_an_anchor_is_reported_once() {
    assert_eq!(
        rules("entries:\n  - &e { item: a, count_min: -1 }\n  - *e\n  - { <<: *e, item: b }"),
        ["schema"]
    );
}

#[test]
fn fix_makes_the_safe_changes_and_keeps_everything_else() {
    let text = "entries:  # loot\r\n  - item: null  # was meat\r\n    chance_pct: 40\r\n  - { item: a, chance_pct: 0,3, count_max: \"2\" }\r\n  -\r\n  - one_of: [{ item: b }, { item: null }]\r\n";
    let sandbox = Sandbox::with("t.yaml", text);
    sandbox.ok("check t.yaml --fix").says("1 warning");
    assert_eq!(
        sandbox.read("t.yaml"),
        "entries:  # loot\r\n  # was meat\r\n  - { item: a, chance_pct: 0.3, count_max: 2 }\r\n  - one_of: [{ item: b }, { item: null }]\r\n"
    );

    for untouched in
        ["entries: [{ item: null }, { table: gone }]", "entries: [{ item: null, weight: 3 }, { item: a }]"]
    {
        sandbox.write("t.yaml", untouched).run("check t.yaml --fix").exits(1);
        assert_eq!(sandbox.read("t.yaml"), untouched);
    }
    for (file, before, after) in [
        ("t.yaml", "entries:\n  - item: ~\n", "entries: []\n"),
        ("t.json", r#"{"entries": [null, {"item": "a"}, {}, {}]}"#, r#"{"entries": [{"item": "a"}]}"#),
        (
            "t.toml",
            "id = 't'\n\n[[entries]]\nchance_pct = 5\n\n[[entries]]\nitem = 'a'\n",
            "id = 't'\n\n[[entries]]\nitem = 'a'\n",
        ),
    ] {
        sandbox.write(file, before).ok(&format!("check {file} --fix"));
        assert_eq!(sandbox.read(file), after);
    }
}

#[test]
fn one_file_of_a_project_is_resolved_against_all_of_it() {
    let sandbox = Sandbox::with("lootc.toml", "content = \"data\"\nexclude = [\"drafts/\"]");
    sandbox
        .write("data/a.yaml", "entries: [{ table: b }]")
        .write("data/b.yaml", "entries: [{ item: null }, { item: x }]");
    sandbox
        .write("data/drafts/c.yaml", "[")
        .write("data/.hidden.yaml", "[")
        .write("data/.gitignore", "old.yaml")
        .write("data/old.yaml", "[");
    assert!(sandbox.findings("data/a.yaml").is_empty());
    assert_eq!(sandbox.findings(""), ["1:19 null-item"]);
    assert_eq!(sandbox.json("stats data/a.yaml")["tables"].as_object().unwrap().len(), 1);
}

#[test]
fn a_comma_that_splits_a_listed_number_is_an_error() {
    let track = |values: &str| {
        format!(
            "tracks: [{{ id: hp, currency: gold, max_level: 1, cost: {{ values: [5] }}, effect: {{ values: {values} }} }}]"
        )
    };
    for (values, meant) in
        [("[1,200, 2,500]", "1200"), ("[500, 900, 1,200]", "1200"), ("[1,0, 0,9, 0,8]", "1.0")]
    {
        let sandbox = Sandbox::with("hp.yaml", track(values));
        sandbox.run("check hp.yaml").exits(1).says(&format!("write `{meant}`"));
    }
    for values in
        ["[100,200, 300,400]", "[1,3, 2]", "[1,200,2,500]", "[10,200,\n 30,100]", "[10,200,300, 20,250,350]"]
    {
        assert_eq!(rules(&track(values)), [""; 0], "{values}");
    }
    let toml = "[[curves]]\nid = 'hp'\nvalues = [900, 1,200]";
    Sandbox::with("hp.toml", toml).run("check hp.toml").exits(1).says("hp.toml:3:16");
}

#[test]
fn a_whole_number_is_never_offered_a_decimal_point() {
    let sandbox = Sandbox::with("bat.yaml", "gold_max: 2,000\nentries: [{ item: wing }]");
    sandbox.run("check bat.yaml").exits(1).says("write `2000`, with no separator");
}

#[test]
fn a_fix_keeps_the_sign_before_a_decimal_comma() {
    let text = "entries: [{ item: wing, chance_pct: -0,5 }]";
    let sandbox = Sandbox::with("bat.yaml", text);
    sandbox.run("check bat.yaml --fix").exits(1).says("`-0,5` has a decimal comma");
    assert_eq!(sandbox.read("bat.yaml"), text);
}

#[test]
fn a_fix_may_empty_a_list_that_has_an_anchor() {
    let sandbox = Sandbox::with("bat.yaml", "gold_max: 2\nentries: &none # so far\n- item: ~\n");
    sandbox.ok("check bat.yaml --fix");
    assert_eq!(sandbox.read("bat.yaml"), "gold_max: 2\nentries: &none [] # so far\n");
}
