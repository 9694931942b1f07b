// window.result resolves to the nanoseconds that each operation takes. ?percent=N scales the counts.
const share = Number(new URLSearchParams(location.search).get("percent") ?? 100) / 100;
const stage = document.getElementById("stage");
const worker = new Worker("echo-worker.js");

function createElements(count) {
  for (let index = 0; index < count; index++) {
    const row = stage.appendChild(document.createElement("div"));
    row.className = "row";
    row.textContent = `entry ${index}`;
  }
}

function parseElements(count) {
  stage.innerHTML = "<div class=row>entry</div>".repeat(count);
}

// Resolves when `schedule`, called `count` times at once, has called back as often.
function allAtOnce(count, schedule) {
  return new Promise((resolve) => {
    let left = count;
    const arrive = () => --left === 0 && resolve();
    for (let index = 0; index < count; index++) schedule(arrive);
  });
}

function setAndClearTimers(count) {
  for (let index = 0; index < count; index++) clearTimeout(setTimeout(() => {}, 1000));
}

async function awaitValues(count) {
  for (let index = 0; index < count; index++) await index;
}

function echo(callback) {
  worker.onmessage = callback;
  worker.postMessage({ text: "hello" });
}

async function echoInTurn(count) {
  for (let index = 0; index < count; index++) await new Promise(echo);
}

const WORKLOADS = [
  ["Element made and appended", 50_000, createElements],
  ["Element parsed by innerHTML", 50_000, parseElements],
  ["Timer set and run", 50_000, (count) => allAtOnce(count, (callback) => setTimeout(callback))],
  ["Timer set and cleared", 100_000, setAndClearTimers],
  ["queueMicrotask", 200_000, (count) => allAtOnce(count, (callback) => queueMicrotask(callback))],
  ["await", 1_000_000, awaitValues],
  ["Worker round trip", 5000, echoInTurn],
  ["Worker message echoed, in a stream", 20_000, (count) => allAtOnce(count, echo)],
];

async function nanosecondsEach(work, count) {
  stage.textContent = "";
  await new Promise((resolve) => setTimeout(resolve));
  const start = performance.now();
  await work(count);
  return (performance.now() - start) * 1e6 / count;
}

window.result = (async () => {
  const times = {};
  for (const [name, count, work] of WORKLOADS) {
    await nanosecondsEach(work, Math.ceil(count * share / 10)); // To warm the compilers.
    times[name] = await nanosecondsEach(work, Math.ceil(count * share));
  }
  return times;
})();
