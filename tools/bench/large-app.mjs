#!/usr/bin/env node
// An app of thousands of elements under Bulma's style sheet, rebuilt several times, beside
// chromium-headless-shell. docs/performance.md has the method.
import { runBenchmark } from "./support/benchmark.mjs";
import { inBothBrowsers, SAVINGS_HEADING, savingsRows } from "./support/comparison.mjs";
import { cpuMs } from "./support/processes.mjs";
import { npmFolder } from "./support/published.mjs";
import { BenchmarkSite } from "./support/site.mjs";

const FIGURES = [
  { name: "memory", title: "Memory", unit: "MiB", target: 2.5 },
  { name: "rebuilding", title: "One rebuild, with its frame", unit: "ms" },
  { name: "cpu", title: "CPU time, from start to the last rebuild", unit: "ms" },
];

const server = await new BenchmarkSite().start();

await runBenchmark({ runs: 3, orders: 300, loads: 5, rebuilds: 2, wait: 2 }, async (options) => {
  const { orders, loads, rebuilds, wait } = options;
  npmFolder("bulma");
  const figures = await inBothBrowsers(options, (launch) => {
    const visit = server.visit("app.test", "apps/orders-frame.html", { orders, loads, rebuilds });
    return launch(visit.url).use(async (browser) => {
      const { result: rebuilding } = await browser.reportOf(visit);
      return { rebuilding, cpu: cpuMs(browser.processes()), memory: await browser.settledMemoryMib(wait * 1000) };
    });
  });
  return [SAVINGS_HEADING, ...savingsRows(FIGURES, figures)];
});
