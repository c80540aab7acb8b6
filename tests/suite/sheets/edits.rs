use super::{SHEET, assert_means, project};

#[test]
fn an_exact_migration_makes_each_table_a_group() {
    let sandbox = project("table,item,weight,rolls\r\nwolf,pelt,3,2\r\n,,1\r\nbat,wing,1,\r\n", "");
    sandbox.ok("migrate content --exact --write");
    assert_eq!(
        sandbox.read(SHEET),
        "table,item,weight,rolls,group,group_rolls\r\nwolf,pelt,3,,pick,2\r\n,,1,,pick\r\nbat,wing,1,,pick\r\n"
    );
    let tables = "{ id: wolf, entries: [{ count_min: 2, count_max: 2, one_of: [{ item: pelt, weight: 3 }, { nothing: true }] }] },
                  { id: bat, entries: [{ one_of: [{ item: wing }] }] }";
    assert_means(&sandbox, tables);
}

#[test]
fn an_exact_migration_keeps_the_chance_of_the_whole_table() {
    let sandbox = project("table,item,weight,table_chance\nwolf,pelt,3,40\nwolf,fang,1,40\n", "");
    sandbox.ok("migrate content --exact --write");
    let pick = "{ chance_pct: 40, one_of: [{ item: pelt, weight: 3 }, { item: fang }] }";
    assert_means(&sandbox, &format!("{{ id: wolf, entries: [{pick}] }}"));
}

#[test]
fn a_wide_sheet_migrates_exactly_or_not_at_all() {
    let sheet = "table,i1,w1,i2,w2\nwolf,pelt,3,none,1\n";
    let sandbox =
        project(sheet, "[[sheets]]\ncolumns = { item = 'i{n}', weight = 'w{n}' }\nnothing = ['none']");
    sandbox.run("migrate content --write").exits(1).says("no columns for `chance_pct`");
    assert_eq!(sandbox.read(SHEET), sheet);
    sandbox.ok("migrate content --exact --write");
    assert_means(
        &sandbox,
        "{ id: wolf, entries: [{ one_of: [{ item: pelt, weight: 3 }, { nothing: true }] }] }",
    );
}

#[test]
fn a_migration_keeps_the_mappings_headers_unit_and_encoding() {
    let settings = "[[sheets]]\ncolumns = { weight = 'w' }\nchances = 'fraction'\nencoding = 'cp1251'";
    let sandbox = project(b"item,w\n\xec\xe5\xf5,3\nfang,1\n", settings);
    sandbox.ok("migrate content --write");
    assert_eq!(sandbox.bytes(SHEET), b"item,w,chance_pct\n\xec\xe5\xf5,,0.75\nfang,,0.25\n");
}

#[test]
fn a_chance_outside_the_unit_is_never_written() {
    let sheet = "item,weight,rolls\npelt,3,2\nfang,1,\n";
    let sandbox = project(sheet, "[[sheets]]\nchances = 'fraction'");
    sandbox.run("migrate content --write").exits(1).says("would be 1.5");
    assert_eq!(sandbox.read(SHEET), sheet);
}

#[test]
fn a_chance_is_never_rounded_to_one_in_so_many() {
    let sheet = "item,weight\npelt,3\nfang,4\n";
    let sandbox = project(sheet, "[[sheets]]\nchances = 'one_in'");
    sandbox.run("migrate content --write").exits(1).says("one in so many");
    assert_eq!(sandbox.read(SHEET), sheet);
}

#[test]
fn a_chance_written_between_semicolons_is_not_ambiguous() {
    let sandbox = project("item;weight\npelt;1\nfang;31\n", "");
    sandbox.ok("migrate content --write");
    assert_eq!(sandbox.read(SHEET), "item;chance_pct\npelt;3.1250\nfang;96.8750\n");
}

#[test]
fn nothing_counts_in_the_total_and_its_row_goes() {
    let sandbox = project("item,weight\npelt,6\nnone,1\nfang,3\n", "[[sheets]]\nnothing = ['none']");
    sandbox.ok("migrate content --write");
    assert_eq!(sandbox.read(SHEET), "item,weight,chance_pct\npelt,,60\nfang,,30\n");
}
