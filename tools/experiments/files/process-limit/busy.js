/* What the busy tab runs. It is sent as one line, so it has no line comments. */
(() => {
  const BUSY_MS = 200;
  const end = performance.now() + BUSY_MS;
  while (performance.now() < end);
})();
