postMessage([
  [1, 2, 3].toReversed(),
  Object.groupBy([1, 2, 3], (n) => n % 2),
  typeof Promise.withResolvers().resolve,
  crypto.getRandomValues(new Uint8Array(2)).length,
  [...new FormData()].length,
  navigator.language.slice(0, 2),
]);
