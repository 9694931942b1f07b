// What the pages that time themselves share.
/* exported expect, query, timeWithFrame */
const query = new URLSearchParams(location.search);

// A page that skipped its work would be fast, so each checks its results.
function expect(what, actual, expected) {
  if (actual !== expected) throw new Error(`${what}: expected ${JSON.stringify(expected)}, got ${JSON.stringify(actual)}`);
}

// Unlike a timer, a message is never delayed on purpose.
function nextTask() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

// The milliseconds that `change` takes on the main thread, with the style, layout and paint that follow. It starts at
// the beginning of a frame, so that waiting for the frame is not counted. A framework may put its rendering off to a
// later task: the time runs on until `isDone` holds.
async function timeWithFrame(change, isDone = () => true) {
  const PATIENCE_MS = 120_000;
  await new Promise(requestAnimationFrame);
  const start = performance.now();
  change();
  do await nextTask(); while (!isDone() && performance.now() - start < PATIENCE_MS);
  document.body.getBoundingClientRect();
  return performance.now() - start;
}
