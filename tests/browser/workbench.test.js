// `lootc serve` in Chromium, while its content is edited. Run: `.ci/run tools browser`.
"use strict";

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { test } = require("node:test");
const { LOOTC, Project } = require("../../.ci/scratch");
const { follow, ofWindow, showing, withPage } = require("./support");

const FILE = "content/loot.yaml";
const CONTENT = `params: [{ id: hard }, { id: level, min: 1, max: 9 }]
tables:
  - id: wolf
    entries:
      - { item: pelt, chance_pct: 50 }
      - { item: fang, chance_pct: { formula: level * 3 }, when: hard }
${Array.from({ length: 30 }, (_, number) => `      - { item: twig_${number}, chance_pct: 1 }`).join("\n")}
`;

function workbenchTest(name, body) {
  test(name, async () => {
    const project = new Project();
    project.write(FILE, CONTENT);
    project.run("git", ["init", "-q"]);
    project.run("git", ["add", "-A"]);
    project.run("git", ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "Start"]);
    const server = spawn(LOOTC, ["serve", "--port", "0"], { cwd: project.folder });
    try {
      const [printed] = await once(server.stdout, "data");
      await withPage(/http:\S+/.exec(printed)[0], async (page) => {
        await follow(page, "nav", "wolf", "table wolf");
        await body(page, project);
      });
    } finally {
      server.kill();
    }
  });
}

function hasRow(page, start) {
  return page.locator("main tr", { hasText: new RegExp(`^${start}`) }).first().waitFor();
}

workbenchTest("an edit appears with no reload, in the reader's place", async (page, project) => {
  await page.getByRole("button", { name: "chance" }).first().click();
  await page.evaluate("window.isSameLoad = true; scrollTo(0, 400)");
  project.replace(FILE, "chance_pct: 50", "chance_pct: 35");
  await hasRow(page, "pelt35 %");
  assert.deepEqual([await ofWindow(page, "isSameLoad"), await ofWindow(page, "scrollY")], [true, 400]);
  assert.equal(await page.locator("th[aria-sort]").textContent(), "chance");
  assert.equal(await page.locator(".changed").first().textContent(), "35 %");

  project.replace(FILE, "chance_pct: 35", "chanse_pct: 20");
  await page.getByRole("alert").getByText(`${FILE}:5`).waitFor();
  await hasRow(page, "pelt35 %");
  project.replace(FILE, "chanse_pct", "chance_pct");
  await hasRow(page, "pelt20 %");
  assert.equal(await page.locator("#errors").textContent(), "");

  await follow(page, "#tools", "Changes since the last commit", "Changes since the last commit");
  await hasRow(page, "pelt from wolf.*50 % → 20 %");
});

workbenchTest("the controls change the figures, and outlast Back and a reload", async (page) => {
  await follow(page, "main", "pelt", "item pelt");
  await page.getByLabel("drop bonus, %", { exact: true }).fill("20");
  await hasRow(page, "wolf60 %");
  await page.goBack();
  await showing(page, "table wolf");
  await page.getByLabel("hard").check();
  await page.getByLabel("level", { exact: true }).fill("5");
  await hasRow(page, "fang18 %");
  await page.reload();
  await hasRow(page, "fang18 %");
  await page.getByRole("button", { name: "Reset" }).click();
  await hasRow(page, "pelt50 %");
});

workbenchTest("the answer to how long follows the question and the content", async (page, project) => {
  await follow(page, "main", "How long for its items?", "How long for these items?");
  const amount = page.getByLabel("How many of pelt");
  await amount.fill("3");
  await hasRow(page, "rolls65");
  project.replace(FILE, "chance_pct: 50", "chance_pct: 25");
  await hasRow(page, "rolls12");
  assert.equal(await amount.inputValue(), "3");
  assert.equal(await ofWindow(page, "document.activeElement.name"), "items/pelt");
});
