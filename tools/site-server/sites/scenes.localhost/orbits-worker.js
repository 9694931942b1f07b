/* global animateOrbits, importScripts */
importScripts("orbits.js");
onmessage = ({ data: canvas }) => animateOrbits(canvas);
