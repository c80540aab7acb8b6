//! Files that look like content and are not read.

use crate::support::Sandbox;

const WOLF: &str = "entries: [{ item: pelt }]";

fn project() -> Sandbox {
    let sandbox = Sandbox::with("content/wolf.yaml", WOLF);
    sandbox.write("lootc.toml", "");
    sandbox
}

#[test]
fn each_is_named_and_the_printed_line_settles_it() {
    for name in ["b.ymal", "b.JSNO", "b.cvs", "b.yaml.txt", "b.ods", "deep/[old] b.xlsm"] {
        let sandbox = project();
        let report = sandbox.write(format!("content/{name}"), "").json("check");
        let found = &report["diagnostics"][0];
        assert_eq!(found["rule"], "skipped-file", "{name}");
        assert_eq!(found["file"], format!("content/{name}"));
        sandbox.write("lootc.toml", found["settings"][0].as_str().unwrap()).ok("check --deny-warnings");
    }
}

#[test]
fn other_files_are_left_in_peace() {
    let sandbox = project();
    for name in [
        "notes.txt",
        "a.xml",
        "a.css",
        "a.cs",
        "a.res",
        "a.rest",
        "wolf.yaml.bak",
        "wolf.ods",
        "~$a.xlsm",
        ".a.ymal",
    ] {
        sandbox.write(format!("content/{name}"), "");
    }
    sandbox.ok("check --deny-warnings").says("Checked 1 file");
}

#[test]
fn an_ignored_file_is_named_only_if_git_tracks_it() {
    let sandbox = project();
    sandbox.write("content/late/bear.yaml", WOLF).commit();
    sandbox.write(".gitignore", "late/\nscratch.yaml").write("content/scratch.yaml", WOLF);
    assert_eq!(sandbox.findings(""), ["1:1 skipped-file"]);
    sandbox.ok("check").says("content/late/bear.yaml").says(".gitignore");
    sandbox.write("lootc.toml", "exclude = [\"late/\"]").ok("check --deny-warnings");
}

#[test]
fn a_folder_of_nothing_else_cannot_pass() {
    Sandbox::with("content/drops.ods", "").run("check").exits(2).says("drops.ods").says("no content found");
    let report = Sandbox::with("content/drops.ods", "").run("check --format json").exits(2).json();
    assert_eq!(report["diagnostics"][0]["rule"], "skipped-file");
}

#[test]
fn a_table_inside_a_scene_is_named() {
    let scene = |class: &str| {
        format!(
            "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://held.gd\" id=\"1\"]\n\
             [sub_resource type=\"Resource\" id=\"held\"]\nscript = ExtResource(\"1\")\n{class}\n\
             [node name=\"Chest\" type=\"Node\"]\n"
        )
    };
    let sandbox = project();
    sandbox.write("project.godot", "").write("held.gd", "class_name Glow\nextends Resource");
    sandbox.write("content/chest.tscn", scene("radius = 3")).ok("check --deny-warnings");
    sandbox.write("held.gd", "class_name LootTableDefinition\nextends Resource");
    sandbox.write("content/chest.tscn", scene("entries = [{ \"item\": \"pelt\" }]"));
    assert_eq!(sandbox.findings(""), ["3:1 skipped-file"]);
}
