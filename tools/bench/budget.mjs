#!/usr/bin/env node
// How well a memory budget is held, and what watching costs. docs/performance.md has the method.
import { setTimeout as sleep } from "node:timers/promises";
import { figure, runBenchmark, verdict } from "./support/benchmark.mjs";
import { Bulkhead } from "./support/browsers.mjs";
import { cpuMs, pssMib } from "./support/processes.mjs";
import { BenchmarkSite } from "./support/site.mjs";

const BUDGET_MIB = 256;
const MOST_MIB = BUDGET_MIB * 1.15;
const HEAVY_TABS = 40;
const FEWEST_LIVE = 6;
const WATCHED_TABS = 100;
const MOST_IDLE_PERCENT = 1;
const SAMPLE_PAUSE_MS = 5;
const SHEDDING_MS = 5000; // Hidden tabs are busy until then.

const server = await new BenchmarkSite().start();

/**
 * @param {Bulkhead} browser
 * @param {number} count
 * @param {string} page
 */
async function openSites(browser, count, page) {
  for (let site = 1; site <= count; site++) await browser.open(server.visit(`site${site}.test`, page));
}

/** @param {Bulkhead} browser */
async function overfill(browser) {
  let peak = 0;
  const sampler = setInterval(() => { peak = Math.max(peak, pssMib(browser.processes())); }, SAMPLE_PAUSE_MS);
  await openSites(browser, HEAVY_TABS, "pages/ballast.html").finally(() => clearInterval(sampler));
  const settled = await browser.settledMemoryMib();
  const { tabs } = await browser.command("tabs");
  return { peak, settled, live: tabs.filter((/** @type {{ state: string }} */ { state }) => state === "ready").length };
}

/**
 * @param {Bulkhead} browser
 * @param {number} seconds
 */
async function idlePercent(browser, seconds) {
  await openSites(browser, WATCHED_TABS, "site.html");
  await sleep(SHEDDING_MS);
  const before = cpuMs([browser.pid]);
  await sleep(seconds * 1000);
  return (cpuMs([browser.pid]) - before) / (seconds * 1000) * 100;
}

await runBenchmark({ idle: 10 }, async ({ browser: program, idle }) => {
  const { peak, settled, live } = await new Bulkhead(program, [`--memory-budget=${BUDGET_MIB}M`]).use(overfill);
  const percent = await new Bulkhead(program, ["--memory-budget=4G"]).use((browser) => idlePercent(browser, idle));
  return [
    ["Figure", "Bulkhead", "Target"],
    ["Peak memory", figure(peak, "MiB"), `${MOST_MIB.toFixed(0)} MiB: ${verdict(peak <= MOST_MIB)}`],
    ["Memory at the end", figure(settled, "MiB"), `${BUDGET_MIB} MiB: ${verdict(settled <= BUDGET_MIB)}`],
    ["Tabs still live", String(live), `${FEWEST_LIVE}: ${verdict(live >= FEWEST_LIVE)}`],
    [`Watching ${WATCHED_TABS} tabs`, `${percent.toFixed(2)}% of a core`, `${MOST_IDLE_PERCENT}%: ${verdict(percent < MOST_IDLE_PERCENT)}`],
  ];
});
