// Turns the wheel sixty times a second over a page of 10,000 elements whose main thread is in an endless loop, and
// prints how many frames the compositor presented. Usage: node tools/bench/scrolling.mjs [BULKHEAD]
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const TURNS = 300;
const PERIOD_MS = 1000 / 60;
const PIXELS_PER_TURN = 40;

const program = process.argv[2] ?? fileURLToPath(new URL("../../build/bulkhead", import.meta.url));
const shell = spawn(program, ["--headless", "--json", "--window-size=1280,800"], { stdio: ["pipe", "pipe", "inherit"] });
const lines = createInterface(shell.stdout)[Symbol.asyncIterator]();

async function ask(command) {
  shell.stdin.write(`${command}\n`);
  for (;;) {
    const line = await lines.next();
    if (line.done) throw new Error("the browser has gone");
    const reply = JSON.parse(line.value);
    if (reply.ok === false) throw new Error(`${command}: ${reply.error}`);
    if (reply.ok) return reply;
  }
}

async function measure() {
  const renderer = (await ask("ps")).processes.find(({ type }) => type === "renderer");
  const compositor = renderer.threads.find(({ name }) => name === "compositor");
  return { ...renderer, compositorMs: compositor.cpu_ms, time: performance.now() };
}

await ask(`open ${new URL("scrolling.html", import.meta.url)}`);
await ask("eval 1 setTimeout(() => { for (;;); })");
await sleep(1000);
await ask(`scroll 1 ${PIXELS_PER_TURN}`);

const before = await measure();
for (let turn = 1; turn <= TURNS; ++turn) {
  await ask(`scroll 1 ${PIXELS_PER_TURN}`);
  await sleep(Math.max(before.time + turn * PERIOD_MS - performance.now(), 0));
}
const after = await measure();
await ask("quit");

const frames = after.frames_presented - before.frames_presented;
console.log(`${(frames * 1000 / (after.time - before.time)).toFixed(1)} frames a second, ` +
  `${after.frames_dropped - before.frames_dropped} dropped, ` +
  `${((after.compositorMs - before.compositorMs) / frames).toFixed(1)} ms of the compositor's CPU each`);
