// Bulkhead's own limits (docs/limits.md), so no other browser can record what to expect.
const MIB = 1 << 20;

function append(name, properties = {}) {
  return document.body.appendChild(Object.assign(document.createElement(name), properties));
}

async function errorOf(action) {
  try {
    await action();
    return "no error";
  } catch (error) {
    return error.name;
  }
}

// Whether a sheet's declarations for a new element take effect. They are to make it 7 pixels wide.
function applies(declarations, padding = "") {
  const sheet = append("style", { textContent: `#subject { ${declarations} }${padding}` });
  const subject = append("div", { id: "subject" });
  const { width } = getComputedStyle(subject);
  sheet.remove();
  subject.remove();
  return width === "7px";
}

function variableChain(length) {
  const links = Array.from({ length }, (_, index) => `--v${index}: var(--v${index + 1});`);
  return `${links.join("")} --v${length}: 7px; width: var(--v0)`;
}

function computed(property, value) {
  const element = append("div");
  element.style[property] = value;
  const result = getComputedStyle(element)[property];
  element.remove();
  return result;
}

function frameDepth() {
  const outermost = append("iframe");
  let depth = 0;
  for (let frame = outermost; frame.contentDocument; depth++) {
    frame = frame.contentDocument.body.appendChild(frame.contentDocument.createElement("iframe"));
  }
  outermost.remove();
  return depth;
}

function optionsAfterSetting(length) {
  return Object.assign(document.createElement("select"), { length }).length;
}

const post = (options) => errorOf(() => fetch("limits.html", { method: "POST", ...options }));
const headers = (count) => Array.from({ length: count }, (_, index) => [`x-${index}`, "1"]);
const compounds = (count) => errorOf(() => document.querySelector("a ".repeat(count)));
const historyState = (size) => errorOf(() => history.replaceState(new Uint8Array(size), ""));
const nested = (depth) => `width: calc(${"(".repeat(depth)}7px${")".repeat(depth)})`;
const sum = (terms) => `width: calc(7px${" + 0px".repeat(terms)})`;

// Each is a name, a measurement and what it must give: often just within the limit, and then past it.
const CHECKS = [
  ["frame depth", frameDepth, 63],
  ["window name", () => Object.assign(window, { name: "n".repeat(5000) }).name.length <= 4096, true],
  ["history state", async () => [await historyState(3 * MIB), await historyState(5 * MIB)], ["no error", "DataCloneError"]],
  ["select length", () => [optionsAfterSetting(10), optionsAfterSetting(100_001)], [10, 0]],
  ["script stack", () => errorOf(function recurse() { recurse(); }), "InternalError"],
  ["request body", () => post({ body: new Uint8Array(33 * MIB) }), "TypeError"],
  ["request headers", async () => [await post({ headers: headers(10) }), await post({ headers: headers(1025) })],
    ["no error", "TypeError"]],
  ["selector", async () => [await compounds(1000), await compounds(1001)], ["no error", "SyntaxError"]],
  ["sheet size", () => [applies("width: 7px"), applies("width: 7px", " ".repeat(8 * MIB))], [true, false]],
  ["brackets", () => [applies(nested(20)), applies(nested(100_000))], [true, false]],
  ["sum", () => [applies(sum(20)), applies(sum(10_000))], [true, false]],
  ["variable chain", () => [applies(variableChain(100)), applies(variableChain(1000))], [true, false]],
  ["font size", () => computed("fontSize", "1e9px"), "10000px"],
  ["length", () => Number.parseFloat(computed("marginLeft", "1e30px")) <= 33_554_400, true],
];

addEventListener("load", async () => {
  for (const [name, measure, expected] of CHECKS) {
    const actual = JSON.stringify(await measure());
    if (actual !== JSON.stringify(expected)) reportError(new Error(`${name} gave ${actual}`));
  }
  console.log("all held");
});
