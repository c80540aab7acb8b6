// The workbench's controls. Their settings are the query of the page's address.
/* global byId, element */
/* exported onSetting, setQuery, showControls */
"use strict";

/**
 * @typedef {object} Control
 * @property {string} name Its field in the query.
 * @property {string} label
 * @property {"percent" | "number" | "choice" | "flag"} kind
 * @property {string} usual Its value when the query has none.
 * @property {number} [min]
 * @property {number} [max]
 * @property {string[]} [values]
 */

const controlsForm = byId("controls");
const resetButton = element("button", { type: "button" }, "Reset");
/** @type {Control[]} */
let controls = [];

/**
 * They are made again only if they differ, so that a save does not disturb one that is in use.
 * @param {Control[]} wanted
 */
function showControls(wanted) {
  if (JSON.stringify(wanted) !== JSON.stringify(controls)) {
    const focused = document.activeElement?.id;
    controls = wanted;
    controlsForm.replaceChildren(...controls.map(labelledFields), resetButton);
    if (focused?.startsWith("control-")) document.getElementById(focused)?.focus();
  }
  fillControls(document.activeElement);
}

/** @param {Control} control */
function labelledFields(control) {
  const fields = fieldsOf(control);
  for (const field of fields) field.name = control.name;
  fields[0].id = `control-${control.name}`;
  const label = element("label", { htmlFor: fields[0].id }, control.label);
  return element("div", {}, label, element("div", { className: "fields" }, ...fields));
}

/**
 * @param {Control} control
 * @returns {(HTMLInputElement | HTMLSelectElement)[]}
 */
function fieldsOf({ kind, label, usual, min, max, values = [] }) {
  if (kind === "flag") return [element("input", { type: "checkbox" })];
  if (kind === "choice") {
    return [element("select", {}, ...values.map((value) => element("option", { value }, value || "(built-in)")))];
  }
  const limits = { min: String(min), max: String(max) };
  // A bonus may be typed past the profile's cap, to see what it would do.
  const typed = kind === "percent" ? { step: "any", min: "-100", max: "10000" } : limits;
  return [
    element("input", { type: "number", placeholder: usual, ...typed }),
    element("input", { type: "range", ariaLabel: `${label} (slider)`, ...limits }),
  ];
}

/** @param {EventTarget | null} inUse A field to leave as the reader has it. */
function fillControls(inUse) {
  const query = new URLSearchParams(location.search);
  for (const field of [...controlsForm.querySelectorAll("input"), ...controlsForm.querySelectorAll("select")]) {
    const value = query.get(field.name) ?? usualValue(field.name);
    if (field === inUse && field.type === "number" && field.dataset.isFilled) continue;
    if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = value === "true";
    else field.value = value;
    field.dataset.isFilled = "yes";
  }
  resetButton.disabled = location.search === "";
}

/** @param {string} name */
function usualValue(name) {
  return controls.find((control) => control.name === name)?.usual ?? "";
}

/** @param {URLSearchParams} query */
function setQuery(query) {
  const address = new URL(location.href);
  address.search = query.toString();
  history.replaceState(history.state, "", address);
}

/** @param {() => void} changed */
function onSetting(changed) {
  controlsForm.addEventListener("submit", (event) => event.preventDefault());
  controlsForm.addEventListener("input", ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    const value = field.type === "checkbox" ? String(field.checked) : field.value;
    const query = new URLSearchParams(location.search);
    if (value === "" || value === usualValue(field.name)) query.delete(field.name);
    else query.set(field.name, value);
    setQuery(query);
    fillControls(field);
    changed();
  });
  resetButton.addEventListener("click", () => {
    setQuery(new URLSearchParams());
    fillControls(null);
    changed();
  });
}
