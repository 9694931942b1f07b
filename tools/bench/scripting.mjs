#!/usr/bin/env node
// DOM building, timers, microtasks and worker messages, beside chromium-headless-shell.
import { figure, mediansInTurn, runBenchmark } from "./support/benchmark.mjs";
import { Bulkhead, Chromium } from "./support/browsers.mjs";
import { BenchmarkSite } from "./support/site.mjs";

const server = await new BenchmarkSite().start();

await runBenchmark({ runs: 5, percent: 100 }, async ({ browser, chromium, runs, percent }) => {
  /** @type {((url: string) => Bulkhead | Chromium)[]} */
  const launchers = [(url) => new Bulkhead(browser, [url]), (url) => new Chromium(chromium, [url])];
  const [ours, theirs] = await mediansInTurn(runs, launchers, (launch) => {
    const visit = server.visit("scripting.test", "pages/scripting.html", { percent });
    return launch(visit.url).use(async (running) => (await running.reportOf(visit)).result);
  });
  return [
    ["Time for one", "Bulkhead", "Chromium", "Chromium ÷ Bulkhead", "Faster"],
    ...Object.keys(ours).map((name) => [
      name, figure(ours[name], "ns"), figure(theirs[name], "ns"), (theirs[name] / ours[name]).toFixed(2),
      ours[name] < theirs[name] ? "Bulkhead" : "Chromium",
    ]),
  ];
});
