const violations = [];
addEventListener("securitypolicyviolation", (event) => violations.push(event.effectiveDirective));
const attempt = (action) => { try { action(); return "ok"; } catch (error) { return error.name; } };
const base = `${location.origin}/policies/res/`;
const results = [`eval ${attempt(() => eval("1"))}`, `importScripts ${attempt(() => importScripts(`${base}nothing.js`))}`];
fetch(`${base}hello.txt`).then(() => "ok", ({ name }) => name)
  .then((result) => setTimeout(() => postMessage(`${results.join(", ")}, fetch ${result}; reported [${violations.sort()}]`), 50));
