// Scratch projects for the Node tests, which `.ci/run` starts with LOOTC and NODE_PATH set.
"use strict";

const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const ROOT = path.dirname(__dirname);
const LOOTC = process.env.LOOTC ?? assert.fail("set LOOTC, or run these tests through .ci/run");

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "lootc-test-")));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

class Project {
  folder = fs.mkdtempSync(path.join(scratch, "my game "));

  /** A copy of this repository's own game. */
  static example(subfolder = "") {
    const project = new Project();
    for (const name of ["lootc.toml", "content", "snapshots"]) {
      fs.cpSync(path.join(ROOT, name), project.path(subfolder, name), { recursive: true });
    }
    return project;
  }

  path(...names) {
    return path.join(this.folder, ...names);
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), text);
  }

  replace(name, before, after) {
    assert.ok(this.read(name).includes(before), `${name} has no ${before}`);
    this.write(name, this.read(name).replace(before, after));
  }

  /** Standard output, once the exit code is as expected. */
  run(program, args, status = 0) {
    const result = spawnSync(program, args, { cwd: this.folder, encoding: "utf8" });
    assert.ifError(result.error);
    assert.equal(result.status, status, result.stdout + result.stderr);
    return result.stdout;
  }

  lootc(...args) {
    return this.run(LOOTC, args);
  }
}

module.exports = { LOOTC, Project, ROOT };
