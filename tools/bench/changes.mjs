#!/usr/bin/env node
// Whether a change costs in proportion to itself, beside chromium-headless-shell: one small change in a large
// document, and one operation on every element. docs/performance.md has the method.
import { figure, runBenchmark } from "./support/benchmark.mjs";
import { chosen, inBothBrowsers, ratioCells } from "./support/comparison.mjs";
import { BenchmarkSite } from "./support/site.mjs";

const GROWTH = 10;
const MOST_GROWTH = 20; // Linear work grows 10 times, or somewhat more as it outgrows the caches. Quadratic work grows 100.

// The keys are those of pages/changes.js.
const SMALL_CHANGES = {
  text: "One text node",
  class: "One class toggled",
  scroll: "scrollBy",
  append: "One row appended",
  remove: "One row removed",
  grow: "One row made taller",
  hit: "elementFromPoint, and one attribute",
  flex: "One text node in a flex column",
  cell: "One text node in a table",
};
const SWEEPS = {
  live: "Styles over a live getElementsByClassName",
  rows: "Text over table.rows",
  id: 'querySelector("#id") for each',
  has: "The rule body:has(dialog[open]) div",
};
/** @type {Record<string, string>} */
const TITLES = { ...SMALL_CHANGES, ...SWEEPS };

const server = await new BenchmarkSite().start();

await runBenchmark({ runs: 3, elements: 50_000, swept: 8000, only: "" }, async (options) => {
  const rows = [];
  for (const name of chosen(Object.keys(TITLES), options.only)) {
    const isSweep = name in SWEEPS;
    const large = isSweep ? options.swept : options.elements;
    const sizes = { small: Math.ceil(large / GROWTH), large };
    const [ours, theirs] = await inBothBrowsers(options, (launch) => launch("about:blank").use(async (browser) => {
      const time = async (/** @type {number} */ elements) =>
        (await browser.open(server.visit("changes.test", "pages/changes.html", { change: name, elements }))).result;
      return { small: await time(sizes.small), large: await time(sizes.large) };
    }));
    for (const [size, elements] of Object.entries(sizes)) {
      rows.push([TITLES[name], String(elements), figure(ours[size], "ms"), figure(theirs[size], "ms"),
        ...ratioCells(ours[size] / theirs[size], isSweep ? {} : { most: 1 }),
        ...size === "large" ? ratioCells(ours.large / ours.small, isSweep ? { most: MOST_GROWTH } : {}) : []]);
    }
  }
  return [["Change", "Elements", "Bulkhead", "Chromium", "Bulkhead ÷ Chromium", "Target", "Larger ÷ smaller", "Target"], ...rows];
});
