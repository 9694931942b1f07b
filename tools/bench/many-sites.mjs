#!/usr/bin/env node
// A thousand sites, each in its own renderer. docs/performance.md has the method.
import { setTimeout as sleep } from "node:timers/promises";
import { figure, median, runBenchmark, verdict } from "./support/benchmark.mjs";
import { Bulkhead } from "./support/browsers.mjs";
import { cpuMs } from "./support/processes.mjs";
import { BenchmarkSite } from "./support/site.mjs";

const MOST_MIB = 3 * 1024;
const MOST_SECONDS = 40;
const MOST_IDLE_PERCENT = 1;
const MOST_SLOWING = 1.5;
const TABS_COMPARED = 19; // One tab's time is noise. The middle one of the first 19 is the tenth.

const server = await new BenchmarkSite().start();

/**
 * How long each took to open.
 * @param {Bulkhead} browser
 * @param {number} count
 */
async function openSites(browser, count) {
  const times = [];
  for (let site = 1; site <= count; site++) {
    const asked = performance.now();
    const { arrived } = await browser.open(server.visit(`site${site}.test`, "site.html"));
    times.push(arrived - asked);
  }
  return times;
}

/**
 * @param {Bulkhead} browser
 * @param {number} seconds
 */
async function idlePercent(browser, seconds) {
  const pids = browser.processes();
  const before = cpuMs(pids);
  await sleep(seconds * 1000);
  return (cpuMs(pids) - before) / (seconds * 1000) * 100;
}

await runBenchmark({ sites: 1000, idle: 10 }, ({ browser: program, sites, idle }) =>
  // At its limit the browser would keep no spare renderer.
  new Bulkhead(program, [`--renderer-process-limit=${sites + 1}`]).use(async (browser) => {
    const started = performance.now();
    const times = await openSites(browser, sites);
    const seconds = (performance.now() - started) / 1000;
    const memory = await browser.settledMemoryMib();
    const percent = await idlePercent(browser, idle);
    const renderers = (await browser.renderers()).length;
    const early = median(times.slice(0, TABS_COMPARED));
    const late = median(times.slice(-TABS_COMPARED));
    return [
      ["Figure", "Bulkhead", "Target"],
      ["Renderers", String(renderers), `${sites}: ${verdict(renderers === sites)}`],
      ["Memory", figure(memory, "MiB"), `${MOST_MIB} MiB: ${verdict(memory <= MOST_MIB)}`],
      ["Opening them all", figure(seconds, "s"), `${MOST_SECONDS} s: ${verdict(seconds < MOST_SECONDS)}`],
      ["CPU while idle", `${percent.toFixed(2)}% of a core`, `${MOST_IDLE_PERCENT}%: ${verdict(percent < MOST_IDLE_PERCENT)}`],
      ["Opening the tenth tab", figure(early, "ms")],
      ["Opening the last tab", figure(late, "ms")],
      ["Last ÷ tenth", (late / early).toFixed(2), `${MOST_SLOWING}: ${verdict(late / early <= MOST_SLOWING)}`],
    ];
  }));
