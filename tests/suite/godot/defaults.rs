//! Values that a resource leaves out. `tests/engine` holds the same reading to Godot's own.

use super::game::{FIVE_PERCENT, Game, assert_drops, paste, rules};

#[test]
fn an_omitted_chance_is_what_the_script_gives_it() {
    let scripts = [
        "extends Base",
        "extends \"parts/base.gd\"",
        "@tool\nclass_name Own extends \"res://parts/base.gd\"",
        "@export_range(0, 100,\n\t0.5)\n# a note\nvar chance_pct: float = 5 # = 9",
        "const LOW = 5\nconst USUAL: float = LOW\n@export var chance_pct := USUAL",
        "@export var chance_pct: float = Base.FIVE",
        "@export var chance_pct: float = Rules.Tier.HIGH",
        "const R = preload(\"rules.gd\")\n@export var chance_pct: float = R.Tier.HIGH",
        "@export var chance_pct := 5.0: set = change\nfunc change(to): chance_pct = to",
        "@export var chance_pct := 5.0:\n\tset(to):\n\t\tchance_pct = to",
        "@export var chance_pct: int = 5.9",
        "export(float, 0, 100) var chance_pct = 5 setget change",
        "class Inner:\n\t@export var chance_pct := 9.0\n\tfunc _init(): chance_pct = 8\n@export var chance_pct := 5.0",
        "const HELP = \"\"\"\n@export var chance_pct := 9.0\n\"\"\"\n@export var chance_pct := 5.0",
        "@export var chance_pct := 9.0\nfunc _init(p_chance = 5.0):\n\tchance_pct = p_chance",
        "var chance_pct := 5.0",
        "@export var chance_pct := 5.0\nvar count_min := 0\nvar count_max := 0",
        "@export var chance_pct := 5.0\n@export var count_min := 1\n@export var count_max := 1:\n\tget: return maxi(count_min, count_max)",
        "var chance_pct: float\nfunc _init(): chance_pct = 5",
        "@export var chance_pct := 5.0\nvar count_min := 2\nvar count_max := 2\nfunc roll():\n\tcount_min = 1\n\tcount_max = 1",
        "const MOST = 5\n@export var chance_pct := 9.0:\n\tget: return clampf(chance_pct, 0, MOST)",
        "var _own := 5.0\n@export var chance_pct: float:\n\tget: return _own\n\tset(to): _own = to",
        "export var chance_pct = 0 setget , read\nfunc read():\n\treturn max(chance_pct, 5)",
        "@export var chance_pct := 5.0\nfunc _init(): show()\nfunc show():\n\tview.chance_pct = 1\n\tprint({ chance_pct = 2 })",
        "@export var chance_pct := 5.0\nfunc _init(): show()\nfunc show():\n\tvar chance_pct = 1\n\tchance_pct += 1",
        "@export var chance_pct := 5.0\n@export var count_max := 1\n@export var count_min := 1:\n\tset(to):\n\t\tcount_min = to\n\t\tif count_max < to: count_max = to\nfunc _init(): count_min = 1",
        "@export var chance_pct := 5.0:\n\tget:\n\t\treturn chance_pct\n\tset(to):\n\t\tchance_pct = maxf(to, LOW)",
        "@export var chance_pct: float = 5: get = read\nfunc read() -> float:\n\treturn self.chance_pct",
        "@export var chance_pct := 9.0: set = change\nfunc change(to): chance_pct = to\nfunc _init(): pass; chance_pct = 5",
        "@export var chance_pct := 9.0\nfunc _init(chance_pct := 5.0):\n\tself.chance_pct = chance_pct",
        "extends Base\r\nfunc _init() -> void:\r\n\tself.chance_pct = FIVE\r\n",
    ];
    for entry_script in scripts {
        let sandbox = Game { entry_script, ..Game::PLAIN }.create();
        sandbox
            .write("parts/base.gd", format!("class_name Base\n{FIVE_PERCENT}const FIVE = 5"))
            .write("rules.gd", "extends Node\nenum Tier {\n\tLOW = 3,\n\tMIDDLE,\n\tHIGH,\n}")
            .write("project.godot", "[autoload]\n\nRules=\"*res://rules.gd\"\n");
        println!("{entry_script}");
        assert_drops(&sandbox, &[("pelt", 5.0, 0.05)]);
    }
}

#[test]
fn a_typed_variable_starts_at_zero() {
    let sandbox = Game { entry_script: "@export var chance_pct: float", ..Game::PLAIN }.create();
    assert_eq!(sandbox.json("stats")["tables"]["wolf"]["empty_pct"], 100.0);
}

#[test]
fn an_omitted_item_is_the_scripts_own() {
    let scripts = [
        "@export var item := &\"coin\"\n@export var chance_pct := 5.0",
        "const COIN = preload(\"uid://c01n\")\n@export var item: PackedScene = COIN\n@export var chance_pct := 5.0",
    ];
    for entry_script in scripts {
        let sandbox = Game { entry_script, entries: &["chance_pct = 40.0"], ..Game::PLAIN }.create();
        sandbox.ok("check --fix");
        assert_drops(&sandbox, &[("coin", 40.0, 0.4)]);
    }
}

const BUSY_BASE: &str = "\
@export var chance_pct := 50.0
@export var rare := false:
\tset(to):
\t\trare = to
\t\tif to: tier = 2
var tier := 0:
\tset(to): make_rare()
func _init(): set_up()
func set_up(): pass
func make_rare(): chance_pct = 5
";

#[test]
fn a_written_property_whose_setter_changes_the_chance_is_doubted() {
    let plain = Game { entry_script: BUSY_BASE, ..Game::PLAIN };
    assert_drops(&plain.create(), &[("pelt", 50.0, 0.5)]);
    let overwritten = Game { entries: &["item = &\"pelt\"\nrare = true\nchance_pct = 8.0"], ..plain };
    assert_drops(&overwritten.create(), &[("pelt", 8.0, 0.08)]);
    let sandbox = Game { entries: &["item = &\"pelt\"\nrare = true"], ..plain }.create();
    assert_eq!(rules(&sandbox), ["unread-odds"]);
    assert!(paste(&sandbox).contains("ignore = [\"rare\"]"));
}

#[test]
fn a_fraction_that_an_int_would_lose_is_an_error() {
    for entry_script in [
        "@export var chance_pct: int",
        "@export var chance_pct := 50",
        "@export var chance_pct := 50: set = change",
    ] {
        let sandbox =
            Game { entry_script, entries: &["item = &\"pelt\"\nchance_pct = 12.5"], ..Game::PLAIN }.create();
        sandbox.run("check").exits(1).says("Godot loads this as 12");
    }
}

#[test]
fn an_entry_of_a_subclass_is_not_deleted_for_having_no_item() {
    let with_subclass = |name: &str| {
        let sandbox = Game { entries: &["chance_pct = 40.0", "item = &\"pelt\""], ..Game::PLAIN }.create();
        let script = format!("class_name {name}\nextends \"entry.gd\"\nfunc give(): pass");
        sandbox.write("own.gd", script);
        sandbox.edit(
            "loot/wolf.tres",
            "ExtResource(\"entry\")\nchance_pct",
            "ExtResource(\"own\")\nchance_pct",
        );
        sandbox.edit(
            "loot/wolf.tres",
            "[ext_resource type=\"PackedScene\" path=\"res://coin.tscn\" id=\"coin\"]",
            "[ext_resource type=\"Script\" path=\"res://own.gd\" id=\"own\"]",
        );
        sandbox
    };
    let sandbox = with_subclass("HealDrop");
    let before = sandbox.read("loot/wolf.tres");
    sandbox.run("check --fix").says("as a `HealDrop` it may give something else");
    assert_eq!(sandbox.read("loot/wolf.tres"), before);
    assert!(paste(&sandbox).contains("ignore = [\"HealDrop\"]"));
    assert_eq!(rules(&sandbox), ["null-item"]);
    assert_eq!(rules(&with_subclass("EmptyDrop")), ["null-item"]);
}

#[test]
fn a_value_that_cannot_be_told_is_a_finding_that_names_defaults() {
    let scripts = [
        "@export var chance_pct := 100.0 / 20",
        "@export var chance_pct := usual()",
        "@export var chance_pct := (1) + (4)",
        "@export var chance_pct",
        "const A = B\nconst B = A\n@export var chance_pct := A",
        "extends Gone",
        "extends \"entry.gd\"",
        "@export var chance_pct := 9.0\nfunc _init():\n\tif OS.is_debug_build():\n\t\tchance_pct = 5",
        "@export var chance_pct := 9.0\nfunc _init():\n\treset()\nfunc reset():\n\tchance_pct -= 4",
        "extends \"base.gd\"\nfunc set_up():\n\tchance_pct = 5",
        "extends \"base.gd\"\nfunc _init():\n\tmake_rare()",
        "extends \"base.gd\"\nfunc _init():\n\trare = true",
        "extends \"base.gd\"\nfunc _init():\n\tset(\"chance_pct\", 5)",
        "extends \"base.gd\"\nfunc _init(given := 0.05):\n\tgiven *= 100\n\tchance_pct = given",
        "extends \"base.gd\"\nfunc _init():\n\tif false: pass; chance_pct = 9",
        "extends \"base.gd\"\nconst K := 9\nfunc _init():\n\tconst K := 5\n\tchance_pct = K",
        "extends \"base.gd\"\nfunc set_up():\n\tvar chance_pct := 5.0\n\tself.chance_pct = chance_pct",
        "extends \"base.gd\".Inner",
        "@export var chance_pct := 0.0:\n\tget: return chance_pct if chance_pct > 0 else 5.0",
        "@export var chance_pct := 2.5:\n\tget: return chance_pct * 2",
    ];
    for entry_script in scripts {
        let entries = &["item = &\"pelt\"", "item = &\"fang\""];
        let sandbox = Game { entry_script, entries, ..Game::PLAIN }.create();
        sandbox.write("base.gd", BUSY_BASE);
        assert_eq!(rules(&sandbox), ["not-understood"], "{entry_script}");
        assert!(paste(&sandbox).contains("defaults = { chance_pct = 100 }"));
        sandbox.edit("lootc.toml", "100", "5");
        assert_drops(&sandbox, &[("pelt", 5.0, 0.05), ("fang", 5.0, 0.05)]);
    }
}

#[test]
fn a_csharp_scripts_initial_values_are_offered_as_defaults() {
    let entries = &["ItemId = \"pelt\"", "ItemId = \"fang\"\nDropChance = 0.5\nMinQuantity = 3"];
    let sandbox = Game { entries, settings: "", ..Game::PLAIN }.create();
    sandbox.edit("loot/wolf.tres", "entry.gd", "Drop.cs").write(
        "Drop.cs",
        r#"[GlobalClass] public partial class Drop : Godot.Resource {
            // [Export] public float DropChance = 0.9f;
            [Export] public string ItemId { get; set; } = "";
            [Export(PropertyHint.Range, "0,1,0.01")] public float DropChance { get; set; } = .25f;
            [Export] public int MinQuantity = 1;
            [Export] public int MaxQuantity = 3;
        }"#,
    );
    assert!(paste(&sandbox).contains("defaults = { chance_pct = 0.25, count_max = 3 }"));
    assert_drops(&sandbox, &[("pelt", 25.0, 0.5), ("fang", 50.0, 1.5)]);
}

#[test]
fn with_no_script_a_property_that_others_write_has_an_unknown_default() {
    let entries = &["item = \"pelt\"\nchance_pct = 5.0", "item = \"fang\"\nchance_pct = 5.0\ncount_max = 4"];
    let sandbox = Game { entries, ..Game::PLAIN }.create();
    sandbox.edit("loot/wolf.tres", "entry.gd", "gone.gd");
    sandbox.run("check").exits(1).says("count_max").says("gone.gd");
    sandbox.edit("loot/wolf.tres", "gone.gd", "loot_entry_definition.gd");
    assert_drops(&sandbox, &[("pelt", 5.0, 0.05), ("fang", 5.0, 0.125)]);
}

#[test]
fn a_script_with_any_line_ends_gives_its_defaults() {
    let script = "# A drop.\nextends Resource\n@export var chance_pct := \\\n\t9.0\n\nfunc _init():\n\t# Tuned.\n\tchance_pct = Rules.USUAL\n";
    for line_end in ["\n", "\r\n", "\r"] {
        let sandbox = Game { entries: &["item = &\"pelt\" ; a note\ncount_max = 3"], ..Game::PLAIN }.create();
        sandbox
            .write("entry.gd", script)
            .write("rules.gd", "extends Node\nconst USUAL = 5\n")
            .write("project.godot", "config_version=5\n\n[autoload]\n\nRules=\"*res://rules.gd\"\n");
        for file in ["entry.gd", "rules.gd", "project.godot", "loot/wolf.tres"] {
            sandbox.write(file, sandbox.read(file).replace('\n', line_end));
        }
        assert_drops(&sandbox, &[("pelt", 5.0, 0.1)]);
    }
}

#[test]
fn a_csharp_comment_ends_at_a_carriage_return() {
    let sandbox = Game::PLAIN.create();
    sandbox.edit("loot/wolf.tres", "entry.gd", "Drop.cs");
    sandbox.write("Drop.cs", "// A drop.\rclass Drop : Resource {\r[Export] float chance_pct = 5f;\r}\r");
    assert!(paste(&sandbox).contains("defaults = { chance_pct = 5 }"));
}

#[test]
fn a_script_that_was_lost_gives_no_defaults() {
    let in_conflict = "extends Resource\n<<<<<<< HEAD\n@export var chance_pct := 5.0\n=======\n\
                       @export var chance_pct := 9.0\n>>>>>>> theirs\n";
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 120\n";
    for script in ["entry.gd", "Entry.cs"] {
        for text in ["", "\r\n", "# Gone.\n", "\0\0\0\0", pointer, in_conflict] {
            let sandbox = Game::PLAIN.create();
            sandbox.edit("loot/wolf.tres", "entry.gd", script).write(script, text);
            let message = format!("`res://{script}` is missing, empty or in a merge conflict");
            sandbox.run("check").exits(1).says("leaves out `chance_pct`").says(&message).says("1 error");
        }
    }
}

#[test]
fn an_empty_script_does_no_harm_where_the_odds_are_written() {
    let entries = &["item = &\"pelt\"\nchance_pct = 5.0"];
    assert_drops(&Game { entry_script: "", entries, ..Game::PLAIN }.create(), &[("pelt", 5.0, 0.05)]);
}
