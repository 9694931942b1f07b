// Answers on the port that comes with each request.
window.addEventListener("message", ({ data, origin, ports: [port] }) => {
  if (data !== "spin") {
    port.postMessage(`${location.hostname} greets ${origin}.`);
    return;
  }
  port.postMessage(`The frame of ${location.hostname} is entering an endless loop.`);
  setTimeout(() => {
    for (;;) {
      // Only this site's process is stuck.
    }
  }, 100);
});
