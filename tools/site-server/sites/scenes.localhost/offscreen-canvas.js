/* global afterLoad, animateOrbits, tell */
const offscreen = document.getElementById("by-worker").transferControlToOffscreen();
new Worker("orbits-worker.js").postMessage(offscreen, [offscreen]);
animateOrbits(document.getElementById("by-main"));

afterLoad(() => {
  tell("A worker draws the left picture, and hands each frame straight to the compositor thread.");
  tell("Try: eval TAB block(). Only the right picture stops.");
});
