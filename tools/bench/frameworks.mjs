#!/usr/bin/env node
// Adding, ticking and removing 100 items in six frameworks, beside chromium-headless-shell. docs/performance.md has
// the method.
import { figure, runBenchmark } from "./support/benchmark.mjs";
import { chosen, inBothBrowsers, ratioCells } from "./support/comparison.mjs";
import { cpuMs } from "./support/processes.mjs";
import { bundle } from "./support/published.mjs";
import { BenchmarkSite } from "./support/site.mjs";

const FRAMEWORKS = ["React", "Vue", "Angular", "Svelte", "Preact", "jQuery"];
const MOST_FOR_ONE = 2.5;
const MOST_ON_AVERAGE = 1.5;

const server = await new BenchmarkSite().start();

await runBenchmark({ runs: 5, rounds: 5, items: 100, only: "" }, async (options) => {
  const { rounds, items, only } = options;
  const rows = [];
  const ratios = [];
  for (const name of chosen(FRAMEWORKS, only)) {
    const app = name.toLowerCase();
    await bundle(app);
    const [ours, theirs] = await inBothBrowsers(options, (launch) => {
      const visit = server.visit("todo.test", "apps/todo.html", { app, rounds, items });
      return launch(visit.url).use(async (browser) =>
        ({ ...(await browser.reportOf(visit)).result, cpu: cpuMs(browser.processes()) }));
    });
    const ratio = ours.round / theirs.round;
    ratios.push(ratio);
    rows.push([name, figure(ours.round, "ms"), figure(theirs.round, "ms"), ...ratioCells(ratio, { most: MOST_FOR_ONE }),
      [ours.adding, ours.ticking, ours.removing].map((time) => time.toFixed(0)).join(", "), figure(ours.cpu, "ms")]);
  }
  const mean = ratios.reduce((total, ratio) => total + ratio) / ratios.length;
  return [
    ["One round in", "Bulkhead", "Chromium", "Bulkhead ÷ Chromium", "Target", "Bulkhead's three steps, ms", "Its CPU time in all"],
    ...rows,
    ["Mean", "", "", ...ratioCells(mean, { most: MOST_ON_AVERAGE })],
  ];
});
