#!/usr/bin/env node
// Lays out pages that others wrote in Bulkhead and in Chromium, and says how closely they agree.
//
//   compare-layout.mjs [--browser=PATH] [--out=DIR] [--differences=N] [FILE...]
//
// The default pages are from Debian's manuals, which tools/bench/setup installs. --out saves both screenshots of
// each, and a page that shows them side by side. It drives both browsers with the Puppeteer that tools/test installs.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { manualFile } from "./support/published.mjs";

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
/** @typedef {{ height: number, boxes: Record<string, Box> }} Layout */

const TOLERANCE_PX = 2;
const LEAST_AGREEMENT = 0.9;
const HEIGHT_TOLERANCE = 0.05;
const MANUAL_PAGES = [
  "sqlite/about.html", "sqlite/datatype3.html", "sqlite/wal.html", "sqlite/fileformat2.html",
  "git/git-commit.html", "git/gittutorial.html", "git/SubmittingPatches.html",
  "python/index.html", "python/tutorial/controlflow.html", "python/library/json.html",
];

const inProject = (/** @type {string} */ file) => fileURLToPath(new URL(`../../${file}`, import.meta.url));
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    browser: { type: "string", default: inProject("build/bulkhead") },
    out: { type: "string" },
    differences: { type: "string", default: "0" },
  },
});
const pages = positionals.length > 0 ? positionals : MANUAL_PAGES.map(manualFile);
if (!fs.existsSync(inProject("tests/puppeteer/node_modules"))) {
  console.error("Puppeteer is not installed. Run tools/test once, or: npm ci --prefix tests/puppeteer");
  process.exit(1);
}
const puppeteer = createRequire(inProject("tests/puppeteer/package.json"))("puppeteer-core");
const readBoxes = fs.readFileSync(inProject("tools/bench/layout/block-boxes.js"), "utf8");

/**
 * @param {string} name
 * @param {string} executablePath
 * @param {string[]} args
 * @returns {Promise<Layout[]>}
 */
async function layOutAll(name, executablePath, args) {
  const browser = await puppeteer.launch({
    executablePath,
    args: ["--host-resolver-rules=MAP * ~NOTFOUND", ...args],
    defaultViewport: { width: 1280, height: 800 },
  });
  try {
    const layouts = [];
    for (const [index, file] of pages.entries()) {
      const page = await browser.newPage();
      await page.goto(pathToFileURL(file).href);
      layouts.push(await page.evaluate(readBoxes));
      if (options.out) await page.screenshot({ path: path.join(options.out, `${index}-${name}.png`) });
      await page.close();
    }
    return layouts;
  } finally {
    await browser.close();
  }
}

/**
 * Prints a row, and gives whether the page is within the targets.
 * @param {string} file
 * @param {Layout} ours
 * @param {Layout} theirs
 */
function report(file, ours, theirs) {
  const expected = Object.entries(theirs.boxes);
  const differing = expected.filter(([key, { x, width }]) => {
    const box = ours.boxes[key];
    return !box || Math.abs(box.x - x) > TOLERANCE_PX || Math.abs(box.width - width) > TOLERANCE_PX;
  });
  const agreement = 1 - differing.length / expected.length;
  const heightError = ours.height / theirs.height - 1;
  const passes = agreement >= LEAST_AGREEMENT && Math.abs(heightError) <= HEIGHT_TOLERANCE;
  const percent = (/** @type {number} */ share) => `${(100 * share).toFixed(1)}%`.padStart(7);
  console.log(`${String(expected.length).padStart(6)} ${percent(agreement)} ${percent(heightError)}  ${file}${passes ? "" : "  MISSED"}`);
  for (const [key, box] of differing.slice(0, Number(options.differences))) {
    console.log(`    ${key}\n      Chromium ${JSON.stringify(box)}\n      Bulkhead ${JSON.stringify(ours.boxes[key])}`);
  }
  return passes;
}

const missing = pages.filter((file) => !fs.existsSync(file));
if (missing.length > 0) {
  console.error(`There is no ${missing[0]}.`);
  process.exit(2);
}
if (options.out) {
  fs.mkdirSync(options.out, { recursive: true });
  const rows = pages.map((_, index) => `<p><img src="${index}-bulkhead.png" width="49%"> <img src="${index}-chromium.png" width="49%">`);
  fs.writeFileSync(path.join(options.out, "index.html"), ["<!doctype html><title>Bulkhead, then Chromium</title>", ...rows].join("\n"));
}
const chromium = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const theirs = await layOutAll("chromium", chromium, ["--disable-gpu", "--disable-quic", "--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])]);
const ours = await layOutAll("bulkhead", options.browser, []);
console.log(" boxes   agree  height  page");
const results = pages.map((file, index) => report(file, ours[index], theirs[index]));
process.exitCode = results.every(Boolean) ? 0 : 1;
