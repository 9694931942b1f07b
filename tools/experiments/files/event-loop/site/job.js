// The experiment calls warmUp(), then runJob() while it presses keys, and then keysSeen().
/* global countPrimesBetween */
/* exported warmUp, runJob, keysSeen */

const NUMBERS_PER_STEP = 1000; // Few enough that a slice ends on time.
const FRAME_MS = 1000 / 60;
const WARM_UP_BELOW = 50_000; // Enough for the engine to compile the loop, so that no method pays for that.

const query = new URLSearchParams(location.search);
const sliceMs = Number(query.get("slice"));
let worker = null;
let keys = 0;

async function countInSlices(end, pause) {
  let count = 0;
  let sliceStart = performance.now();
  for (let first = 0; first < end; first += NUMBERS_PER_STEP) {
    count += countPrimesBetween(first, Math.min(end, first + NUMBERS_PER_STEP));
    if (performance.now() - sliceStart >= sliceMs) {
      await pause();
      sliceStart = performance.now();
    }
  }
  return count;
}

function countInWorker(end) {
  worker ??= new Worker("worker.js");
  worker.postMessage(end);
  return new Promise((resolve) => worker.addEventListener("message", (event) => resolve(event.data), { once: true }));
}

const countPrimesBelow = {
  "one-piece": (end) => countPrimesBetween(0, end),
  "microtasks": (end) => countInSlices(end, () => Promise.resolve()),
  "timeout": (end) => countInSlices(end, () => new Promise((resolve) => setTimeout(resolve))),
  "yield": (end) => countInSlices(end, () => scheduler.yield()),
  "worker": countInWorker,
}[query.get("method")];

const nextFrame = () => new Promise(requestAnimationFrame);

// Moves the box on every frame, up to the first one after `isDone()`. Resolves to the number of frames that were
// due meanwhile and never came. The compositor cannot count those: it does not know that a script wants a frame.
async function animateUntil(isDone) {
  const box = document.getElementById("box");
  const start = performance.now();
  let frames = 0;
  do {
    await nextFrame();
    box.style.left = `${++frames % 400}px`;
  } while (!isDone());
  return Math.max(0, Math.floor((performance.now() - start) / FRAME_MS) - frames);
}

async function warmUp() {
  await countPrimesBelow(WARM_UP_BELOW);
  await nextFrame();
}

async function runJob() {
  let totalMs = null;
  const animation = animateUntil(() => totalMs !== null);
  const start = performance.now();
  await countPrimesBelow(Number(query.get("below")));
  totalMs = performance.now() - start;
  return { totalMs, droppedFrames: await animation };
}

function keysSeen() {
  return keys;
}

window.addEventListener("keydown", () => keys++);
