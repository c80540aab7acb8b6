// The report, whose pages are templates in its own file.
/* global currentAnchor, missingPage, setListings, visit */
"use strict";

function showTemplate() {
  const anchor = currentAnchor();
  const template = document.getElementById(anchor);
  visit(template instanceof HTMLTemplateElement ? template.content.cloneNode(true) : missingPage(anchor));
}

setListings(document);
addEventListener("hashchange", showTemplate);
showTemplate();
