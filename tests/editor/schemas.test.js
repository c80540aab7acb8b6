// What lootc hands to other tools, judged by a validator that is not its own.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const Ajv = require("ajv");
const AjvDraft4 = require("ajv-draft-04");
const addFormats = require("ajv-formats");
const yaml = require("yaml");
const sarifSchema = require("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
const { LOOTC, Project } = require("../../.ci/scratch");
const contentSchema = require("../../schema/content.schema.json");

function assertValid(validate, value, name) {
  assert.ok(validate(value), `${name}: ${JSON.stringify(validate.errors)}`);
}

test("ajv accepts the content schema and the example game, and refuses mistakes", () => {
  const validate = new Ajv({ strictTypes: true, allowUnionTypes: true }).compile(contentSchema);
  const game = Project.example();
  const files = fs.readdirSync(game.path("content")).filter((name) => name.endsWith(".yaml"));
  assert.notDeepEqual(files, []);
  for (const name of files) {
    assertValid(validate, yaml.parse(game.read(`content/${name}`)), name);
  }
  for (const entry of [
    { item: "pelt", chanse_pct: 5 },
    { item: "pelt", chance_pct: -5 },
  ]) {
    assert.equal(validate({ tables: [{ id: "wolf", entries: [entry] }] }), false);
  }
});

test("SARIF output meets the 2.1.0 schema, with and without findings", () => {
  // One of the schema's patterns is not a valid Unicode regular expression.
  const validate = addFormats(new AjvDraft4({ strict: false, unicodeRegExp: false })).compile(sarifSchema);
  const game = Project.example();
  const clean = JSON.parse(game.lootc("check", "--format", "sarif"));
  assertValid(validate, clean, "no findings");
  assert.deepEqual(clean.runs[0].results, []);

  game.write(
    "content/año [2] 100%.yaml",
    "tables:\n  - { id: wolf, entries: [{ item: ruby }] }\n  - { id: chest, entries: [] }\n",
  );
  game.write("content/unfinished.yaml", "tables: [");
  const log = JSON.parse(game.run(LOOTC, ["check", "--format", "sarif"], 1));
  assertValid(validate, log, "findings");
  const [{ results, tool }] = log.runs;
  assert.deepEqual(results.map((result) => result.ruleId).sort(), ["duplicate-id", "empty-table", "syntax"]);
  for (const { ruleId, ruleIndex, locations, relatedLocations } of results) {
    assert.equal(tool.driver.rules[ruleIndex].id, ruleId);
    for (const { physicalLocation } of [...locations, ...relatedLocations]) {
      assert.ok(fs.existsSync(game.path(decodeURIComponent(physicalLocation.artifactLocation.uri))));
    }
  }

  results[0].level = "fatal";
  assert.equal(validate(log), false);
});
