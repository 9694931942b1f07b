/* exported countPrimesBetween */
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
