// Draws each setting's peak memory as a bar, from the most isolated setting to the least.
/* global add, labelFor */
/* exported drawTradeOffs */

const PEAK = "peak_pss_mib";
const HARMS = [
  ["sites_sharing", "sites share a process"],
  ["tabs_lost", "lost in a crash"],
  ["tabs_discarded", "discarded"],
];

const harmsOf = (cell) => HARMS.map(([name]) => cell[name]?.most ?? 0);

function byIsolation(left, right) {
  const theirs = harmsOf(right);
  return harmsOf(left).map((count, at) => count - theirs[at]).find((difference) => difference !== 0) ?? 0;
}

// Worth a look if it is clearly smaller than every more isolated setting, and none as isolated is clearly smaller.
function isGoodTradeOff(cell, cells) {
  const isSmaller = (one, other) => one.confidence_95[PEAK]?.high < other.confidence_95[PEAK]?.low;
  return cells.every((other) => {
    const order = byIsolation(other, cell);
    return order > 0 || (order < 0 ? isSmaller(cell, other) : !isSmaller(other, cell));
  });
}

function addBar(parent, cell, scale, budget) {
  const track = add(parent, "div", "", "track");
  const place = (className, from, to) => {
    const [left, right] = [from, to].map((mib) => 100 * Math.min(Math.max(mib / scale, 0), 1));
    Object.assign(add(track, "span", "", className).style, { left: `${left}%`, width: `${right - left}%` });
  };
  place("bar", 0, cell[PEAK].median);
  const interval = cell.confidence_95[PEAK];
  if (interval) place("whisker", interval.low, interval.high);
  if (budget) place("budget", budget, budget);
}

function drawTradeOffs(parent, verdict, settings, results) {
  const budget = results.workload.memory_budget_mib;
  const cells = results.cells.filter((cell) => cell[PEAK] && cell.browser === verdict.browser.toLowerCase());
  const highest = Math.max(...results.cells.map((cell) => cell[PEAK]?.most ?? 0));
  // A budget far above every bar would squeeze them all.
  const showsBudget = budget <= 4 * highest;
  const scale = 1.1 * Math.max(highest, showsBudget ? budget : 0);
  const frame = add(parent, "figure", "", "trade-offs");
  const budgetNote = showsBudget ? `The red line is the budget, ${budget} MiB.` : "";
  add(frame, "figcaption", `${verdict.browser}: peak memory. ${budgetNote}`);
  const isChosen = (cell) => Object.entries(verdict.cell).every(([name, value]) => cell[name] === value);
  const chosen = verdict.cell && cells.find(isChosen);
  for (const cell of cells.sort(byIsolation)) {
    const mark = cell === chosen ? "chosen" : isGoodTradeOff(cell, cells) ? "good" : "";
    const row = add(frame, "div", "", `row ${mark}`);
    const label = add(row, "div", labelFor(settings.filter(({ name }) => name !== "browser"), cell));
    const costs = harmsOf(cell).flatMap((count, at) => count > 0 ? [`${count} ${HARMS[at][1]}`] : []);
    add(label, "small", costs.join(", "));
    addBar(row, cell, scale, showsBudget ? budget : 0);
    const value = add(row, "div", `${cell[PEAK].median.toFixed(1)} MiB`);
    const praise = chosen && byIsolation(cell, chosen) === 0 ? "as good" : "best trade-off";
    if (mark) add(value, "small", cell === chosen ? "recommended" : praise);
  }
}
