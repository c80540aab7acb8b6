//! From a sheet that lootc has never seen to right figures, by pasting what it prints.

use super::{SHEET, assert_means, paste, project, rules};

const WOLF_AND_BAT: &str =
    "{ id: wolf, entries: [{ item: pelt, chance_pct: 70, count_max: 3 }, { item: fang, chance_pct: 5 }] },
                            { id: bat, entries: [{ item: wing, chance_pct: 12.5 }] }";

#[test]
fn one_paste_reaches_the_right_figures() {
    for sheet in [
        "mob_id,item_id,chance,max_qty,rarity\nwolf,pelt,0.7,3,low\nwolf,fang,0.05,1,high\nbat,wing,0.125,1,low",
        "id,dropperid,itemid,maximum_quantity,questid,chance\n1,wolf,pelt,3,0,700000\n2,wolf,fang,1,0,50000\n3,bat,wing,1,0,125000",
        "lootTableId,dropType,dropId,weight,chance,maxQuantity\nwolf,a,pelt,9,0.7,3\nwolf,a,fang,9,0.05,1\nbat,a,wing,9,0.125,1",
        "id,objid,maxNum,prob\nwolf,pelt,3,0.7\nwolf,fang,1,0.05\nbat,wing,1,0.125",
        "Monster;Reward;Odds;Max\nwho;what;how often;how many\nwolf;pelt;70;3\n;fang;5;\nbat;wing;12,5;",
        "text,text,int,int,text,int,int,int\nkey,item1,item1chance,item1max,item2,item2chance,item2max,weight\n\
         wolf,pelt,700,3,fang,50,1,40\nbat,wing,125,1,null,null,null,1",
        "id\tname\tDrop 1\tDrop 1 %\tMax 1\tDrop 2\tDrop 2 %\tMax 2\nwolf\tWolf\tpelt\t70\t3\tfang\t5\t1\nbat\tBat\twing\t12.5\t1\t0\t0\t0",
        "怪物ID,物品ID,概率,最大数量\nint,int,int,int\nwolf,pelt,7000,3\nwolf,fang,500,1\nbat,wing,1250,1",
        "table,item,chance,max,\"odd \"\"one\"\"\\\n\u{1b}[0m\"\nwolf,pelt,70,3,\nwolf,fang,5,,\nbat,wing,12.5,,",
    ] {
        let sandbox = project(sheet, "");
        paste(&sandbox);
        assert_means(&sandbox, WOLF_AND_BAT);
    }
}

#[test]
fn a_column_that_says_table_nests_one() {
    let sandbox = project("table_id,entry_type,entry_id,chance\nwood,Table,wolf,50\nwolf,Item,pelt,20", "");
    paste(&sandbox);
    let tables = "{ id: wood, entries: [{ table: wolf, chance_pct: 50 }] },
                  { id: wolf, entries: [{ item: pelt, chance_pct: 20 }] }";
    assert_means(&sandbox, tables);
}

#[test]
fn a_sheet_of_names_and_chances_is_one_table() {
    let sandbox = project("Prefab,DropChance\npelt,0.5\nfang,0.25", "");
    paste(&sandbox);
    assert_means(
        &sandbox,
        "{ id: drops, entries: [{ item: pelt, chance_pct: 50 }, { item: fang, chance_pct: 25 }] }",
    );
}

#[test]
fn each_doubt_is_one_finding_that_a_paste_settles() {
    for (sheet, rule) in [
        ("mob_id,item_id,chance\nwolf,pelt,62", "not-understood"),
        ("table,item,chance\nwolf,pelt,0.62", "fractional-chances"),
        ("table,item,chance\nwolf,pelt,1000", "fractional-chances"),
        ("table,item,chance ‰\nwolf,pelt,62", "fractional-chances"),
        ("table,item,chance,roll_mode\nwolf,pelt,62,once", "unread-odds"),
        ("table,item,chance,owner\nwolf,pelt,62,art", "unknown-column"),
        ("table,item,chance,\nwolf,pelt,62,ask art", "unknown-column"),
        ("table,item,item_id,chance\nwolf,pelt,7,62", "duplicate-key"),
        ("id;name;value\nsword;Sword;2.500", "schema"),
        ("table,item,chance\nwolf,pelt,62\n,Total,99", "unread-odds"),
    ] {
        let sandbox = project(sheet, "");
        assert_eq!(rules(&sandbox), [rule], "{sheet}");
        sandbox.run("check").says("\n[[sheets]]\n").says("# a guess");
        paste(&sandbox);
        sandbox.ok("check --deny-warnings");
    }
}

#[test]
fn rare_and_repeated_drops_written_for_lootc_raise_no_doubt() {
    for sheet in ["item,chance_pct\npelt,0.5", "item,chance\npelt,0.5%", "item,chance\npelt,250"] {
        project(sheet, "").ok("check --deny-warnings");
    }
}

#[test]
fn a_blank_in_a_mapped_column_of_chances_needs_a_setting() {
    let sheet = "item,rate\npelt,50\nfang,";
    let settings = "[[sheets]]\ncolumns = { chance_pct = 'rate' }\n";
    assert_eq!(rules(&project(sheet, settings)), ["unread-odds"]);
    for (meaning, fang) in [("never", ""), ("certain", ", { item: fang }")] {
        let sandbox = project(sheet, &format!("{settings}blank_chance = '{meaning}'"));
        assert_means(
            &sandbox,
            &format!("{{ id: drops, entries: [{{ item: pelt, chance_pct: 50 }}{fang}] }}"),
        );
    }
}

#[test]
fn a_block_keeps_the_keys_of_the_one_that_it_replaces() {
    let sheet = "table,item,chance\nwolf,pelt,0.62";
    let own = project(sheet, &format!("[[sheets]]\nfiles = '{SHEET}'\nnothing = ['-']"));
    own.run("check").says("\nnothing = [\"-\"]\n").says("place of");
    project(sheet, "[[sheets]]\nnothing = ['-']").run("check").says("\nnothing = [\"-\"]\n").says("above");
}

#[test]
fn a_file_name_that_looks_like_a_pattern_matches_only_itself() {
    let sandbox = project("table,item,chance\nbat,wing,5", "");
    sandbox.write("content/[d]rops.csv", "table,item,chance\nwolf,pelt,0.5");
    paste(&sandbox);
    let tables = "{ id: wolf, entries: [{ item: pelt, chance_pct: 50 }] },
                  { id: bat, entries: [{ item: wing, chance_pct: 5 }] }";
    assert_means(&sandbox, tables);
}

#[test]
fn a_unit_in_the_header_outweighs_the_size_of_the_chances() {
    for (title, cell, chance) in [
        ("Chance ‰", "5", "0.5"),
        ("Drop Rate (‱)", "5", "0.05"),
        ("Chance (per 10000)", "400", "4"),
        ("Rate / 1000", "40", "4"),
        ("Odds (0-256)", "64", "25"),
        ("Chance % (0-1)", "0.25", "25"),
        ("概率(万分比)", "50", "0.5"),
        ("Chance (1 in X)", "128", "'1/128'"),
        ("Rate (1/x)", "4", "25"),
        ("oneIn", "2.5", "40"),
        ("Drop Chance (%)", "0.5", "0.5"),
        ("Drop Chance (%)", "150", "150"),
        ("dropPercent", "0.5", "50"),
        ("Chance at 20-1000", "40", "40"),
    ] {
        let sandbox = project(format!("Monster,Item,{title}\nwolf,pelt,{cell}"), "");
        paste(&sandbox);
        assert_means(&sandbox, &format!("{{ id: wolf, entries: [{{ item: pelt, chance_pct: {chance} }}] }}"));
    }
}

#[test]
fn one_in_so_many_takes_neither_zero_nor_a_formula() {
    for (cell, complaint) in [("0", "divides by zero"), ("{2 * 8}", "a formula cannot give")] {
        let sandbox = project(format!("item,chance\npelt,{cell}"), "[[sheets]]\nchances = 'one_in'");
        sandbox.run("check").exits(1).says(complaint);
    }
}

#[test]
fn a_count_is_found_under_a_number_sign_or_a_question() {
    for title in ["# Dropped", "# of items", "How many"] {
        let sandbox = project(format!("Table,Item,Chance,{title}\nwolf,pelt,50,3"), "");
        paste(&sandbox);
        assert_means(&sandbox, "{ id: wolf, entries: [{ item: pelt, chance_pct: 50, count: 3 }] }");
    }
    project("Item,Chance,Qty,# Dropped\npelt,50,3,812", "").ok("check --deny-warnings");
}

#[test]
fn a_block_warns_of_what_it_would_ignore() {
    project("Item,Chance,Difficulty\npelt,50,Hard", "").run("check").says("named like conditions");
    project("Item,Chance,Hard %\npelt,50,70", "").run("check").says("named like odds");
}

#[test]
fn a_word_for_no_drop_is_doubted_unless_it_could_be_an_id() {
    for word in ["Nothing", "NULL", "-"] {
        let sandbox = project(format!("Item,Weight\npelt,3\n{word},1"), "weights = 'pick'");
        paste(&sandbox);
        let pick = "{ one_of: [{ item: pelt, weight: 3 }, { nothing: true }] }";
        assert_means(&sandbox, &format!("{{ id: drops, entries: [{pick}] }}"));
    }
    project("item,chance\nempty,5", "").ok("check --deny-warnings");
}

#[test]
fn headings_in_the_item_column_are_doubted() {
    let sheet = "Item,Chance\nGOBLIN,\near,50\n,\nORC,\naxe,10";
    assert_eq!(rules(&project(sheet, "")), ["unread-odds"]);
    project(sheet, "[[sheets]]\nblank_chance = 'certain'").ok("check --deny-warnings");
    for plain in ["item,chance\ncoin,\near,50", "item,chance\ncoin,\near,50\n,\naxe,10"] {
        project(plain, "").ok("check --deny-warnings");
    }
}

#[test]
fn a_declared_item_is_never_taken_for_a_heading_or_for_no_drop() {
    for sheet in ["Item,Chance\nEmpty,5\near,50", "Item,Chance\nEmpty,\near,50\n,\nGem,\near,10"] {
        let sandbox = project(sheet, "");
        assert!(rules(&sandbox).iter().any(|rule| rule == "unread-odds"), "{sheet}");
        sandbox.write("content/items.yaml", "items: [{ id: Empty }, { id: ear }, { id: Gem }]");
        assert!(rules(&sandbox).iter().all(|rule| rule != "unread-odds"), "{sheet}");
    }
    let sandbox = project("Item,Weight\nEmpty,1\near,3", "");
    sandbox.write("content/items.yaml", "items: [{ id: Empty }, { id: ear }]");
    sandbox.ok("migrate content --write");
    sandbox.ok("check --deny-warnings");
}

#[test]
fn slots_with_names_are_told_to_take_numbers() {
    let sheet = "Monster,Common Drop,Common Rate,Rare Drop,Rare Rate\nwolf,pelt,60,fang,2";
    project(sheet, "").run("check").exits(1).says("`Item 1`, `Chance 1`");
}
