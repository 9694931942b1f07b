/* global afterLoad, tell */
const TURN_MS = 2000; // As in the CSS animation.
const DEPTHS = 40;

function turnByScript(time) {
  document.getElementById("by-script").style.transform = `rotate(${360 * (time % TURN_MS) / TURN_MS}deg)`;
  requestAnimationFrame(turnByScript);
}

// Something to scroll through.
for (let depth = 1; depth <= DEPTHS; depth++) {
  const band = document.getElementById("depths").appendChild(document.createElement("div"));
  band.textContent = `${depth * 10} metres down`;
  band.style.background = `hsl(${195 + depth}, 65%, ${50 - depth}%)`;
}

requestAnimationFrame(turnByScript);
afterLoad(() => {
  tell("The compositor thread turns the green square. A script on the main thread turns the orange one.");
  tell("Try: eval TAB block(), then scroll TAB 100. Only the orange square stops.");
});
