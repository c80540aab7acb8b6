use serde_json::Value;

use crate::support::{Ran, Sandbox, repository};

#[test]
fn generated_files_are_current() {
    for (file, arguments) in
        [("schema/content.schema.json", "schema"), ("docs/rules.md", "explain --format markdown")]
    {
        let committed = std::fs::read_to_string(repository().join(file)).unwrap().replace("\r\n", "\n");
        assert!(Sandbox::new().ok(arguments).out == committed, "run `lootc {arguments} > {file}`");
    }
}

#[test]
fn every_field_of_the_schema_has_a_description() {
    let schema = Sandbox::new().ok("schema").json();
    let fields = schema["definitions"]
        .as_object()
        .unwrap()
        .values()
        .filter_map(|definition| definition["properties"].as_object())
        .flatten();
    let fields: Vec<(&String, &Value)> = fields.collect();
    assert!(fields.len() > 150);
    assert_eq!(
        fields.iter().find(|(_, field)| !field["description"].is_string() || field.get("format").is_some()),
        None
    );
}

#[test]
fn the_example_game_is_clean_and_approved() {
    let sandbox = Sandbox::example();
    sandbox.ok("check --deny-warnings");
    sandbox.ok("snapshot --check");
}

#[test]
fn the_same_content_gives_the_same_bytes_and_the_binary_the_same_figures() {
    let sandbox = Sandbox::example();
    sandbox.ok("build --emit json");
    for format in ["yaml", "toml"] {
        sandbox.ok(&format!("convert -o all.{format}"));
        Ran::of(
            sandbox
                .command(&format!("build all.{format} -o {format} --emit json"))
                .env("RAYON_NUM_THREADS", "1"),
        )
        .exits(0);
        for file in ["content.lootb", "stats.json", "stats.md", "content.json"] {
            assert!(
                sandbox.bytes(&format!("{format}/{file}")) == sandbox.bytes(&format!("build/{file}")),
                "{format} {file}"
            );
        }
    }
    assert_eq!(
        sandbox.json("stats build/content.lootb --drop-bonus 30"),
        sandbox.json("stats --drop-bonus 30")
    );
    assert_eq!(
        sandbox.json("roll summon build/content.lootb --times 200"),
        sandbox.json("roll summon --times 200")
    );
    let export: Value = serde_json::from_str(&sandbox.read("build/content.json")).unwrap();
    assert_eq!(sandbox.json("inspect build/content.lootb")["hash"], export["hash"]);
}

#[test]
fn the_json_export_keeps_meta() {
    let sandbox = Sandbox::with(
        "t.yaml",
        "meta: { zone: [1, null] }\nentries: [{ item: a, chance_pct: 1/8, meta: { sound: ding } }]",
    );
    sandbox.ok("build t.yaml --emit json");
    let table = &serde_json::from_str::<Value>(&sandbox.read("build/content.json")).unwrap()["tables"]["t"];
    assert_eq!(table["meta"].to_string(), r#"{"zone":[1,null]}"#);
    let entry = r#"{"chance_billionths":125000000,"bonus":true,"item":"a","count":{"min":1,"max":1},"meta":{"sound":"ding"}}"#;
    assert_eq!(table["entries"][0].to_string(), entry);
}

#[test]
fn a_64_bit_hash_under_meta_keeps_every_digit() {
    const HASH: &str = "18446744073709551611";
    for name in ["t.yaml", "t.json"] {
        let text = format!(r#"{{ "meta": {{ "hash": {HASH} }}, "entries": [{{ "item": "a" }}] }}"#);
        let sandbox = Sandbox::with(name, text);
        sandbox.ok(&format!("build {name} --emit json"));
        assert!(sandbox.read("build/content.json").contains(HASH));
        sandbox.ok(&format!("convert {name}")).says(HASH);
        sandbox.run(&format!("convert {name} --to toml")).exits(1).says("cannot hold");
    }
}

#[test]
fn sim_is_the_same_at_any_thread_count() {
    let sandbox = Sandbox::example();
    let with = |threads| {
        Ran::of(
            sandbox
                .command("sim bandit --times 300000 --seed 4 --format json")
                .env("RAYON_NUM_THREADS", threads),
        )
        .exits(0)
        .out
    };
    assert_eq!(with("1"), with("5"));
}

#[test]
fn init_makes_a_clean_project_and_overwrites_nothing() {
    let sandbox = Sandbox::with("game/.vscode/settings.json", "{}");
    sandbox.ok("init game").says("Kept");
    sandbox.ok("check game --deny-warnings");
    sandbox.run("init game").exits(2);
    assert_eq!(sandbox.read("game/.vscode/settings.json"), "{}");
}

#[test]
fn every_commands_help_has_an_example_that_works() {
    let sandbox = Sandbox::example();
    sandbox.write("live-counts.csv", "table,item,rolls,drops\nwolf,fang,1000,205\n");
    let help = sandbox.ok("--help").out;
    let commands = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let examples: Vec<_> = commands
        // The servers run until they are stopped, and have tests of their own.
        .filter(|name| !["help", "serve", "lsp"].contains(name))
        .map(|name| sandbox.ok(&format!("{name} --help")).out)
        .collect();
    assert!(examples.len() >= 18);
    for help in examples {
        sandbox.ok(help.split_once("Example:\n  lootc ").expect(&help).1);
    }
}

#[test]
fn a_flag_that_does_nothing_and_an_id_of_another_kind_are_pointed_out() {
    let text = "\
tables: [{ id: t, entries: [{ item: a }] }]
checks: [{ id: c, roll: d20, outcomes: [{ name: hit }] }]
scenarios: [{ id: s, minutes: 5, sources: [{ table: t }] }]";
    let sandbox = Sandbox::with("c.yaml", text);
    sandbox.ok("roll t c.yaml --attack x").says("--attack has no effect on this table");
    sandbox.ok("roll c c.yaml --drop-bonus 50").says("--drop-bonus has no effect on this check");
    assert!(!sandbox.ok("roll t c.yaml --drop-bonus 50").err.contains("no effect"));
    sandbox.run("sim s c.yaml").exits(2).says("scenario `s` is of another kind");
}

#[test]
fn both_ways_out_of_an_ambiguous_chance_are_sound() {
    let table =
        |chance: &str| Sandbox::with("t.yaml", format!("entries: [{{ item: a, chance_pct: '{chance}' }}]"));
    table("1 in 1,500").run("check t.yaml").exits(1).says("write `1 in 1500` or `1 in 1.5`");
    table("1 in 1.5").ok("check t.yaml");
}
