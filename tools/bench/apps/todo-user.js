// Loads bundles/APP.js for ?app=APP, and uses it as a person would: adds ?items=N items, ticks each and removes each,
// ?rounds=N times. window.result resolves to the mean milliseconds of each step, and of a round.
/* global expect, query, timeWithFrame */
const titles = Array.from({ length: Number(query.get("items")) }, (_, index) => `Check <valve> ${index} & its seal`);
const all = (selector) => [...document.querySelectorAll(selector)];
const summary = () => document.querySelector(".todo-count")?.textContent;

function add() {
  const field = document.querySelector(".new-todo");
  for (const title of titles) {
    field.value = title;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  }
}

// An app may replace its rows after each click, or leave them all until it next renders, so each is looked up afresh.
function clickEach(control) {
  for (let index = titles.length - 1; index >= 0; index--) {
    document.querySelector(".todo-list").children[index].querySelector(control).click();
  }
}

const STEPS = [
  { name: "adding", act: add, shown: titles, ticked: 0 },
  { name: "ticking", act: () => clickEach(".toggle"), shown: titles, ticked: titles.length },
  { name: "removing", act: () => clickEach(".destroy"), shown: [], ticked: 0 },
];

async function timeStep({ name, act, shown, ticked }) {
  const wantedSummary = `${shown.length - ticked} of ${shown.length} left`;
  const time = await timeWithFrame(act, () => summary() === wantedSummary);
  expect(`the summary after ${name}`, summary(), wantedSummary);
  expect(`the items after ${name}`, all(".todo-list label").map((label) => label.textContent).join(), shown.join());
  expect(`completed rows after ${name}`, all("li.completed").length, ticked);
  expect(`ticked boxes after ${name}`, all(".toggle").filter((box) => box.checked).length, ticked);
  expect(`rows with a box after ${name}`, all(".todo-list li").filter((row) => row.offsetHeight > 0).length, shown.length);
  expect(`the footer shows after ${name}`, document.querySelector(".footer").offsetHeight > 0, shown.length > 0);
  return time;
}

async function startApp() {
  const script = document.body.appendChild(Object.assign(document.createElement("script"), { src: `bundles/${query.get("app")}.js` }));
  await new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = () => reject(new Error(`${script.src} did not load`));
    addEventListener("error", ({ message }) => reject(new Error(message)));
  });
  await timeWithFrame(() => {}, summary);
}

window.result = (async () => {
  await startApp();
  const rounds = Number(query.get("rounds"));
  const means = { adding: 0, ticking: 0, removing: 0 };
  for (let round = 0; round < rounds; round++) {
    for (const step of STEPS) means[step.name] += await timeStep(step) / rounds;
  }
  return { ...means, round: means.adding + means.ticking + means.removing };
})();
