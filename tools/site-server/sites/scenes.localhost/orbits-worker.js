/* global animateOrbits */
importScripts("orbits.js");
onmessage = ({ data: canvas }) => animateOrbits(canvas);
