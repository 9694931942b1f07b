// As most apps of its day did, it writes the whole list again after each change.
import $ from "jquery";
import { countLeft, takeTitle, withAdded, without, withToggled } from "./items.js";

let items = [];

const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const idOf = ({ target }) => $(target).closest("li").data("id");
const row = ({ id, title, done }) => `
  <li class="${done ? "completed" : ""}" data-id="${id}">
    <div class="view">
      <input class="toggle" type="checkbox" ${done ? "checked" : ""}>
      <label>${escaped(title)}</label>
      <button class="destroy"></button>
    </div>
  </li>`;

function show(changed) {
  items = changed;
  $(".todo-list").html(items.map(row).join(""));
  $(".main, .footer").toggle(items.length > 0);
  $(".todo-count").html(`<strong>${countLeft(items)}</strong> of ${items.length} left`);
}

$(".todoapp")
  .html(`
    <header><h1>To do</h1><input class="new-todo" placeholder="What next?"></header>
    <main class="main"><ul class="todo-list"></ul></main>
    <footer class="footer"><span class="todo-count"></span></footer>`)
  .on("keydown", ".new-todo", ({ key, target }) => {
    if (key === "Enter") show(withAdded(items, takeTitle(target)));
  })
  .on("change", ".toggle", (event) => show(withToggled(items, idOf(event))))
  .on("click", ".destroy", (event) => show(without(items, idOf(event))));
show([]);
