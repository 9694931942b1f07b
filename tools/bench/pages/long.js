// Builds ?elements=N elements, stretched over ?height=PIXELS if that is given. window.result resolves, once they
// have been painted, to the milliseconds that their style and layout took.
const ELEMENTS_IN_A_ROW = 4;
const query = new URLSearchParams(location.search);
const rowCount = Math.ceil(Number(query.get("elements")) / ELEMENTS_IN_A_ROW);
const rows = document.getElementById("rows");

function append(parent, name, text) {
  const element = parent.appendChild(document.createElement(name));
  element.textContent = text;
  return element;
}

function addRow(index) {
  const row = append(rows, "div", "");
  row.className = "row";
  if (query.has("height")) row.style.cssText = `box-sizing: border-box; height: ${query.get("height") / rowCount}px`;
  append(row, "b", `${index}.`);
  append(append(row, "span", `Entry ${index} of a long list, with a few words to shape. `), "i", `Note ${index}`);
}

window.blockMainThread = () => void setTimeout(() => {
  for (;;);
});

window.result = (async () => {
  for (let index = 0; index < rowCount; index++) addRow(index);
  const start = performance.now();
  rows.getBoundingClientRect();
  const milliseconds = performance.now() - start;
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return milliseconds;
})();
