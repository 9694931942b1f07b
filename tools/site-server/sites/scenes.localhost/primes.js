// The long job: counting primes by trial division, for as long at a time as the caller likes.
/* exported countPrimesAtOnce, countPrimesInSlices */

const PRIMES_BELOW = 2_000_000;
const NUMBERS_PER_STEP = 1000; // Few enough that a slice ends on time.
const SLICE_MS = 10;

function isPrime(number) {
  for (let divisor = 2; divisor * divisor <= number; divisor++) {
    if (number % divisor === 0) return false;
  }
  return number > 1;
}

function countPrimesBetween(first, end) {
  let count = 0;
  for (let number = first; number < end; number++) {
    if (isPrime(number)) count++;
  }
  return count;
}

function countPrimesAtOnce() {
  return countPrimesBetween(0, PRIMES_BELOW);
}

// Awaits `pause()` after each slice.
async function countPrimesInSlices(pause) {
  let count = 0;
  let sliceStart = performance.now();
  for (let first = 0; first < PRIMES_BELOW; first += NUMBERS_PER_STEP) {
    count += countPrimesBetween(first, first + NUMBERS_PER_STEP);
    if (performance.now() - sliceStart >= SLICE_MS) {
      await pause();
      sliceStart = performance.now();
    }
  }
  return count;
}
