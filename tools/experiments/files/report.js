// Fills in report.html from the results inside it. All of their text goes in as text, never as markup.
/* global drawChart, drawTradeOffs, labelFor */
const byId = (id) => document.getElementById(id);
const results = JSON.parse(byId("results").textContent);
const layout = JSON.parse(byId("layout").textContent);
const figures = layout.figures.filter((figure) => results.cells.some((cell) => cell[figure.name]));

function add(parent, tag, text = "", className = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  if (className) element.className = className;
  return element;
}

function addConclusions() {
  results.cautions.forEach((caution) => add(byId("cautions"), "p", caution));
  for (const verdict of results.verdicts) {
    const card = add(byId("verdicts"), "section", "", verdict.cell ? "verdict" : "verdict none");
    add(card, "p", verdict.browser, "kicker");
    add(card, "h2", verdict.headline);
    if (verdict.cell) add(card, "pre", verdict.command_line);
    const list = add(card, "ul");
    verdict.details.forEach((detail) => add(list, "li", detail));
    drawTradeOffs(byId("trade-offs"), verdict, layout.settings, results);
  }
  byId("trade-offs").hidden = results.verdicts.length === 0;
  // The findings open with the cautions and the verdicts.
  const rest = results.findings.slice(results.cautions.length + results.verdicts.length);
  rest.forEach((finding) => add(byId("findings"), "li", finding));
  byId("details").hidden = rest.length === 0;
}

// Pairs of a heading and a line. A page error starts with its page's URL, if it has one.
function problemsOf(run) {
  if (run.status === "failed") return [["Runs that failed", `${labelFor(layout.settings, run)}: ${run.error}`]];
  const errors = run.page_errors.map((error) => error.match(/^(\S+|a popup): (.*)$/s)?.slice(1) ?? ["Pages", error]);
  const ignored = run.failed_requests.filter((request) => request.ignored);
  return [...errors, ...ignored.map(({ page, url, cause }) => [page, `Ignored: ${url}: ${cause}`])];
}

// Each once, under its page, with the number of runs that had it.
function addProblems() {
  const groups = new Map();
  for (const run of results.runs) {
    for (const [heading, line] of problemsOf(run)) {
      const lines = groups.get(heading) ?? new Map();
      groups.set(heading, lines.set(line, (lines.get(line) ?? new Set()).add(run)));
    }
  }
  for (const heading of Array.from(groups.keys()).sort()) {
    add(byId("problems"), "h3", heading);
    const list = add(byId("problems"), "ul");
    const lines = groups.get(heading);
    for (const line of Array.from(lines.keys()).sort()) {
      add(list, "li", `${line} (in ${lines.get(line).size} of ${results.runs.length} runs)`);
    }
  }
  byId("problems").hidden = groups.size === 0;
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
  const [spread, interval] = [cell[figure.name], cell.confidence_95[figure.name]];
  const median = add(row, "td", spread ? format(spread.median) : "-");
  if (interval && interval.low < interval.high) {
    add(median, "small", `${Math.max(0, interval.low).toFixed(1)} to ${interval.high.toFixed(1)}`);
  }
  if (figure.hasSamples) add(row, "td", spread ? format(spread.percentile_95) : "-");
}

function addTable() {
  const headings = add(add(byId("cells"), "thead"), "tr");
  add(headings, "th", "setting");
  for (const figure of figures) {
    add(headings, "th", figure.heading).title = figure.title;
    if (figure.hasSamples) add(headings, "th", "p95").title = "The 95th percentile";
  }

  const body = add(byId("cells"), "tbody");
  for (const cell of results.cells) {
    const row = add(body, "tr");
    add(add(row, "td", labelFor(layout.settings, cell)), "small", cell.note);
    figures.forEach((figure) => addFigure(row, figure, cell));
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
addConclusions();
addProblems();
addTable();
addSetUp();
addCharts();
