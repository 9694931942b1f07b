#!/usr/bin/env node
// Writes the public suffix list of the tldts package in libpsl's compact form, which needs no parsing at start-up.
//
//   convert.mjs OUTPUT.dafsa
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { domainToASCII } from "node:url";

const require = createRequire(import.meta.url);
// tldts has no call that lists its rules, so this reads its trie of labels, and checks the result with its API.
const TRIE_MODULE = "tldts/dist/cjs/src/data/trie.js";
/**
 * @type {Record<"edgeLength" | "edgeStart" | "edgeChild" | "nodeFlags", ArrayLike<number>> &
 *   { labelText: string, rulesRoot: number, exceptionsRoot: number }}
 */
const trie = require(TRIE_MODULE);
const { getPublicSuffix } = require("tldts");
const FEWEST_RULES = 9000;

/** @type {string[]} */
const labels = [];
for (let edge = 0, offset = 0; edge < trie.edgeLength.length; offset += trie.edgeLength[edge++]) {
  labels.push(trie.labelText.slice(offset, offset + trie.edgeLength[edge]));
}

/**
 * @param {number} node
 * @param {string[]} suffix The labels that lead to the node.
 * @returns {Generator<string>}
 */
function* rulesUnder(node, suffix = []) {
  if (trie.nodeFlags[node] !== 0) yield suffix.map((label) => label === "*" ? label : domainToASCII(`${label}.a`).slice(0, -2)).join(".");
  for (let edge = trie.edgeStart[node]; edge < trie.edgeStart[node + 1]; edge++) {
    yield* rulesUnder(trie.edgeChild[edge], [labels[edge], ...suffix]);
  }
}

const rules = new Set(rulesUnder(trie.rulesRoot));
const exceptions = new Set(rulesUnder(trie.exceptionsRoot));
const misread = [...rules].map((rule) => rule.replace("*", "any"))
  .find((suffix) => getPublicSuffix(suffix, { allowPrivateDomains: true }) !== suffix);
if (misread !== undefined || rules.size < FEWEST_RULES) {
  throw new Error(`tldts has changed how it stores its list: read ${rules.size} rules, such as "${misread}"`);
}

// To libpsl, "*.a" includes "a", and may not stand beside it. It ignores rules that are in no section.
const lines = [
  "// ===BEGIN ICANN DOMAINS===",
  ...[...rules].filter((rule) => !rules.has(`*.${rule}`)),
  ...[...exceptions].map((name) => `!${name}`),
];
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "public-suffixes-"));
try {
  const [text, compact] = [path.join(folder, "list.dat"), path.join(folder, "list.dafsa")];
  fs.writeFileSync(text, `${lines.join("\n")}\n`);
  execFileSync("psl-make-dafsa", ["--output-format=binary", text, compact], { stdio: "inherit" });
  fs.copyFileSync(compact, process.argv[2]);
} finally {
  fs.rmSync(folder, { recursive: true });
}

// libpsl takes a file's time for the age of its list.
const published = new Date(require("./package.json").config.published);
fs.utimesSync(process.argv[2], published, published);
