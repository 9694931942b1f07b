/* global importScripts, countPrimesBetween */
importScripts("primes.js");
self.onmessage = ({ data: end }) => self.postMessage(countPrimesBetween(0, end));
