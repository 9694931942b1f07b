// The button and the function with which a scene blocks its main thread.

// It returns at once, and blocks in a task of its own.
window.block = (seconds = 5) => {
  setTimeout(() => {
    console.log(`The main thread is busy for ${seconds} s.`);
    const end = performance.now() + 1000 * seconds;
    while (performance.now() < end) {
      // No script, style or layout runs in this renderer meanwhile.
    }
    console.log("The main thread is free again.");
  });
};

document.getElementById("block").addEventListener("click", () => window.block());
