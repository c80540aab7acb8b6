// Showing a page, and keeping the reader's place in each step of the history.
/* global byId, decorate, element, fitTables, markCurrent */
/* exported currentAnchor, main, missingPage, present, visit */
"use strict";

/** @typedef {{ scroll: number, orders: Orders }} Place */

const SITE_TITLE = document.title;
const main = byId("content");

/** @type {Map<number, Place>} By the key in a step's state. */
const places = new Map();
/** @type {Place} That of the page on show. */
let place = { scroll: 0, orders: new Map() };

/** Such as "tables/wolf". An id that was typed as it is written finds its page too. */
function currentAnchor() {
  const [anchor] = location.hash.slice(1).split("?");
  const [section, ...id] = anchor.split("/");
  if (id.length === 0) return section || "overview";
  const encoded = encodeURIComponent(decoded(id.join("/")).normalize("NFC"));
  return `${section}/${encoded.replace(/[!'()*~]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`)}`;
}

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** @param {string} anchor */
function missingPage(anchor) {
  const page = new DocumentFragment();
  const name = element("code", {}, decoded(anchor));
  page.append(
    element("h1", {}, "Not found"),
    element("p", {}, "The content has no ", name, ". It may have been renamed or removed."),
    element("p", {}, "Search for it, or go to the ", element("a", { href: "#overview" }, "overview"), "."),
  );
  return page;
}

/**
 * Puts a page in place of the one on show, sorted as that was.
 * @param {Node} page
 */
function present(page) {
  main.replaceChildren(page);
  decorate(main, place.orders);
  fitTables(main);
  const heading = main.querySelector("h1")?.textContent ?? SITE_TITLE;
  document.title = heading === SITE_TITLE ? heading : `${heading} · ${SITE_TITLE}`;
}

/**
 * Shows the page of the history's current step, where the reader last was in it.
 * @param {Node} page
 */
function visit(page) {
  const isFirst = places.size === 0;
  place.scroll = scrollY;
  if (!history.state) history.replaceState({ key: Math.random(), scroll: 0 }, "");
  place = places.get(history.state.key) ?? { scroll: history.state.scroll, orders: new Map() };
  places.set(history.state.key, place);

  present(page);
  markCurrent();
  byId("results").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  if (!isFirst) main.focus({ preventScroll: true });
  scrollTo(0, place.scroll);
}

history.scrollRestoration = "manual";
// Only a step's own state outlasts a reload.
addEventListener("scrollend", () => {
  if (places.get(history.state?.key) === place) history.replaceState({ ...history.state, scroll: scrollY }, "");
});
addEventListener("resize", () => fitTables(main));
byId("skip").addEventListener("click", (event) => {
  event.preventDefault();
  main.focus();
});
