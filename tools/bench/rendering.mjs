#!/usr/bin/env node
// Scrolling past a blocked main thread, how style and layout grow, and what a tall page costs.
import { setTimeout as sleep } from "node:timers/promises";
import { figure, mediansInTurn, runBenchmark, verdict } from "./support/benchmark.mjs";
import { Bulkhead } from "./support/browsers.mjs";
import { BenchmarkSite } from "./support/site.mjs";

const [WIDTH, HEIGHT] = [1280, 800];
const WHEEL_PERIOD_MS = 4; // Several turns a frame, so that every frame has something new to show.
const WHEEL_PIXELS = 10;
const LEAST_FRAME_RATE = 59; // 60, less the frames that the ends of the interval cut.
const GROWTH = 10;
const MOST_GROWTH = 13;
const TALL_PIXELS = 100_000;
const MOST_TALL_MIB = 16; // Its pixels would take 488 MiB.

const server = await new BenchmarkSite().start();

/**
 * Opens long.html in a browser of its own.
 * @template T
 * @param {string} program
 * @param {Record<string, number>} query
 * @param {(browser: Bulkhead, report: import("./support/site.mjs").Report) => Promise<T>} work
 */
function withLongPage(program, query, work) {
  return new Bulkhead(program, [`--window-size=${WIDTH},${HEIGHT}`, "--hang-timeout=1s"]).use(async (browser) =>
    work(browser, await browser.open(server.visit("long.test", "pages/long.html", query))));
}

/**
 * Scrolls down, and back up if the page ends.
 * @param {Bulkhead} browser
 * @param {number} pageHeight
 * @param {number} seconds
 */
async function scrollWhileBlocked(browser, pageHeight, seconds) {
  await browser.command("eval 1 blockMainThread()");
  let before;
  do [before] = await browser.renderers(); while (before.state !== "hung");
  const turnsEachWay = Math.max(1, Math.floor((pageHeight - HEIGHT) / WHEEL_PIXELS));
  const started = performance.now();
  for (let turn = 0; performance.now() - started < seconds * 1000; turn++) {
    const direction = Math.floor(turn / turnsEachWay) % 2 === 0 ? 1 : -1;
    await Promise.all([browser.command(`scroll 1 ${direction * WHEEL_PIXELS}`), sleep(WHEEL_PERIOD_MS)]);
  }
  const elapsed = (performance.now() - started) / 1000;
  const [after] = await browser.renderers();
  return {
    rate: (after.frames_presented - before.frames_presented) / elapsed,
    dropped: after.frames_dropped - before.frames_dropped,
  };
}

/**
 * Goes half a viewport at a time as far as the middle of the tall page, where it has tiles on both sides.
 * @param {Bulkhead} browser
 */
async function memoryAfterScrolling(browser) {
  for (let offset = 0; offset < TALL_PIXELS / 2; offset += HEIGHT / 2) {
    await browser.command(`scroll 1 ${HEIGHT / 2}`);
    await sleep(1000 / 60);
  }
  return { memory: await browser.settledMemoryMib() };
}

await runBenchmark({ elements: 10_000, seconds: 5, runs: 3 }, async ({ browser: program, elements, seconds, runs }) => {
  const [{ rate, dropped }] = await mediansInTurn(runs, [{ elements }], (query) =>
    withLongPage(program, query, (browser, { height }) => scrollWhileBlocked(browser, height, seconds)));
  const [small, large] = await mediansInTurn(runs, [{ elements }, { elements: elements * GROWTH }], (query) =>
    withLongPage(program, query, async (_, { result }) => ({ time: result })));
  const [short, tall] = await mediansInTurn(runs, [HEIGHT, TALL_PIXELS], (height) =>
    withLongPage(program, { elements: 100, height }, memoryAfterScrolling));
  const growth = large.time / small.time;
  const extra = tall.memory - short.memory;
  return [
    ["Figure", "Bulkhead", "Target"],
    [`Scrolling ${elements} elements, main thread blocked`, figure(rate, "frames/s"), `60: ${verdict(rate >= LEAST_FRAME_RATE)}`],
    [`Frames dropped in ${seconds} s`, String(dropped)],
    [`Style and layout of ${elements} elements`, figure(small.time, "ms")],
    [`Style and layout of ${elements * GROWTH} elements`, figure(large.time, "ms")],
    ["Larger ÷ smaller", growth.toFixed(1), `${MOST_GROWTH}: ${verdict(growth <= MOST_GROWTH)}`],
    [`Memory with a page of ${HEIGHT} pixels`, figure(short.memory, "MiB")],
    [`Memory with a page of ${TALL_PIXELS} pixels`, figure(tall.memory, "MiB")],
    ["Taller − shorter", figure(extra, "MiB"), `${MOST_TALL_MIB} MiB: ${verdict(extra <= MOST_TALL_MIB)}`],
  ];
});
