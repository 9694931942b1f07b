// A site of its own, since frames of one site share a process across tabs and would all hang with it.
const TIME_TO_ANSWER_MS = 100;

window.addEventListener("message", ({ ports: [port] }) => {
  port.postMessage(`${location.hostname} greets you, and now enters an endless loop.`);
  setTimeout(() => {
    for (;;) {
      // Only this site's process is stuck.
    }
  }, TIME_TO_ANSWER_MS);
});
