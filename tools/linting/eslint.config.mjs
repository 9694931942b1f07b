// Files that end in .mjs are tools for Node.js. Those that end in .js are scripts of pages.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { "eqeqeq": ["error", "smart"], "no-var": "error", "prefer-const": ["error", { destructuring: "all" }] } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  // These are bundled with their frameworks.
  { files: ["**/bench/apps/todo/*.js"], languageOptions: { sourceType: "module" } },
  // These pass functions to pages.
  { files: ["**/puppeteer/suites/*"], languageOptions: { globals: globals.browser } },
  // Scripts for the other hosts' loops.
  { files: ["**/node/*"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["**/wsh/*"], languageOptions: { globals: { WScript: "readonly", wscript: "readonly" } } },
];
