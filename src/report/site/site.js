// @ts-check
"use strict";

/** @typedef {{ anchor: string, group: string, label: string, words: string }} Listing */

/** How many of a kind are listed until the reader asks for more. */
const PAGE_SIZE = 60;

const search = /** @type {HTMLInputElement} */ (document.querySelector("input"));
const results = /** @type {HTMLElement} */ (document.getElementById("results"));
const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/**
 * Without case or accents, so that "pocion" finds "Poción".
 * @param {string} text
 * @returns {string}
 */
function fold(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @type {Listing[]} */
const listings = Array.from(document.querySelectorAll("template"), (template) => {
  const { group = "", label = "", words = "" } = template.dataset;
  return { anchor: template.id, group, label, words: fold(`${label} ${words}`) };
}).filter((listing) => listing.group !== "");

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} text
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, text) {
  const created = document.createElement(tag);
  created.textContent = text;
  return created;
}

/**
 * @param {Listing} listing
 * @returns {HTMLAnchorElement}
 */
function link(listing) {
  const created = element("a", listing.label);
  created.href = `#${listing.anchor}`;
  return created;
}

/**
 * The first links, and a button that brings the next.
 * @param {Listing[]} found
 * @returns {HTMLElement[]}
 */
function links(found) {
  /** @type {HTMLElement[]} */
  const shown = found.slice(0, PAGE_SIZE).map(link);
  if (found.length > PAGE_SIZE) {
    const more = element("button", `${found.length - PAGE_SIZE} more…`);
    more.addEventListener("click", () => more.replaceWith(...links(found.slice(PAGE_SIZE))));
    shown.push(more);
  }
  return shown;
}

/** @returns {void} */
function listMatches() {
  const terms = fold(search.value).split(/\s+/);
  const found = listings.filter((listing) => terms.every((term) => listing.words.includes(term)));
  results.replaceChildren();
  for (const group of new Set(found.map((listing) => listing.group))) {
    const members = found.filter((listing) => listing.group === group);
    results.append(element("h2", group), ...links(members));
  }
  if (found.length === 0) {
    results.append(element("h2", "Nothing matches"));
  }
  markCurrent();
}

/** @returns {void} */
function markCurrent() {
  for (const shown of results.querySelectorAll("a")) {
    shown.ariaCurrent = shown.hash === location.hash ? "page" : null;
  }
}

/** @returns {void} */
function showPage() {
  const wanted = document.getElementById(location.hash.slice(1));
  const page = wanted instanceof HTMLTemplateElement ? wanted : document.querySelector("template");
  main.replaceChildren(page ? page.content.cloneNode(true) : "");
  main.scrollTo(0, 0);
  markCurrent();
  results.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

search.addEventListener("input", listMatches);
search.addEventListener("keydown", (event) => {
  if (event.key === "Enter") {
    results.querySelector("a")?.click();
  }
});
addEventListener("hashchange", showPage);
listMatches();
showPage();
