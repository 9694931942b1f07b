// What the scenes share. Each tells its story on the console and on its page.
/* exported tell, afterLoad, startHeartbeat, measureJob */

const HEARTBEAT_MS = 10;
const HIDDEN_NOTE = "This tab is hidden, so its timers wake only once a second.";

function tell(line) {
  console.log(line);
  document.getElementById("story").appendChild(document.createElement("p")).textContent = line;
}

// In a task of its own after the first frame, so that even a scene that freezes has loaded and can be seen.
function afterLoad(scene) {
  const HIDDEN_WAIT_MS = 250; // A hidden tab gets no frames.
  window.addEventListener("load", async () => {
    await new Promise((resolve) => {
      requestAnimationFrame(resolve);
      setTimeout(resolve, HIDDEN_WAIT_MS);
    });
    setTimeout(scene);
  });
}

// A timer that stands for everything else that a page wants to do. Returns a function that stops it and
// says how it fared.
function startHeartbeat() {
  let beats = 0;
  let longestGap = 0;
  let lastBeat = performance.now();
  const noteGap = () => {
    longestGap = Math.max(longestGap, performance.now() - lastBeat);
    lastBeat = performance.now();
  };
  const timer = setInterval(() => {
    beats++;
    noteGap();
  }, HEARTBEAT_MS);

  return () => {
    clearInterval(timer);
    noteGap();
    const report = `A ${HEARTBEAT_MS} ms heartbeat ran ${beats} times; its longest gap was ${Math.round(longestGap)} ms.`;
    return document.hidden ? `${report} ${HIDDEN_NOTE}` : report;
  };
}

// Runs `job`, which resolves to a count of primes, beside a heartbeat. `again()` repeats it.
function measureJob(job, ...closingLines) {
  const measure = async () => {
    const stopHeartbeat = startHeartbeat();
    const start = performance.now();
    const primes = await job();
    return `Counted ${primes} primes in ${Math.round(performance.now() - start)} ms. ${stopHeartbeat()}`;
  };
  window.again = () => document.hidden ? `${HIDDEN_NOTE} First: switch TAB` : measure();
  afterLoad(async () => {
    tell(await measure());
    closingLines.forEach((line) => tell(line));
  });
}
