//! Conditions, formulas, dice and inheritance in sheets, and through `convert`.

use super::{diagnostics, project, rules};
use crate::support::{Sandbox, lootb};

const PARAMS: &str = "params: [{ id: looting, min: 0, max: 3 }, { id: night }]\n";

fn with_params(sheet: &str, settings: &str) -> Sandbox {
    let sandbox = project(sheet, settings);
    sandbox.write("content/params.yaml", PARAMS);
    sandbox
}

#[track_caller]
fn assert_means(sandbox: &Sandbox, tables: &str) {
    sandbox.ok("build");
    let expected = lootb(&format!("{PARAMS}tables: [{tables}]"));
    assert!(sandbox.bytes("build/content.lootb") == expected, "{}", sandbox.ok("convert content").out);
}

#[test]
fn each_column_means_its_key() {
    let sheet = "\
table,extends,item,chance,count,when,group,weight,group_when,unique,group_rolls,gold_max
base,,bone,{2.5 + looting},2d4 - 1,night,,,,,,{looting}
,,fur,50,\"{min(1,looting)}\",,,,,,,{looting}
wolf,base,axe,,,,gear,{1 + looting},looting > 0,yes,2,
,,bow,,,not night,gear,2,,,,
";
    let tables = "
  { id: base, gold_max: { formula: looting }, entries: [
    { item: bone, chance_pct: { formula: 2.5 + looting }, count: 2d4 - 1, when: night },
    { item: fur, chance_pct: 50, count: { formula: 'min(1,looting)' } }] },
  { id: wolf, extends: base, entries: [{ when: looting > 0, unique: true, count: 2, one_of: [
    { item: axe, weight: { formula: 1 + looting } }, { item: bow, weight: 2, when: not night }] }] }";
    assert_means(&with_params(sheet, ""), tables);
}

#[test]
fn a_mapped_formula_is_in_the_sheets_unit() {
    let settings = "[[sheets]]\nchances = 1000\ncolumns = { table = 'Mob', item = 'Drop', chance_pct = 'Rate', when = 'If' }";
    let sandbox = with_params("Mob,Drop,Rate,If\nwolf,bone,{25 + 10 * looting},night\n", settings);
    assert_means(
        &sandbox,
        "{ id: wolf, entries: [{ item: bone, when: night, chance_pct: { formula: 2.5 + looting } }] }",
    );
    sandbox.edit("content/drops.csv", "25 +", "one_in(4) +").run("check").exits(1).says("another unit");
}

#[test]
fn a_mistake_is_shown_inside_its_cell() {
    let per_mille = "[[sheets]]\nchances = 1000";
    for (row, settings) in [
        ("a,{2 + lootin},night", ""),
        ("a, { 2 + lootin },night", ""),
        ("a,\"{min(2, lootin)}\",night", ""),
        ("a,{2 + lootin},night", per_mille),
        ("a,5,night and lootin > 1", ""),
    ] {
        let found = diagnostics(&with_params(&format!("item,chance,when\n{row}\n"), settings));
        let error = found.iter().find(|found| found["severity"] == "error").unwrap();
        assert_eq!(error["column"], row.find("lootin").unwrap() + 1, "{row}: {error}");
    }
}

#[test]
fn a_teams_own_columns_of_these_names_stay_its_own() {
    assert!(rules(&project("item,chance,#when,_extends\na,5,at dusk,b\n", "")).is_empty());
    assert_eq!(rules(&project("item,chance,unique\na,5,yes\n", "")), ["unknown-column"]);
    let items = project("id,name,when\na,Axe,spring\n", "");
    assert!(items.ok("convert content").out.starts_with("items:"));
}

#[test]
fn every_key_survives_toml_and_back() {
    let text = format!(
        "{PARAMS}constants: [{{ id: rate, value: 0.5 }}]
tables:
  - id: base
    gold_max: {{ by: looting, values: {{ 0: 5, 2: {{ by: night, values: {{ true: 9, false: 7 }} }} }} }}
    entries: [{{ item: axe, when: night, count: 1d4, with: [{{ item: rust, chance_pct: {{ formula: rate }} }}] }}]
  - {{ id: wolf, extends: base }}
patches: [{{ id: feast, when: looting > 1, scale: [{{ item: axe, factor: 2 }}] }}]
goals: [{{ id: armed, table: wolf, want: {{ axe: 2 }}, given: {{ night: true, looting: 1 }} }}]
"
    );
    let sandbox = Sandbox::with("first.yaml", &text);
    sandbox.ok("convert first.yaml -o second.toml");
    sandbox.ok("convert second.toml -o third.yaml");
    assert_eq!(sandbox.json("stats third.yaml"), sandbox.json("stats first.yaml"));
    assert!(lootb(&sandbox.read("third.yaml")) == lootb(&text));
}
