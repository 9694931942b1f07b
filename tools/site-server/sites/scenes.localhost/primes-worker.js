/* global importScripts, countPrimesAtOnce */
importScripts("primes.js");
self.onmessage = () => self.postMessage(countPrimesAtOnce());
