// The form of "How long for these items?". Its fields are kept after the `?` of the page's anchor.
/* global element, main */
/* exported addQuestionLink, fillQuestion, onQuestion, questionFields */
"use strict";

function questionFields() {
  return new URLSearchParams(location.hash.split("?")[1]);
}

function fillQuestion() {
  const fields = questionFields();
  const wanted = new Set(fields.getAll("want"));
  for (const input of main.querySelectorAll("input")) {
    if (input.type === "checkbox") input.checked = wanted.has(input.value);
    else input.value = fields.get(input.name) ?? "";
  }
}

/** @param {string} anchor That of the page on show. */
function addQuestionLink(anchor) {
  if (!/^(tables|scenarios)\//.test(anchor)) return;
  const href = `#ask?${new URLSearchParams({ from: anchor })}`;
  main.querySelector("h1")?.closest("header")?.append(element("a", { href }, "How long for its items?"));
}

/** @param {HTMLFormElement} form */
function fieldsIn(form) {
  const filled = [...new FormData(form)].filter(([, value]) => value !== "");
  return new URLSearchParams(filled.map(([name, value]) => [name, String(value)]));
}

/** @param {() => void} changed */
function onQuestion(changed) {
  /** @param {URLSearchParams} fields */
  const ask = (fields) => {
    history.replaceState(history.state, "", `#ask?${fields}`);
    changed();
  };
  main.addEventListener("submit", (event) => event.preventDefault());
  main.addEventListener("input", ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    if (field.name === "from") return ask(new URLSearchParams({ from: field.value }));
    // To give an amount is to want the item.
    const tick = field.closest("li")?.querySelector("input");
    if (tick && tick !== field && field.value) tick.checked = true;
    if (field.form) ask(fieldsIn(field.form));
  });
  main.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement && target.form)) return;
    for (const input of target.form.querySelectorAll("input")) {
      if (input.type === "checkbox") input.checked = target.value === "all";
      else if (input.name !== "price") input.value = "";
    }
    ask(fieldsIn(target.form));
  });
}
