// The workbench, which asks lootc for each page and follows the content as it is saved.
/* global addQuestionLink, byId, currentAnchor, decorate, element, fillQuestion, fitTables, main, missingPage */
/* global onQuestion, onSetting, present, questionFields, setListings, setQuery, showControls, visit */
"use strict";

/**
 * @typedef {object} State
 * @property {string} revision
 * @property {string} errors HTML.
 * @property {Control[]} controls
 * @property {string[]} ignored
 * @property {string} assumptions
 * @property {string} index HTML.
 */

const POLL_MS = 250;
/** Asking for the commit runs git. */
const POLLS_PER_COMMIT = 8;

/** What is on show, so that only what differs is replaced. */
const shown = { revision: "", errors: "", index: "", page: "", form: "", commit: "" };
/** What has yet to be fetched. */
const due = { state: true, page: true, visit: true };
/** The settings hold on every page, whichever ones a step of the history was made under. */
let settings = location.search;
let isUpdating = false;

/** @param {string} address */
async function get(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * lootc has escaped the content's text in it.
 * @param {string} html
 */
function parsed(html) {
  return element("template", { innerHTML: html }).content;
}

/**
 * @param {"live" | "errors" | "offline"} status
 * @param {string} text
 */
function showStatus(status, text) {
  if (byId("status").textContent !== text) Object.assign(byId("status"), { className: status, textContent: text });
}

/** @param {State} state */
function showState(state) {
  if (state.index !== shown.index) {
    setListings(parsed(state.index));
    // The names on the page come from the index.
    shown.page = "";
  }
  if (state.errors !== shown.errors) byId("errors").replaceChildren(parsed(state.errors));
  Object.assign(shown, { revision: state.revision, errors: state.errors, index: state.index });
  byId("assumptions").textContent = [state.assumptions, ...state.ignored].join(" ");
  showControls(state.controls);
  showStatus(state.errors ? "errors" : "live", state.errors ? "Errors" : "Live");
}

/** Each figure, by its table, its row's name and its column. */
function figureCells() {
  /** @type {Map<string, Element>} */
  const cells = new Map();
  for (const table of main.querySelectorAll("table")) {
    for (const row of table.tBodies[0].rows) {
      const name = `${table.rows[0].textContent}|${row.cells[0].textContent || row.rowIndex}`;
      for (const cell of row.cells) cells.set(`${name}|${cell.cellIndex}`, cell);
    }
  }
  return cells;
}

/**
 * Replaces the page on show with its later self. The reader keeps their place, and sees what has moved.
 * @param {DocumentFragment} page
 * @param {boolean} keepsForm
 */
function refresh(page, keepsForm) {
  const before = figureCells();
  const scrolled = scrollY;
  const sideways = [...main.querySelectorAll(".scroller")].map((scroller) => scroller.scrollLeft);
  const wasGlossaryOpen = main.querySelector("details")?.open ?? false;
  const focused = document.activeElement;
  const form = main.querySelector("form");

  if (form && keepsForm) presentAnswer(page);
  else present(page);
  if (form && !keepsForm && form.contains(focused)) main.querySelector("select")?.focus();
  main.querySelector("details")?.toggleAttribute("open", wasGlossaryOpen);
  main.querySelectorAll(".scroller").forEach((scroller, index) => scroller.scrollTo(sideways[index] ?? 0, 0));
  scrollTo(0, scrolled);
  for (const [key, cell] of figureCells()) {
    cell.classList.toggle("changed", before.size > 0 && before.get(key)?.textContent !== cell.textContent);
  }
}

/**
 * The form stays as it is, since the reader may be typing in it.
 * @param {DocumentFragment} page
 */
function presentAnswer(page) {
  main.querySelector(":scope > .glossary")?.remove();
  byId("answer").replaceChildren(...(page.getElementById("answer")?.childNodes ?? []));
  decorate(byId("answer"), new Map());
  fitTables(main);
}

async function updatePage() {
  const anchor = currentAnchor();
  const query = new URLSearchParams([...new URLSearchParams(settings), ...questionFields(), ["anchor", anchor]]);
  /** @type {string | null} */
  const html = await get(`page?${query}`);
  // The reader has moved on meanwhile.
  if (anchor !== currentAnchor()) return;
  if (!due.visit && html === shown.page) return;

  const page = html === null ? missingPage(anchor) : parsed(html);
  const form = page.querySelector("form")?.outerHTML ?? "";
  const keepsForm = !due.visit && form !== "" && form === shown.form;
  if (due.visit) visit(page);
  else refresh(page, keepsForm);
  if (!keepsForm) fillQuestion();
  addQuestionLink(anchor);
  Object.assign(shown, { page: html ?? "", form });
  due.visit = false;
}

/** One request at a time, so that dragging a slider asks only for where it has got to. */
async function update() {
  if (isUpdating) return;
  isUpdating = true;
  main.ariaBusy = "true";
  try {
    while (due.state || due.page) {
      const wantsState = due.state;
      Object.assign(due, { state: false, page: false });
      if (wantsState) showState(await get(`state${settings}`));
      await updatePage();
    }
  } catch (error) {
    showFailure(error);
  }
  main.ariaBusy = "false";
  isUpdating = false;
}

/** @param {unknown} error `fetch` fails with a TypeError when nothing answers. */
function showFailure(error) {
  if (error instanceof TypeError) {
    shown.revision = "";
    showStatus("offline", "Not connected: is lootc serve running?");
  } else {
    showStatus("offline", String(error));
  }
}

/** @param {Partial<typeof due>} parts */
function request(parts) {
  Object.assign(due, parts);
  void update();
}

/** @param {number} count */
async function poll(count) {
  try {
    const revision = await get("revision");
    if (revision !== shown.revision && !isUpdating) {
      shown.revision = revision;
      request({ state: true });
    }
    if (currentAnchor() === "changes" && count % POLLS_PER_COMMIT === 0) {
      const commit = await get("commit");
      if (commit !== shown.commit) request({ page: true });
      shown.commit = commit;
    }
  } catch (error) {
    showFailure(error);
  }
  setTimeout(() => poll(count + 1), POLL_MS);
}

// A browser would otherwise ask for an icon that is not there.
document.head.append(element("link", { rel: "icon", href: "data:," }));
onSetting(() => {
  settings = location.search;
  request({ state: true });
});
onQuestion(() => request({ page: true }));
// It also comes when a link is followed. Steps that differ in their settings would give no hashchange.
addEventListener("popstate", () => {
  setQuery(new URLSearchParams(settings));
  request({ page: true, visit: true });
});
request({});
void poll(1);
