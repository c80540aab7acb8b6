// Neovim, set up as docs/editors.md says, on a copy of this repository's game. Run: `.ci/run tools editor`.
"use strict";

const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { LOOTC, Project, ROOT } = require("../../.ci/scratch");

const SCRIPT = path.join(__dirname, "neovim.lua");
const setUp = fs.readFileSync(path.join(ROOT, "docs/editors.md"), "utf8").match(/```lua\n([^`]*)```/)[1];
const features = [...fs.readFileSync(SCRIPT, "utf8").matchAll(/^function features\.(\w+)/gm)];
assert.ok(features.length > 0);

for (const [, feature] of features) {
  test(`Neovim: ${feature.replaceAll("_", " ")}`, () => {
    const project = Project.example();
    project.write(".editor/init.lua", setUp);
    const env = {
      ...process.env,
      PATH: `${path.dirname(LOOTC)}${path.delimiter}${process.env.PATH}`,
      XDG_STATE_HOME: project.path(".editor"),
    };
    const args = ["--clean", "-n", "-u", ".editor/init.lua", "-l", SCRIPT, feature];
    const result = spawnSync("nvim", args, { cwd: project.folder, encoding: "utf8", env });
    assert.ifError(result.error);
    assert.equal(result.status, 0, result.stdout + result.stderr);
  });
}
