// Fills in report.html from the results inside it. All of their text goes in as text, never as markup.
/* global drawChart, settingText */
const byId = (id) => document.getElementById(id);
const results = JSON.parse(byId("results").textContent);
const layout = JSON.parse(byId("layout").textContent);
const figures = layout.figures.filter((figure) => results.cells.some((cell) => cell[figure.name]));

function add(parent, tag, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

// Each failure and page error once, with the number of runs that had it.
function addProblems() {
  const counts = new Map();
  for (const run of results.runs) {
    const cell = layout.settings.map((setting) => `${setting.heading} ${settingText(setting, run)}`).join(", ");
    const lines = run.status === "failed" ? [`A run with ${cell} failed: ${run.error}`] : run.page_errors;
    new Set(lines).forEach((line) => counts.set(line, (counts.get(line) ?? 0) + 1));
  }
  for (const line of Array.from(counts.keys()).sort()) {
    add(byId("problem-list"), "li", `${line} (in ${counts.get(line)} of ${results.runs.length} runs)`);
  }
  byId("problems").hidden = counts.size === 0;
}

function addCharts() {
  if (!window.Chart) {
    byId("chart-note").textContent = "To get charts, install libjs-chart.js and run `bulkhead experiment report`.";
    return;
  }
  for (const figure of figures) {
    const frame = add(byId("charts"), "figure");
    frame.id = figure.name;
    add(frame, "figcaption", figure.title);
    const canvas = add(add(frame, "div"), "canvas");
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", `${figure.title}. The table below has the same figures.`);
    drawChart(canvas, figure, layout.settings, results.cells);
  }
}

function addFigure(row, figure, cell) {
  const format = (value) => figure.isCount ? String(value) : value.toFixed(1);
  const [spread, repeats] = [cell[figure.name], cell.across_repeats[figure.name]];
  const median = add(row, "td", spread ? format(spread.median) : "-");
  if (repeats && repeats.least < repeats.most) add(median, "small", `${format(repeats.least)}–${format(repeats.most)}`);
  if (figure.hasSamples) add(row, "td", spread ? format(spread.percentile_95) : "-");
}

function addTable() {
  const headings = add(add(byId("cells"), "thead"), "tr");
  layout.settings.forEach((setting) => add(headings, "th", setting.heading));
  for (const figure of figures) {
    add(headings, "th", figure.heading).title = figure.title;
    if (figure.hasSamples) add(headings, "th", "p95").title = "The 95th percentile";
  }
  add(headings, "th", "note");

  const body = add(byId("cells"), "tbody");
  for (const cell of results.cells) {
    const row = add(body, "tr");
    layout.settings.forEach((setting) => add(row, "td", settingText(setting, cell)));
    figures.forEach((figure) => addFigure(row, figure, cell));
    add(row, "td", cell.note);
  }
}

function quoteForShell(word) {
  return /^[\w=,./:+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

// A fact that differs between the sources of merged results is given with each of its values.
function addSetUp() {
  const facts = new Map();
  for (const { command, machine, versions } of [results, ...results.further_sources]) {
    const own = { command: command.map(quoteForShell).join(" "), ...results.workload, runs: results.runs.length };
    for (const [name, value] of Object.entries({ ...own, ...machine, ...versions })) {
      const text = Array.isArray(value) ? value.join(" ") : value ?? "unknown";
      facts.set(name, (facts.get(name) ?? new Set()).add(text));
    }
  }
  for (const [name, values] of facts) {
    add(byId("set-up"), "dt", name.replace(/_mib$/, ", MiB").replace(/_ms$/, ", ms").replaceAll("_", " "));
    const list = add(byId("set-up"), "dd");
    values.forEach((value) => add(list, "div", value));
  }
}

document.title = `Bulkhead: ${results.experiment}`;
byId("kicker").textContent = `bulkhead experiment ${results.experiment}`;
byId("question").textContent = layout.question;
results.findings.forEach((finding) => add(byId("findings"), "li", finding));
addProblems();
addTable();
addSetUp();
addCharts();
