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

function canvasContext(width = 10, height = 10) {
  return new OffscreenCanvas(width, height).getContext("2d");
}

function canDraw(context) {
  context.fillRect(0, 0, 1, 1);
  return context.getImageData(0, 0, 1, 1).data[3] === 255;
}

function largeCanvasesAtOnce() {
  const contexts = Array.from({ length: 5 }, () => canvasContext(8192, 8000));
  const count = contexts.filter(canDraw).length;
  contexts.forEach(({ canvas }) => (canvas.width = 0));
  return count;
}

function repeatOnCanvas(times, step) {
  const context = canvasContext();
  return errorOf(() => Array.from({ length: times }, (_, index) => step(context, index)));
}

function doubledPath(times) {
  const path = new Path2D("M0 0L1 1");
  return errorOf(() => Array.from({ length: times }, () => path.addPath(path)));
}

function oldestSavedLineWidth(saves) {
  const context = canvasContext();
  for (; context.lineWidth <= saves; context.lineWidth++) context.save();
  while (saves-- > 0) context.restore();
  return context.lineWidth;
}

// A WOFF2 header that claims to unpack to 4 GiB.
function hugeFont() {
  const bytes = new Uint8Array(48).fill(255, 16, 20);
  bytes.set(new TextEncoder().encode("wOF2"));
  return new FontFace("huge", bytes).loaded.catch((error) => error.message);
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

function depthAfterParsing(depth) {
  let element = Object.assign(document.createElement("div"), { innerHTML: "<b>".repeat(depth) });
  let reached = 0;
  while ((element = element.lastElementChild)) reached++;
  return reached;
}

function hasBoxAt(depth) {
  const outermost = append("div");
  let element = outermost;
  for (let level = 0; level < depth; level++) element = element.appendChild(document.createElement("div"));
  const count = element.getClientRects().length;
  outermost.remove();
  return count > 0;
}

function writesOfItself() {
  const { contentWindow: page } = append("iframe");
  let count = 0;
  window.writeAgain = () => {
    count++;
    page.document.write("<script>parent.writeAgain()</script>");
  };
  window.writeAgain();
  page.frameElement.remove();
  return count;
}

// "load" or "error"
function outcomeOf(name, ...parts) {
  return new Promise((resolve) => {
    const report = (event) => resolve(event.type);
    append(name, { onload: report, onerror: report, src: URL.createObjectURL(new Blob(parts)) });
  });
}

// One white pixel, on a screen of this size.
function gif(width, height) {
  const rest = [128, 0, 0, 255, 255, 255, 0, 0, 0, 44, 0, 0, 0, 0, 1, 0, 1, 0, 0, 2, 2, 68, 1, 0, 59];
  return outcomeOf("img", "GIF89a", new Uint16Array([width, height]), new Uint8Array(rest));
}

function gridWidth(tracks) {
  const grid = append("div", { style: `display: grid; width: max-content; grid-template-columns: repeat(${tracks}, 1px)` });
  const width = grid.offsetWidth;
  grid.remove();
  return width;
}

// Each variable is the one before it, twice.
function doublingVariables(count) {
  const links = Array.from({ length: count }, (_, index) => `--v${index + 1}: var(--v${index}) var(--v${index});`);
  return `--v0: a; ${links.join("")} --width: var(--v${count}); width: var(--width, 7px)`;
}

function optionsAfterSetting(length) {
  return Object.assign(document.createElement("select"), { length }).length;
}

const post = (options) => errorOf(() => fetch("limits.html", { method: "POST", ...options }));
const headers = (count) => Array.from({ length: count }, (_, index) => [`x-${index}`, "1"]);
const compounds = (count) => errorOf(() => document.querySelector("a ".repeat(count)));
const xpathBrackets = (depth) => errorOf(() => document.evaluate(`${"(".repeat(depth)}1${")".repeat(depth)}`, document));
const historyState = (size) => errorOf(() => history.replaceState(new Uint8Array(size), ""));
const nested = (depth) => `width: calc(${"(".repeat(depth)}7px${")".repeat(depth)})`;
const sum = (terms) => `width: calc(7px${" + 0px".repeat(terms)})`;

// Each is a name, a measurement and what it must give: often just within the limit, and then past it.
const CHECKS = [
  ["frame depth", frameDepth, 64],
  ["window name", () => Object.assign(window, { name: "n".repeat(5000) }).name.length <= 4096, true],
  ["history state", async () => [await historyState(3 * MIB), await historyState(5 * MIB)], ["no error", "DataCloneError"]],
  ["select length", () => [optionsAfterSetting(10), optionsAfterSetting(100_001)], [10, 0]],
  ["script stack", () => errorOf(function recurse() { recurse(); }), "InternalError"],
  ["request body", () => post({ body: new Uint8Array(33 * MIB) }), "TypeError"],
  ["request headers", async () => [await post({ headers: headers(10) }), await post({ headers: headers(1025) })],
    ["no error", "TypeError"]],
  ["selector", async () => [await compounds(1000), await compounds(1001)], ["no error", "SyntaxError"]],
  ["xpath nesting", async () => [await xpathBrackets(50), await xpathBrackets(100_000)], ["no error", "SyntaxError"]],
  ["sheet size", () => [applies("width: 7px"), applies("width: 7px", " ".repeat(8 * MIB))], [true, false]],
  ["brackets", () => [applies(nested(20)), applies(nested(100_000))], [true, false]],
  ["sum", () => [applies(sum(20)), applies(sum(10_000))], [true, false]],
  ["variable chain", () => [applies(variableChain(100)), applies(variableChain(1000))], [true, false]],
  ["substituted tokens", () => [applies(doublingVariables(5)), applies(doublingVariables(60))], [false, true]],
  ["grid tracks", () => [gridWidth(10), gridWidth(1e9)], [10, 1000]],
  ["parsed depth", () => [depthAfterParsing(500), depthAfterParsing(5000) <= 512], [500, true]],
  ["styled depth", () => [hasBoxAt(500), hasBoxAt(520)], [true, false]],
  ["nested writes", writesOfItself, 22],
  ["script size", async () => [await outcomeOf("script", " "), await outcomeOf("script", " ".repeat(65 * MIB))], ["load", "error"]],
  ["image size", async () => [await gif(12_000, 9000), await gif(32_768, 1), await gif(12_000, 12_000)], ["load", "error", "error"]],
  ["canvas size", () => [[32_767, 1], [32_768, 1], [8193, 8192]].map((size) => canDraw(canvasContext(...size))), [true, false, false]],
  ["all canvases", largeCanvasesAtOnce, 4],
  ["image data", () => errorOf(() => canvasContext().getImageData(0, 0, 8193, 8192)), "RangeError"],
  ["canvas path", async () => [await doubledPath(10), await doubledPath(21)], ["no error", "RangeError"]],
  ["clip paths", () => repeatOnCanvas(1025, (context, index) => context.clip(new Path2D(`M0 0L${index} 5L0 9`))), "RangeError"],
  ["colour stops", () => {
    const gradient = canvasContext().createLinearGradient(0, 0, 1, 1);
    return repeatOnCanvas(10_001, () => gradient.addColorStop(1, "red"));
  }, "RangeError"],
  ["saved states", () => [oldestSavedLineWidth(16_384), oldestSavedLineWidth(16_385)], [1, 2]],
  ["web font size", hugeFont, "the font is larger than 64 MiB"],
  ["font size", () => computed("fontSize", "1e9px"), "10000px"],
  ["length", () => Number.parseFloat(computed("marginLeft", "1e30px")) <= 33_554_400, true],
];

addEventListener("load", async () => {
  for (const [name, measure, expected] of CHECKS) {
    const actual = JSON.stringify(await measure());
    if (actual !== JSON.stringify(expected)) reportError(new Error(`${name} gave ${actual}`));
  }
  console.log("finished");
});
