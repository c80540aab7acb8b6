// Names, bars, explanations and sorting for a page's tables. Figures are read back from their text only to
// order rows and to size bars.
/* global element, explain, fullHeader, listings */
/* exported decorate, fitTables */
"use strict";

/** @typedef {{ column: number, direction: "ascending" | "descending" }} Order */
/** @typedef {Map<string, Order>} Orders By the headers of a table. */

/** The first of these that a table has gets bars. */
const MEASURED = [
  "chance",
  "in the first run",
  "hours to max",
  "mean pay",
  "effective rate",
  "mean hits",
  "worth",
  "hours for half",
  "cost",
  "value",
];
/** The hues that players know. Other rarities get one from their letters. */
const RARITY_HUES = new Map([
  ["uncommon", 135],
  ["magic", 230],
  ["rare", 212],
  ["epic", 280],
  ["legendary", 30],
  ["unique", 45],
  ["mythic", 350],
]);
const GREY_RARITIES = ["common", "normal", "junk"];
const ODDS_IN_WORDS = new Map([
  ["always", 1],
  ["nearly always", 1.001],
  ["never", Number.MAX_VALUE],
]);
const LONGEST_ON_ONE_LINE = 14;
const LONGEST_HEADER_ON_ONE_LINE = 8;
const SHORTEST_PROSE = 40;
const collator = new Intl.Collator("en", { numeric: true });

/**
 * @param {HTMLElement} page
 * @param {Orders} orders Kept up to date as the reader sorts.
 */
function decorate(page, orders) {
  for (const link of page.querySelectorAll("a")) nameLink(link);
  for (const chip of page.querySelectorAll("span")) {
    if (chip.className === "rarity") colourRarity(chip);
  }
  /** @type {Map<string, string>} Headers, by their meaning. */
  const glossary = new Map();
  for (const table of page.querySelectorAll("table")) decorateTable(table, orders, glossary);
  if (glossary.size > 0) page.append(glossaryOf(glossary));
}

/**
 * Only a table that does not fit scrolls sideways, since the others can then keep their headers in sight.
 * @param {HTMLElement} page
 */
function fitTables(page) {
  for (const table of page.querySelectorAll("table")) {
    const scroller = /** @type {HTMLElement} */ (table.parentElement);
    const isWide = table.offsetWidth > scroller.clientWidth + 1;
    scroller.classList.toggle("wide", isWide);
    table.style.setProperty("--first-width", `${table.rows[0].cells[0].offsetWidth}px`);
    scroller.tabIndex = isWide ? 0 : -1;
  }
}

/** @param {HTMLAnchorElement} link */
function nameLink(link) {
  const listing = listings.get(link.hash.slice(1));
  if (!listing) return;
  const text = link.textContent ?? "";
  const prefix = /^(?:↳ )*(?:table |pity )?/.exec(text.startsWith(listing.label) ? "" : text)?.[0] ?? "";
  const rest = text.slice(prefix.length + listing.label.length);
  // A link may also be a sentence about its definition.
  if (!text.startsWith(listing.label, prefix.length) || !/^$|^ ×|^ and |^, /.test(rest)) return;
  if (listing.name) {
    link.textContent = prefix + listing.name + rest;
    link.title = listing.label;
  }
  if (listing.rarity) {
    link.after(" ", element("span", { className: "rarity" }, listing.rarity));
  } else if (listing.group === "shared tables" && link.closest("td") && text === listing.label) {
    link.after(" ", element("span", { className: "chip", title: "Only other tables or caps roll it" }, "shared"));
  }
}

/** @param {HTMLElement} chip */
function colourRarity(chip) {
  const rarity = (chip.textContent ?? "").toLowerCase();
  if (GREY_RARITIES.includes(rarity)) return;
  let hue = 0;
  for (const letter of rarity) hue = (hue * 31 + (letter.codePointAt(0) ?? 0) * 67) % 360;
  chip.style.setProperty("--hue", String(RARITY_HUES.get(rarity) ?? hue));
}

/**
 * @param {HTMLTableElement} table
 * @param {Orders} orders
 * @param {Map<string, string>} glossary
 */
function decorateTable(table, orders, glossary) {
  const scroller = element("div", { className: "scroller" });
  table.replaceWith(scroller);
  scroller.append(table);

  const headCells = [...table.rows[0].cells];
  const rows = [...table.tBodies[0].rows];
  /** @type {string[]} */
  const headers = [];
  for (const cell of headCells) {
    const header = fullHeader(textOf(cell), headers);
    headers.push(header);
    cell.scope = "col";
    cell.classList.toggle("short", header.length <= LONGEST_HEADER_ON_ONE_LINE);
    cell.replaceChildren(element("span", {}, header.replace(" %", "\u00a0%")));
    const meaning = explain(header, headers.includes("attachment") ? "attached to" : headers[0]);
    if (meaning) {
      cell.title = meaning;
      glossary.set(meaning, header);
    }
  }
  for (const cell of table.querySelectorAll("td.text")) {
    const { length } = textOf(cell);
    cell.classList.toggle("short", length <= LONGEST_ON_ONE_LINE);
    cell.classList.toggle("prose", length >= SHORTEST_PROSE && cell.previousElementSibling !== null);
  }

  // Rows that continue the one above, follow an `else` or differ in their unit mean nothing in another order.
  const isOutline = ["entry", ""].includes(headers[0]) || rows.some((row) => textOf(row.cells[0]) === "");
  table.classList.toggle("outline", isOutline);
  if (isOutline) return;
  const measured = MEASURED.find((header) => headers.includes(header));
  if (measured) addBars(headCells[headers.indexOf(measured)], rows);
  if (rows.length > 1) makeSortable(table, headers, orders);
}

/** @param {Element} cell */
function textOf(cell) {
  return cell.textContent ?? "";
}

/**
 * NaN where there is no figure.
 * @param {string} text
 */
function numberIn(text) {
  const digits = /-?\d[\d,]*(?:\.\d+)?(?:e-?\d+)?/.exec(text.replace(/^1 in /, "").replace("−", "-"));
  return ODDS_IN_WORDS.get(text) ?? Number(digits?.[0].replaceAll(",", ""));
}

/**
 * Chances fill the bar at 100 %, unless all are small. Anything else fills it at the column's largest.
 * @param {HTMLTableCellElement} head
 * @param {HTMLTableRowElement[]} rows
 */
function addBars(head, rows) {
  const cells = rows.map((row) => row.cells[head.cellIndex]);
  const sizes = cells.map((cell) => numberIn(textOf(cell)));
  const largest = sizes.reduce((most, size) => (size > most ? size : most), 0);
  const isChance = cells.some((cell) => textOf(cell).endsWith("%"));
  if (largest === 0 || (cells.length === 1 && !isChance)) return;
  const isOutOfAll = isChance && (largest >= 20 || cells.length === 1);
  const full = isOutOfAll ? Math.max(largest, 100) : largest;
  head.classList.add("measured");
  head.title += isOutOfAll ? " A full bar is 100 %." : " A full bar is the largest in the column.";
  for (const [index, cell] of cells.entries()) {
    const filled = sizes[index] > 0 ? Math.max(1.5, (100 * sizes[index]) / full) : 0;
    cell.classList.add("measured");
    cell.style.setProperty("--filled", `${filled.toFixed(1)}%`);
  }
}

/**
 * A header sorts one way, then the other, then brings back the first order.
 * @param {HTMLTableElement} table
 * @param {string[]} headers
 * @param {Orders} orders
 */
function makeSortable(table, headers, orders) {
  const key = headers.join("|");
  const rows = [...table.tBodies[0].rows];
  const headCells = [...table.rows[0].cells];
  const arrange = () => {
    const order = orders.get(key);
    for (const cell of headCells) cell.ariaSort = order?.column === cell.cellIndex ? order.direction : null;
    const isText = order && headCells[order.column].matches(".text") && headers[order.column] !== "odds";
    for (const row of order ? sorted(rows, order, isText ? byText : byNumber) : rows) table.tBodies[0].append(row);
  };
  for (const [column, cell] of headCells.entries()) {
    if (headers[column] === "") continue;
    const button = element("button", {}, textOf(cell));
    button.addEventListener("click", () => {
      const order = orders.get(key);
      if (order?.column !== column) orders.set(key, { column, direction: "ascending" });
      else if (order.direction === "ascending") orders.set(key, { column, direction: "descending" });
      else orders.delete(key);
      arrange();
    });
    cell.replaceChildren(button);
  }
  if (orders.has(key)) arrange();
}

/** @typedef {{ has: (text: string) => boolean, compare: (a: string, b: string) => number }} Ordering */

/** @type {Ordering} */
const byText = { has: (text) => text !== "–", compare: collator.compare };
/** @type {Ordering} */
const byNumber = { has: (text) => !Number.isNaN(numberIn(text)), compare: (a, b) => numberIn(a) - numberIn(b) };

/**
 * Rows with nothing in the column come last either way, and so does a total, which has no link.
 * @param {HTMLTableRowElement[]} rows
 * @param {Order} order
 * @param {Ordering} ordering
 */
function sorted(rows, { column, direction }, ordering) {
  const hasLinks = rows[0].cells[0].querySelector("a") !== null;
  /** @param {HTMLTableRowElement} row */
  const isRanked = (row) => ordering.has(textOf(row.cells[column])) && !(hasLinks && !row.querySelector("a"));
  const sign = direction === "ascending" ? 1 : -1;
  const ranked = rows.filter(isRanked).map((row) => ({ row, text: textOf(row.cells[column]) }));
  ranked.sort((a, b) => sign * ordering.compare(a.text, b.text));
  return [...ranked.map(({ row }) => row), ...rows.filter((row) => !isRanked(row))];
}

/** @param {Map<string, string>} glossary */
function glossaryOf(glossary) {
  const list = element("dl", {});
  for (const [meaning, header] of glossary) list.append(element("dt", {}, header), element("dd", {}, meaning));
  return element("details", { className: "glossary" }, element("summary", {}, "What the columns mean"), list);
}
