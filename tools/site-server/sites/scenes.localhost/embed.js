// What the scenes with frames share.
/* exported embed, ask */

// Resolves to a new frame of another host on this server, once it has loaded.
function embed(host) {
  const frame = document.createElement("iframe");
  frame.src = `http://${host}:${location.port}/`;
  document.getElementById("story").before(frame);
  return new Promise((resolve) => frame.addEventListener("load", () => resolve(frame), { once: true }));
}

// Resolves to the frame's answer, or says that none came.
function ask(frame) {
  const PATIENCE_MS = 2000;
  const { port1, port2 } = new MessageChannel();
  frame.contentWindow.postMessage("hello", "*", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = (event) => resolve(event.data);
    setTimeout(resolve, PATIENCE_MS, "The frame does not answer.");
  });
}
