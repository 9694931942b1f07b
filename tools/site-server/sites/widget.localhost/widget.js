// Answers on the port that comes with each message.
window.addEventListener("message", ({ origin, ports: [port] }) => {
  port.postMessage(`${location.hostname} greets ${origin}.`);
});
