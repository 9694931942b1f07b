#!/usr/bin/env node
// DOM building, timers, microtasks and worker messages, beside chromium-headless-shell.
import { figure, runBenchmark } from "./support/benchmark.mjs";
import { inBothBrowsers, ratioCells } from "./support/comparison.mjs";
import { BenchmarkSite } from "./support/site.mjs";

/** @type {Record<string, { most: number }>} */
const TARGETS = { "Element parsed by innerHTML": { most: 1.5 } };

const server = await new BenchmarkSite().start();

await runBenchmark({ runs: 5, percent: 100 }, async (options) => {
  const [ours, theirs] = await inBothBrowsers(options, (launch) => {
    const visit = server.visit("scripting.test", "pages/scripting.html", { percent: options.percent });
    return launch(visit.url).use(async (running) => (await running.reportOf(visit)).result);
  });
  return [
    ["Time for one", "Bulkhead", "Chromium", "Bulkhead ÷ Chromium", "Target"],
    ...Object.keys(ours).map((name) => [
      name, figure(ours[name], "ns"), figure(theirs[name], "ns"), ...ratioCells(ours[name] / theirs[name], TARGETS[name]),
    ]),
  ];
});
