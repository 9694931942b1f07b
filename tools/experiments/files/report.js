// Fills in report.html from the results inside it. All of their text goes in as text, never as markup.
const results = JSON.parse(document.getElementById("results").textContent);
const measured = results.cells.filter((cell) => cell.pss_mib);

function add(parent, tag, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

function problems() {
  const lines = results.runs.flatMap((run) => run.status === "failed"
    ? [`A run at limit ${run.limit} failed: ${run.error}`]
    : run.page_errors.map((error) => `A page had an error: ${error}`));
  if (results.runs.length < results.planned_runs) {
    lines.unshift(`Only ${results.runs.length} of ${results.planned_runs} runs have ended.`);
  }
  return new Set(lines);
}

function finding() {
  if (problems().size > 0) return "No conclusion is drawn, because:";
  const [tightest, loosest] = [measured[0], measured[measured.length - 1]];
  const saved = loosest.renderers.median - tightest.renderers.median;
  const describe = (cell) =>
    `${cell.pss_mib.median.toFixed(1)} MiB in ${cell.renderers.median} renderers at a limit of ${cell.limit}`;
  const opening = `${results.workload.tabs} tabs on ${results.workload.sites} sites took ${describe(loosest)}`;
  if (measured.length === 1) return `${opening}.`;
  if (saved === 0) return `${opening}. No lower limit saved a renderer.`;
  const perRenderer = (loosest.pss_mib.median - tightest.pss_mib.median) / saved;
  return `${opening}, and ${describe(tightest)}: a difference of ${perRenderer.toFixed(1)} MiB a renderer.`;
}

function addFigures(row, { renderers, pss_mib: memory, load_ms: load }) {
  const largest = Math.max(...measured.map((cell) => cell.pss_mib.median));
  add(row, "td", renderers.median);
  const bar = add(add(row, "td"), "div");
  bar.className = "bar";
  bar.setAttribute("style", `width: ${100 * memory.median / largest}%`);
  add(row, "td", memory.median.toFixed(1));
  add(row, "td", `${memory.least.toFixed(1)}–${memory.most.toFixed(1)}`);
  add(row, "td", load.median.toFixed(1));
  add(row, "td", load.percentile_95.toFixed(1));
}

function addCell(cell) {
  const row = add(document.getElementById("cells"), "tr");
  add(row, "td", cell.limit);
  if (cell.pss_mib) {
    addFigures(row, cell);
  } else {
    add(row, "td", "no figures").setAttribute("colspan", 6);
  }
  add(row, "td", cell.note);
}

function quoteForShell(word) {
  return /^[\w=,./:+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function addSetUp() {
  const list = document.getElementById("set-up");
  const command = results.command.map(quoteForShell).join(" ");
  const facts = { command, ...results.workload, runs: results.runs.length, ...results.machine, ...results.versions };
  for (const [name, value] of Object.entries(facts)) {
    add(list, "dt", name.replace("_mib", ", MiB").replace("_", " "));
    add(list, "dd", value ?? "unknown");
  }
}

document.getElementById("finding").textContent = finding();
problems().forEach((problem) => add(document.getElementById("problems"), "li", problem));
results.cells.forEach(addCell);
addSetUp();
