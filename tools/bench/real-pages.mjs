#!/usr/bin/env node
// Twelve pages of Debian's manuals, a site each, beside chromium-headless-shell. docs/performance.md has the method.
import { setTimeout as sleep } from "node:timers/promises";
import { figure, runBenchmark } from "./support/benchmark.mjs";
import { Bulkhead } from "./support/browsers.mjs";
import { chosen, inBothBrowsers, ratioCells, SAVINGS_HEADING, savingsRows } from "./support/comparison.mjs";
import { cpuMs } from "./support/processes.mjs";
import { manualFile, MANUALS } from "./support/published.mjs";
import { BenchmarkSite } from "./support/site.mjs";

// Four of each manual, from short to very long. The last stays visible.
const PAGES = [
  "python/library/stdtypes.html", "sqlite/lang_select.html", "git/git-config.html",
  "python/tutorial/controlflow.html", "sqlite/pragma.html", "git/user-manual.html",
  "python/reference/datamodel.html", "sqlite/datatype3.html", "git/git-log.html",
  "sqlite/wal.html", "git/gittutorial.html", "python/library/json.html",
];
const FIGURES = [
  { name: "memory", title: "Memory", unit: "MiB", target: 4 },
  { name: "loading", title: "Loading, to each page's first frame", unit: "ms", target: 1 },
  { name: "cpu", title: "CPU time, from start to the last load", unit: "ms" },
];
const NEXT_FRAME = "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))";

const server = await new BenchmarkSite(MANUALS).start();

/**
 * The milliseconds that they took to load.
 * @param {ReturnType<import("./support/comparison.mjs").Launch>} browser
 * @param {string[]} pages
 */
async function openAll(browser, pages) {
  let total = 0;
  for (const [index, page] of pages.entries()) {
    const visit = server.visit(`site${index + 1}.test`, page, { painted: 1 });
    const asked = performance.now();
    const { arrived, height } = await browser.open(visit);
    if (!(height > 0)) throw new Error(`${visit.url} was not laid out`);
    total += arrived - asked;
  }
  return total;
}

/**
 * Hides every page, and then shows each again and reloads it.
 * @param {Bulkhead} browser
 * @param {number} hiddenMs
 */
async function showAgain(browser, hiddenMs) {
  const tabs = (await browser.command("tabs")).tabs.filter((/** @type {{ url: string }} */ { url }) => url.startsWith("http:"));
  await browser.command("open about:blank");
  const hidden = await browser.settledMemoryMib(hiddenMs);
  const times = { switch: 0, reload: 0 };
  for (const { tab } of tabs) {
    for (const command of /** @type {const} */ (["switch", "reload"])) {
      const asked = performance.now();
      await browser.command(`${command} ${tab}`);
      await browser.command(`eval ${tab} ${NEXT_FRAME}`);
      times[command] += performance.now() - asked;
    }
  }
  return { hidden, ...times };
}

await runBenchmark({ runs: 3, wait: 10, only: "" }, async (options) => {
  const pages = chosen(PAGES, options.only);
  pages.forEach(manualFile);
  const [ours, theirs] = await inBothBrowsers(options, (launch) => launch("about:blank").use(async (browser) => {
    await sleep(1000); // Starting the browser is no part of loading a page.
    const loading = await openAll(browser, pages);
    const cpu = cpuMs(browser.processes());
    const memory = await browser.settledMemoryMib(options.wait * 1000);
    return { loading, cpu, memory, ...browser instanceof Bulkhead && await showAgain(browser, options.wait * 1000) };
  }));
  return [
    SAVINGS_HEADING,
    ...savingsRows(FIGURES, [ours, theirs]),
    ["Memory with every page hidden", figure(ours.hidden, "MiB")],
    ["Showing each hidden page again", figure(ours.switch, "ms")],
    ["Reloading each page", figure(ours.reload, "ms")],
    ["Showing ÷ reloading", (ours.switch / ours.reload).toFixed(2), "", "", ratioCells(ours.switch / ours.reload, { most: 1 })[1]],
  ];
});
