//! A small Godot project to vary, and following lootc's advice in it.

use crate::support::{Sandbox, assert_close};

pub const FIVE_PERCENT: &str =
    "extends Resource\n@export var item: StringName\n@export var chance_pct := 5.0\n";

/// `loot/wolf.tres`, of the class `Drops`. It can name `entry.gd` as `entry`, and `coin.tscn` as `coin`.
pub struct Game {
    pub table_script: &'static str,
    pub entry_script: &'static str,
    /// The properties of the sub-resources `e0`, `e1` and so on.
    pub entries: &'static [&'static str],
    /// `$all` stands for a list of the entries.
    pub table: &'static str,
    pub settings: &'static str,
}

impl Game {
    pub const PLAIN: Self = Self {
        table_script: "@export var entries: Array[Resource]",
        entry_script: FIVE_PERCENT,
        entries: &["item = &\"pelt\""],
        table: "entries = $all",
        settings: "[godot.table]\nclass = \"Drops\"\n",
    };

    pub fn create(&self) -> Sandbox {
        let mut text = "[gd_resource type=\"Resource\" script_class=\"Drops\" format=3]\n\n\
            [ext_resource type=\"Script\" path=\"res://table.gd\" id=\"table\"]\n\
            [ext_resource type=\"Script\" path=\"res://entry.gd\" id=\"entry\"]\n\
            [ext_resource type=\"PackedScene\" path=\"res://coin.tscn\" id=\"coin\"]\n"
            .to_owned();
        let mut references = Vec::new();
        for (index, properties) in self.entries.iter().enumerate() {
            text += &format!("\n[sub_resource type=\"Resource\" id=\"e{index}\"]\n");
            text += &format!("script = ExtResource(\"entry\")\n{properties}\n");
            references.push(format!("SubResource(\"e{index}\")"));
        }
        let table = self.table.replace("$all", &format!("[{}]", references.join(", ")));
        let sandbox = Sandbox::with("project.godot", "config_version=5\n");
        sandbox
            .write(
                "loot/wolf.tres",
                format!("{text}\n[resource]\nscript = ExtResource(\"table\")\n{table}\n"),
            )
            .write("table.gd", format!("class_name Drops\nextends Resource\n{}\n", self.table_script))
            .write("entry.gd", self.entry_script)
            .write(
                "coin.tscn",
                "[gd_scene format=3 uid=\"uid://c01n\"]\n\n[node name=\"Coin\" type=\"Node\"]\n",
            )
            .write("lootc.toml", format!("content = \"loot\"\n{}", self.settings));
        sandbox
    }
}

fn printed(sandbox: &Sandbox) -> String {
    let ran = sandbox.run("check");
    ran.out + &ran.err
}

pub fn rules(sandbox: &Sandbox) -> Vec<String> {
    let rule = |line: &str| {
        let (_, rest) = line.split_once(" error[").or_else(|| line.split_once(" warning["))?;
        Some(rest.split_once(']')?.0.to_owned())
    };
    printed(sandbox).lines().filter_map(rule).collect()
}

/// Puts the first lines that `check` offers in place of the `[godot]` sections, and gives them.
#[track_caller]
pub fn paste(sandbox: &Sandbox) -> String {
    let printed = printed(sandbox);
    let is_cure = |block: &&str| block.starts_with("[godot") || block.starts_with("weights =");
    let lines =
        printed.split("\n\n").find(is_cure).unwrap_or_else(|| panic!("nothing to paste in {printed}"));
    let settings = sandbox.read("lootc.toml");
    sandbox.write("lootc.toml", format!("{}{lines}\n", settings.split("[godot").next().unwrap()));
    lines.to_owned()
}

/// The project has no findings, and table `wolf` drops these items with these chances and mean counts.
#[track_caller]
pub fn assert_drops(sandbox: &Sandbox, expected: &[(&str, f64, f64)]) {
    sandbox.ok("check --deny-warnings");
    let items = &sandbox.json("stats")["tables"]["wolf"]["items"];
    assert_eq!(items.as_object().unwrap().len(), expected.len(), "{items}");
    for (item, chance_pct, count) in expected {
        assert_close(&items[item]["chance_pct"], *chance_pct);
        assert_close(&items[item]["expected_count"], *count);
    }
}
