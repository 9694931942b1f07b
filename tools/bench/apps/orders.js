// Shows ?orders=N orders, as a table and as cards in turn, ?rebuilds=N times. Each order is some 20 elements, with
// listeners. window.result resolves to the mean milliseconds of a rebuild.
/* global expect, query, timeWithFrame */
const STATES = [["Paid", "success"], ["Packed", "primary"], ["Late", "danger"], ["Held", "warning"], ["Sent", "info"]];
const GOODS = ["Anchor chain", "Bilge pump", "Deck hatch", "Mooring line", "Port light", "Rudder pin", "Watertight door"];
const main = document.querySelector("main");

function makeOrders(batch) {
  return Array.from({ length: Number(query.get("orders")) }, (_, index) => ({
    id: `${batch}-${index}`,
    customer: `Customer ${(index * 37 + batch) % 1000}`,
    goods: GOODS[(index + batch) % GOODS.length],
    state: STATES[(index * 3 + batch) % STATES.length],
    percent: (index * 13 + batch) % 101,
  }));
}

const cells = ({ id, customer, goods, state: [state, colour], percent }) => [
  `<div class="field"><div class="control"><label class="checkbox"><input type="checkbox">${id}</label></div></div>`,
  `<a class="has-text-weight-semibold" href="#${id}">${customer}</a> <p class="help has-text-grey">${goods}</p>`,
  `<div class="tags has-addons"><span class="tag is-${colour}">${state}</span><span class="tag">${percent}%</span></div>`,
  `<div class="buttons has-addons are-small"><button class="button">Edit</button><button class="button">Copy</button>
     <button class="button is-danger is-outlined cancel">Cancel</button></div>`,
];

const row = (order) => `<tr class="order">${cells(order).map((cell) => `<td>${cell}</td>`).join("")}</tr>`;
const card = (order) => `<div class="order column is-one-third"><div class="card"><div class="card-content">
  ${cells(order).map((cell) => `<div class="block">${cell}</div>`).join("")}</div></div></div>`;
const VIEWS = [
  (orders) => `<table class="table is-striped is-hoverable is-fullwidth"><tbody>${orders.map(row).join("")}</tbody></table>`,
  (orders) => `<div class="columns is-multiline is-mobile">${orders.map(card).join("")}</div>`,
];

function rebuild(batch) {
  main.innerHTML = VIEWS[batch % VIEWS.length](makeOrders(batch));
  for (const order of main.querySelectorAll(".order")) {
    order.querySelector(".cancel").addEventListener("click", () => order.remove());
  }
}

function check(batch) {
  const count = Number(query.get("orders"));
  const shown = main.querySelectorAll(".order");
  expect("orders", shown.length, count);
  expect("the last order", shown[count - 1].querySelector("label").textContent, `${batch}-${count - 1}`);
  expect("the last order has a box", shown[count - 1].offsetHeight > 0, true);
  expect("Bulma's display of a group of tags", getComputedStyle(main.querySelector(".tags")).display, "flex");
}

// Like most apps it has a timer, so the browser never finds it idle.
setInterval(() => document.querySelector("time").textContent = new Date().toTimeString().slice(0, 8), 500);

window.result = (async () => {
  const rebuilds = Number(query.get("rebuilds"));
  let total = 0;
  for (let batch = 0; batch < rebuilds; batch++) {
    total += await timeWithFrame(() => rebuild(batch));
    check(batch);
  }
  return total / rebuilds;
})();
