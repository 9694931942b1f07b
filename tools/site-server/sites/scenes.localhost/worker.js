/* global measureJob */
const counter = new Worker("primes-worker.js");

function countPrimesInWorker() {
  counter.postMessage("count");
  return new Promise((resolve) => {
    counter.addEventListener("message", (event) => resolve(event.data), { once: true });
  });
}

measureJob(
  countPrimesInWorker,
  "The job ran in one piece on a thread with its own event loop, so the page's loop stayed free.",
  "Try: ps (the worker is a thread of this renderer), eval TAB again(), then close TAB.",
);
