//! The values that lootc takes for omitted properties, held to those that Godot loads.

use serde_json::{Value, json};

use crate::project::{Project, lootc};

const SHARED: [(&str, &str); 2] = [
    ("base.gd", "class_name Base\nextends Resource\nconst SEVEN := 7\n@export var chance_pct := 11.0\n"),
    ("rules.gd", "class_name Rules\nenum Tier { LOW = 3, MIDDLE, HIGH }\nconst RARE := 1.5e-1\n"),
];

const SCRIPTS: [&str; 20] = [
    "extends Base",
    "extends \"../base.gd\"",
    "extends Base\nfunc _init() -> void:\n\tchance_pct = SEVEN",
    "extends Resource\n@export var chance_pct: float",
    "extends Resource\n@export var chance_pct: Rules.Tier",
    "extends Resource\n@export var chance_pct: int = 12.9",
    "extends Resource\n@export var chance_pct := 0x1_0",
    "extends Resource\n@export var chance_pct := Rules.RARE",
    "extends Resource\n@export var chance_pct := Rules.Tier.HIGH",
    "extends Resource\nenum { A, B, C }\n@export var chance_pct: float = C",
    "extends Resource\nconst R := preload(\"../rules.gd\")\n@export var chance_pct: float = R.Tier.MIDDLE",
    "extends Resource\n@export_range(0, 100)\nvar chance_pct := \\\n\t13.0 # = 9",
    "extends Resource\n@export var chance_pct := 14.0:\n\tset(to):\n\t\tchance_pct = to * 2",
    "extends Resource\nclass Inner:\n\tvar chance_pct := 9.0\n@export var chance_pct := 15.0",
    "extends Resource\n@export var chance_pct := 9.0\nfunc _init(given := 16.0) -> void:\n\tchance_pct = given",
    "extends Resource\n@export var chance_pct := 17.0\nfunc _init(chance_pct := 9.0) -> void:\n\tchance_pct = 8.0",
    "extends Resource\n@export var chance_pct := 90.0:\n\tget: return clampf(chance_pct, 0, 18)",
    "extends Resource\nvar _own := 19.0\n@export var chance_pct := 9.0:\n\tget: return _own\n\tset(to): _own = to",
    "extends Resource\n@export var chance_pct := 9.0: get = read\nfunc read() -> float: return 20.0",
    "extends Base\nfunc _init() -> void: pass; chance_pct = 21",
];

fn table(script: &str) -> String {
    format!(
        "[gd_resource type=\"Resource\" script_class=\"LootTableDefinition\" format=3]\n\n\
         [ext_resource type=\"Script\" path=\"res://table.gd\" id=\"1\"]\n\
         [ext_resource type=\"Script\" path=\"res://{script}\" id=\"2\"]\n\n\
         [sub_resource type=\"Resource\" id=\"e\"]\nscript = ExtResource(\"2\")\nmetadata/item = \"pelt\"\n\n\
         [resource]\nscript = ExtResource(\"1\")\nentries = [SubResource(\"e\")]\n"
    )
}

#[test]
fn omitted_values_are_those_that_godot_loads() {
    let Some(project) = Project::new("comparing defaults with Godot's") else { return };
    // Games' scripts are not held to the warnings that the runtime is.
    project.write("project.godot", "config_version=5\n");
    project.write("table.gd", "extends Resource\n@export var entries: Array\n");
    SHARED.iter().for_each(|(name, script)| project.write(name, script));
    for (index, script) in SCRIPTS.iter().enumerate() {
        let path = format!("entries/e{index}.gd");
        project.write(&path, format!("{script}\n"));
        project.write(&format!("loot/t{index:02}.tres"), table(&path));
    }

    let stats: Value =
        serde_json::from_str(&lootc(&project.root(), &["stats", "loot", "--format", "json"])).unwrap();
    let loaded = project.probe("resources.gd", &json!(["res://loot"])).result;
    for (index, script) in SCRIPTS.iter().enumerate() {
        let in_godot = loaded[index]["entries"][0]["chance_pct"].as_f64().unwrap();
        let in_lootc = 100.0 - stats["tables"][format!("t{index:02}")]["empty_pct"].as_f64().unwrap();
        assert!(
            (in_godot - in_lootc).abs() < 1e-9,
            "Godot has {in_godot} and lootc {in_lootc} for\n{script}"
        );
    }
}
