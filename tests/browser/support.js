// Chromium, and ways to read lootc's pages in it.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { after, before } = require("node:test");
const { chromium } = require("playwright-core");
const { Project } = require("../../.ci/scratch");

const PHONE = { width: 390, height: 800 };

let browser;

before(async () => {
  const candidates = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  const executablePath = candidates.find(fs.existsSync) ?? assert.fail("chromium is not on PATH");
  browser = await chromium.launch({ executablePath });
});

after(() => browser?.close());

function projectWith(content) {
  const project = new Project();
  project.write("content/loot.json", JSON.stringify(content, null, 2));
  return project;
}

/** Opens an address, and fails on any dialog, console message or request that goes elsewhere. */
async function withPage(url, body) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
  const trouble = [];
  page.on("request", (request) => request.url().startsWith(url) || trouble.push(request.url()));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("dialog", (dialog) => {
    trouble.push(dialog.message());
    return dialog.dismiss();
  });
  try {
    await page.goto(url);
    await body(page);
  } finally {
    await page.close();
  }
  assert.deepEqual(trouble, []);
}

function showing(page, title) {
  return page.getByRole("heading", { level: 1, name: title, exact: true }).waitFor();
}

async function follow(page, area, link, title) {
  await page.locator(area).getByRole("link", { name: link, exact: true }).first().click();
  await showing(page, title);
}

async function search(page, words) {
  await page.getByRole("searchbox").fill(words);
  return page.locator("#results a").allTextContents();
}

/** The text of each cell of the page's first table, with its header. */
function firstTable(page) {
  const cells = (table) => Array.from(table.rows, (row) => Array.from(row.cells, (cell) => cell.textContent));
  return page.locator("main table").first().evaluate(cells);
}

/** The answer to a question about the window. */
function ofWindow(page, expression) {
  return page.evaluate(`window.${expression}`);
}

module.exports = { PHONE, firstTable, follow, ofWindow, projectWith, search, showing, withPage };
