// A project from `lootc init`, in the server behind most editors' YAML support. Run: `.ci/run tools editor`.
"use strict";

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { createMessageConnection } = require("vscode-jsonrpc/node");
const { Project } = require("../../.ci/scratch");

const project = new Project();
project.lootc("init");
const starter = project.read("content/loot.yaml");

/** Opens the text in a new server. `at(words)` is the position just inside the first such words. */
async function open(context, name, text, schemas) {
  const server = spawn(
    process.execPath,
    [require.resolve("yaml-language-server/bin/yaml-language-server"), "--stdio"],
    {
      stdio: ["pipe", "pipe", "inherit"],
    },
  );
  const connection = createMessageConnection(server.stdout, server.stdin);
  context.after(() => {
    connection.dispose();
    server.kill();
  });
  // The online catalogues are off, so the only schema is the project's.
  const settings = {
    schemas,
    validate: true,
    hover: true,
    completion: true,
    schemaStore: { enable: false },
    kubernetesCRDStore: { enable: false },
  };
  const configured = new Promise((resolve) => {
    connection.onRequest("workspace/configuration", ({ items }) => {
      setImmediate(resolve);
      return items.map(({ section }) => (section === "yaml" ? settings : {}));
    });
  });
  const diagnostics = new Promise((resolve) => {
    connection.onNotification("textDocument/publishDiagnostics", (published) =>
      resolve(published.diagnostics),
    );
  });
  connection.listen();

  const rootUri = pathToFileURL(project.folder).href;
  const workspaceFolders = [{ uri: rootUri, name: "game" }];
  await connection.sendRequest("initialize", {
    processId: process.pid,
    rootUri,
    workspaceFolders,
    capabilities: { workspace: { configuration: true } },
  });
  await connection.sendNotification("initialized", {});
  await configured;
  const uri = pathToFileURL(project.path(name)).href;
  await connection.sendNotification("textDocument/didOpen", {
    textDocument: { uri, languageId: "yaml", version: 1, text },
  });

  const at = (words) => {
    const lines = text.slice(0, text.indexOf(words) + 1).split("\n");
    return { line: lines.length - 1, character: lines.at(-1).length };
  };
  const ask = (method, position) =>
    connection.sendRequest(`textDocument/${method}`, { textDocument: { uri }, position });
  return { ask, at, diagnostics: await diagnostics };
}

const options = { timeout: 120_000 };

test("the starter file is clean, and hovering over a key explains it", options, async (context) => {
  const { ask, at, diagnostics } = await open(context, "content/loot.yaml", starter);
  assert.deepEqual(diagnostics, []);
  for (const [key, words] of [
    ["chance_pct:", /1\/128/],
    ["gold_min:", /gold/i],
    ["xp_band_min_pct:", /factor/i],
  ]) {
    assert.match((await ask("hover", at(key))).contents.value, words);
  }
});

test("an entry's keys are completed", options, async (context) => {
  const { ask, at } = await open(
    context,
    "content/loot.yaml",
    starter.replace("    # `lootc", "      - item: fang\n        cou\n$&"),
  );
  const labels = (await ask("completion", at("cou\n"))).items.map((item) => item.label);
  for (const key of ["chance_pct", "count_min", "count_max"]) {
    assert.ok(labels.includes(key), `${key} is not among ${labels}`);
  }
  assert.ok(!labels.includes("gold_min"));
});

test("a misspelled key is underlined", options, async (context) => {
  const { at, diagnostics } = await open(
    context,
    "content/loot.yaml",
    starter.replace("chance_pct: 20", "chanse_pct: 20"),
  );
  assert.deepEqual(
    diagnostics.map(({ range }) => range.start.line),
    [at("chanse_pct").line],
  );
  assert.match(diagnostics[0].message, /chanse_pct/);
});

test("the editor settings give the schema to a new file with no schema comment", options, async (context) => {
  const schemas = JSON.parse(project.read(".vscode/settings.json"))["yaml.schemas"];
  const { diagnostics } = await open(context, "content/caves/bats.yaml", "tabels: []\n", schemas);
  assert.match(diagnostics[0].message, /tabels/);
});
