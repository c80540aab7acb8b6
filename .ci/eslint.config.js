"use strict";

const js = require("@eslint/js");
const globals = require("globals");

const BROWSER = "src/report/site/*.js";

module.exports = [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: [BROWSER], languageOptions: { sourceType: "script", globals: globals.browser } },
  { ignores: [BROWSER], languageOptions: { globals: globals.node } },
  { files: ["**/*.js"], ignores: [BROWSER], languageOptions: { sourceType: "commonjs" } },
];
