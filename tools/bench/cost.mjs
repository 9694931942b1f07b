#!/usr/bin/env node
// What a site costs in Bulkhead and in chromium-headless-shell. docs/performance.md has the method.
import { setTimeout as sleep } from "node:timers/promises";
import { median, runBenchmark } from "./support/benchmark.mjs";
import { Bulkhead } from "./support/browsers.mjs";
import { inBothBrowsers, SAVINGS_HEADING, savingsRows } from "./support/comparison.mjs";
import { BenchmarkSite } from "./support/site.mjs";

/** @import { Chromium } from "./support/browsers.mjs" */

const FIGURES = [
  { name: "perSite", title: "Memory per further site, painted", unit: "MiB", target: 8 },
  { name: "opening", title: "Opening a tab on a new site", unit: "ms", target: 6 },
  { name: "roundTrip", title: "Cross-site postMessage round trip", unit: "µs", target: 5 },
  { name: "start", title: "Start to first page loaded", unit: "ms", target: 5 },
  { name: "onePage", title: "Memory with one page", unit: "MiB", target: 5 },
];
const RASTER_MS = 30; // A page reports when its main thread has painted. Its compositor then draws the tiles.

const server = await new BenchmarkSite().start();

/**
 * Opens each site, and lets it paint before the next hides it.
 * @param {Bulkhead | Chromium} browser
 * @param {number} count
 */
async function paintSites(browser, count) {
  for (let site = 1; site <= count; site++) {
    await browser.open(server.visit(`painted${site}.test`, "site.html", { painted: 1 }));
    await sleep(RASTER_MS);
  }
}

/**
 * The median time to open a tab.
 * @param {Bulkhead | Chromium} browser
 * @param {number} count
 * @param {number} pauseMs
 */
async function openSites(browser, count, pauseMs) {
  const times = [];
  for (let site = 1; site <= count; site++) {
    const visit = server.visit(`site${site}.test`, "site.html");
    const asked = performance.now();
    const { arrived, height } = await browser.open(visit);
    if (!(height > 0)) throw new Error(`${visit.url} was not laid out`);
    times.push(arrived - asked);
    if (pauseMs > 0) await sleep(pauseMs);
  }
  return median(times);
}

/** @param {Bulkhead} browser */
async function checkThatItPaints(browser) {
  const renderers = await browser.renderers();
  if (!renderers.some(({ frames_presented }) => frames_presented > 0)) throw new Error("Bulkhead drew no frame");
}

/**
 * @param {(url: string) => Bulkhead | Chromium} launch
 * @param {{ sites: number, pause: number }} options
 */
function measure(launch, { sites, pause }) {
  const first = server.visit("first.test", "site.html");
  const launched = performance.now();
  return launch(first.url).use(async (/** @type {Bulkhead | Chromium} */ browser) => {
    const start = (await browser.reportOf(first)).arrived - launched;
    const onePage = await browser.settledMemoryMib();
    if (browser instanceof Bulkhead) await checkThatItPaints(browser);
    const opening = await openSites(browser, sites, pause);
    const beforePainted = await browser.settledMemoryMib();
    await paintSites(browser, sites);
    const perSite = (await browser.settledMemoryMib() - beforePainted) / sites;
    const { result: roundTrip } = await browser.open(server.visit("ping.test", "ping.html"));
    return { perSite, opening, roundTrip, start, onePage };
  });
}

await runBenchmark({ sites: 30, runs: 5, pause: 0 }, async (options) =>
  [SAVINGS_HEADING, ...savingsRows(FIGURES, await inBothBrowsers(options, (launch) => measure(launch, options)))]);
