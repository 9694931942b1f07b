// Draws one figure of the results with Chart.js.
/* global Chart */
/* exported drawChart, labelFor */

// Okabe and Ito's palette, which colour-blind readers can tell apart.
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#000000", "#b8a800"];
const MARKERS = ["circle", "rect", "triangle", "rectRot"];

function settingText(setting, cell) {
  const value = cell[setting.name];
  return typeof value === "number" ? `${value}${setting.unit}` : value ?? "none";
}

function labelFor(settings, cell) {
  return settings.filter((setting) => cell[setting.name] !== null).map((setting) => {
    const text = settingText(setting, cell);
    const speaksForItself = typeof cell[setting.name] === "string" && text !== "on" && text !== "off";
    return speaksForItself ? text : `${setting.heading} ${text}`;
  }).join(", ");
}

// Chart.js has no error bars of its own.
const whiskers = {
  id: "whiskers",
  afterDatasetsDraw(chart) {
    const HALF_WIDTH = 3;
    chart.data.datasets.forEach((dataset, index) => {
      if (!chart.isDatasetVisible(index)) return;
      chart.ctx.lineWidth = 1;
      chart.ctx.strokeStyle = chart.config.type === "bar" ? "#1c2530" : dataset.borderColor;
      chart.getDatasetMeta(index).data.forEach(({ x }, at) => {
        const { least, most } = dataset.data[at];
        if (least === most) return;
        const ends = [least, most].map((value) => chart.scales.y.getPixelForValue(value));
        chart.ctx.beginPath();
        chart.ctx.moveTo(x, ends[0]);
        chart.ctx.lineTo(x, ends[1]);
        for (const y of ends) {
          chart.ctx.moveTo(x - HALF_WIDTH, y);
          chart.ctx.lineTo(x + HALF_WIDTH, y);
        }
        chart.ctx.stroke();
      });
    });
  },
};

// A series for each combination of the settings that are not on the axis.
function datasetsFor(figure, settings, cells, positionOf) {
  const series = new Map();
  for (const cell of cells) {
    const label = labelFor(settings.filter((setting) => !setting.onAxis), cell);
    const spread = cell.across_repeats[figure.name];
    if (!series.has(label)) series.set(label, []);
    if (spread) series.get(label).push({ x: positionOf(cell), y: spread.median, ...spread });
  }
  return Array.from(series, ([label, data], index) => ({
    label,
    data: data.sort((left, right) => left.x - right.x || 0),
    borderColor: COLOURS[index % COLOURS.length],
    backgroundColor: COLOURS[index % COLOURS.length],
    borderDash: index < COLOURS.length ? [] : [6, 4],
    pointStyle: MARKERS[index % MARKERS.length],
    pointRadius: 4,
  }));
}

// Chart.js calls it on the axis.
function settingsOnSeparateLines(tick) {
  return this.getLabelForValue(tick).split(", ");
}

// Lines if the axis is one number, such as a limit, and otherwise bars.
function drawChart(canvas, figure, settings, cells) {
  const axis = settings.filter((setting) => setting.onAxis);
  const isNumeric = axis.length === 1 && cells.every((cell) => typeof cell[axis[0].name] === "number");
  const positionOf = (cell) => isNumeric ? cell[axis[0].name] : labelFor(axis, cell);
  const datasets = datasetsFor(figure, settings, cells, positionOf);
  const highest = Math.max(...datasets.flatMap(({ data }) => data.map(({ most }) => most)));
  const x = isNumeric
    ? { type: "linear", beginAtZero: true, ticks: { precision: 0 }, title: { display: true, text: axis[0].heading } }
    : { type: "category", grid: { display: false }, ticks: { callback: settingsOnSeparateLines } };
  return new Chart(canvas, {
    type: isNumeric ? "line" : "bar",
    data: { datasets },
    plugins: [whiskers],
    options: {
      animation: false,
      maintainAspectRatio: false,
      scales: { x, y: { beginAtZero: true, suggestedMax: highest, ticks: figure.isCount ? { precision: 0 } : {} } },
      plugins: {
        legend: { display: datasets.length > 1, position: "bottom", labels: { usePointStyle: isNumeric, boxWidth: 12 } },
      },
    },
  });
}
