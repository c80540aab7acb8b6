use super::{assert_means, project};
use crate::support::{Sandbox, assert_close};

const TWO_TABLES: &str =
    "{ id: wolf, entries: [{ item: pelt, chance_pct: 5 }, { item: fang, chance_pct: 10 }] },
                          { id: bear, entries: [{ item: claw, chance_pct: 9 }] }";

#[test]
fn totals_and_comments_are_neither_items_nor_tables() {
    for rows in [
        "wolf,pelt,5\nwolf,fang,10\n,Total,15\nbear,claw,9\n,Total,9",
        "wolf,pelt,5\nwolf,fang,10\nwolf,Subtotal,15\nbear,claw,9\nbear total,,9\nGrand total,,24",
        "wolf,pelt,5\n,fang,10\nTotal,,15\nbear,claw,9",
        "wolf,pelt,5\n#wolf,gem,1\n,fang,10\n# bears\n// bat,wing,2\nbear,claw,9\nbear,#fur,3",
    ] {
        assert_means(&project(format!("table,item,chance\n{rows}"), ""), TWO_TABLES);
    }
}

#[test]
fn a_row_does_not_pass_to_the_table_above_a_commented_one() {
    let sandbox = project("table,item,chance\nwolf,pelt,5\n#bear,claw,9\n,fur,3", "");
    sandbox.run("check").exits(1).says("continues `#bear`");
}

#[test]
fn a_hash_may_be_part_of_a_name() {
    let one = |item: &str| format!("{{ id: drops, entries: [{{ item: '{item}', chance_pct: 5 }}] }}");
    assert_means(&project("item,chance\n#1 Fan,5", ""), &one("#1 Fan"));
    assert_means(&project("item,chance\n#tag,5", "[[sheets]]\ncomments = false"), &one("#tag"));
    assert_means(&project("item,chance\n1001,5\n#1002,5", ""), &one("1001"));
    assert_means(&project("#channel,item,chance\n#art,pelt,5", ""), &one("pelt"));
}

#[test]
fn a_point_before_three_digits_is_ambiguous_between_semicolons() {
    for column in ["chance", "weight", "count", "gold_max"] {
        project(format!("item;{column}\npelt;2.500"), "").run("check").exits(1).says("ambiguous");
    }
    let value =
        |sheet: &str, settings: &str| project(sheet, settings).json("stats")["items"]["axe"]["value"].clone();
    assert_close(&value("id;value\naxe;2.500", "[[sheets]]\ndecimal = ','"), 2500.0);
    assert_close(&value("id;value\naxe;2.500", "[[sheets]]\ndecimal = '.'"), 2.5);
    assert_close(&value("id;value\naxe;2,500", "[[sheets]]\ndecimal = ','"), 2.5);
    assert_close(&value("id;value\naxe;2.500\nbow;1.5", ""), 2.5);
    assert_close(&value("id,value\naxe,2.500", ""), 2.5);
}

#[test]
fn a_git_lfs_pointer_is_named_in_every_format() {
    let pointer =
        format!("version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 9\n", "4".repeat(64));
    for extension in ["csv", "xlsx", "yaml", "toml", "json", "tres"] {
        let name = format!("drops.{extension}");
        Sandbox::with(&name, &pointer).run(&format!("check {name}")).exits(1).says("git lfs pull");
    }
}
