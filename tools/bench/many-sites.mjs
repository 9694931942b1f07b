#!/usr/bin/env node
// Five thousand sites, each in its own renderer. docs/performance.md has the method.
import { setTimeout as sleep } from "node:timers/promises";
import { figure, median, runBenchmark, verdict } from "./support/benchmark.mjs";
import { Bulkhead } from "./support/browsers.mjs";
import { cpuMs, descriptorCount } from "./support/processes.mjs";
import { BenchmarkSite } from "./support/site.mjs";

// These three are for FULL_COUNT sites. A run with fewer gets its share of each.
const MOST_MIB = 8 * 1024;
const MOST_DESCRIPTORS = 20_000; // A usual hard limit, as `ulimit -Hn` shows it.
const MOST_SECONDS = 200;
const FULL_COUNT = 5000;
const MOST_IDLE_PERCENT = 1;
const MOST_SLOWING = 2;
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

await runBenchmark({ sites: FULL_COUNT, idle: 10 }, ({ browser: program, sites, idle }) =>
  // At its limit the browser would keep no spare renderer.
  new Bulkhead(program, [`--renderer-process-limit=${sites + 1}`]).use(async (browser) => {
    const started = performance.now();
    const times = await openSites(browser, sites);
    const seconds = (performance.now() - started) / 1000;
    const memory = await browser.settledMemoryMib();
    const percent = await idlePercent(browser, idle);
    const renderers = (await browser.renderers()).length;
    const descriptors = descriptorCount(browser.pid);
    const [mostMib, mostDescriptors, mostSeconds] =
      [MOST_MIB, MOST_DESCRIPTORS, MOST_SECONDS].map((most) => Math.ceil(most * sites / FULL_COUNT));
    const early = median(times.slice(0, TABS_COMPARED));
    const late = median(times.slice(-TABS_COMPARED));
    return [
      ["Figure", "Bulkhead", "Target"],
      ["Renderers", String(renderers), `${sites}: ${verdict(renderers === sites)}`],
      ["Memory", figure(memory, "MiB"), `${mostMib} MiB: ${verdict(memory <= mostMib)}`],
      ["Descriptors of the browser", String(descriptors), `${mostDescriptors}: ${verdict(descriptors < mostDescriptors)}`],
      ["Opening them all", figure(seconds, "s"), `${mostSeconds} s: ${verdict(seconds < mostSeconds)}`],
      ["CPU while idle", `${percent.toFixed(2)}% of a core`, `${MOST_IDLE_PERCENT}%: ${verdict(percent < MOST_IDLE_PERCENT)}`],
      ["Opening the tenth tab", figure(early, "ms")],
      ["Opening the last tab", figure(late, "ms")],
      ["Last ÷ tenth", (late / early).toFixed(2), `${MOST_SLOWING}: ${verdict(late / early <= MOST_SLOWING)}`],
    ];
  }));
