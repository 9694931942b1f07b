// Makes the change ?change=NAME among ?elements=N elements. window.result resolves to its median milliseconds.
/* global expect, query, timeWithFrame */
const FRAMES = 31;
const SWEEP_REPEATS = 3;
const SCROLL_PIXELS = 10;
const count = Number(query.get("elements"));
const stage = document.getElementById("stage");

const repeated = (times, markup) => Array.from({ length: times }, (_, index) => markup(index)).join("");
const rows = (times) => repeated(times, (index) => `<div class="row" id="row-${index}">Entry ${index}</div>`);
const median = (times) => times.sort((a, b) => a - b)[Math.floor(times.length / 2)];

// One small change a frame, to a row that is in view. The time includes the frame.
const SMALL_CHANGES = {
  text: {
    make: (row, frame) => row.firstChild.data = `Frame ${frame}`,
    check: (row) => expect("the text", row.innerText, `Frame ${FRAMES}`),
  },
  class: {
    make: (row) => row.classList.toggle("chosen"),
    check: (row) => expect("the colour", getComputedStyle(row).color, "rgb(120, 0, 0)"),
  },
  scroll: {
    make: () => scrollBy(0, SCROLL_PIXELS),
    check: () => expect("the scroll position", scrollY, FRAMES * SCROLL_PIXELS),
  },
  append: {
    make: () => stage.append(stage.firstChild.cloneNode(true)),
    check: () => expect("the rows", stage.childElementCount, count + FRAMES),
  },
  remove: {
    make: (row) => row.nextSibling.remove(),
    check: () => expect("the rows", stage.childElementCount, count - FRAMES),
  },
  grow: {
    make: (row, frame) => row.style.height = `${100 + frame}px`,
    check: (row) => expect("the height", getComputedStyle(row).height, `${100 + FRAMES}px`),
  },
  hit: {
    make: (row, frame) => document.elementFromPoint(frame, row.offsetTop + 1).title = `Frame ${frame}`,
    check: (row) => expect("the title", row.title, `Frame ${FRAMES}`),
  },
  flex: {
    markup: () => `<div style="display: flex; flex-direction: column">${rows(count)}</div>`,
    make: (row, frame) => row.firstChild.data = `Frame ${frame}`,
    check: (row) => expect("the text", row.innerText, `Frame ${FRAMES}`),
  },
  cell: {
    markup: () => `<table>${repeated(count / 5, (index) => `<tr><td id="row-${index}">A<td>B<td>C<td>D`)}</table>`,
    make: (cell, frame) => cell.firstChild.data = `Frame ${frame}`,
    check: (cell) => expect("the text", cell.innerText, `Frame ${FRAMES}`),
  },
};

// One operation on each element of fresh markup. The time is the script's alone.
const SWEEPS = {
  live: {
    markup: () => rows(count),
    make() {
      const live = document.getElementsByClassName("row");
      for (let index = 0; index < live.length; index++) live[index].style.color = "rgb(0, 0, 255)";
    },
    check: () => expect("the last colour", getComputedStyle(stage.lastChild).color, "rgb(0, 0, 255)"),
  },
  rows: {
    markup: () => `<table>${repeated(count, () => "<tr><td>Empty</td></tr>")}</table>`,
    make() {
      const table = stage.firstChild;
      for (let index = 0; index < table.rows.length; index++) table.rows[index].cells[0].textContent = `Row ${index}`;
    },
    check: () => expect("the last row", stage.querySelector("tr:last-child").textContent, `Row ${count - 1}`),
  },
  id: {
    markup: () => rows(count),
    make() {
      for (let index = 0; index < count; index++) document.querySelector(`#row-${index}`).title = "Found";
    },
    check: () => expect("rows found", stage.querySelectorAll("[title]").length, count),
  },
  has: {
    markup: () => `<style>body:has(dialog[open]) div { color: rgb(0, 128, 0) }</style>${rows(count)}<dialog></dialog>`,
    make() {
      stage.lastChild.setAttribute("open", "");
      stage.getBoundingClientRect();
    },
    check: () => expect("the last colour", getComputedStyle(stage.lastChild.previousSibling).color, "rgb(0, 128, 0)"),
  },
};

async function timeSmallChange({ markup = () => rows(count), make, check }) {
  await timeWithFrame(() => stage.innerHTML = markup());
  const row = document.getElementById("row-3");
  const times = [];
  for (let frame = 1; frame <= FRAMES; frame++) times.push(await timeWithFrame(() => make(row, frame)));
  check(row);
  return median(times);
}

async function timeSweep({ markup, make, check }) {
  const times = [];
  for (let repeat = 0; repeat < SWEEP_REPEATS; repeat++) {
    await timeWithFrame(() => stage.innerHTML = markup());
    const start = performance.now();
    make();
    times.push(performance.now() - start);
    check();
  }
  return median(times);
}

const change = query.get("change");
window.result = change in SWEEPS ? timeSweep(SWEEPS[change]) : timeSmallChange(SMALL_CHANGES[change]);
