// The template is compiled in the page, before anything is timed.
import "@angular/compiler";
import { Component, computed, signal } from "@angular/core";
import { bootstrapApplication } from "@angular/platform-browser";
import { countLeft, takeTitle, withAdded, without, withToggled } from "./items.js";

class TodoApp {
  items = signal([]);
  left = computed(() => countLeft(this.items()));

  add(field) {
    this.items.set(withAdded(this.items(), takeTitle(field)));
  }

  toggle(id) {
    this.items.set(withToggled(this.items(), id));
  }

  remove(id) {
    this.items.set(without(this.items(), id));
  }
}

bootstrapApplication(Component({
  selector: ".todoapp",
  template: `
    <header><h1>To do</h1><input #field class="new-todo" placeholder="What next?" (keydown.enter)="add(field)"></header>
    <main class="main">
      <ul class="todo-list">
        @for (item of items(); track item.id) {
          <li [class.completed]="item.done">
            <div class="view">
              <input class="toggle" type="checkbox" [checked]="item.done" (change)="toggle(item.id)">
              <label>{{ item.title }}</label>
              <button class="destroy" (click)="remove(item.id)"></button>
            </div>
          </li>
        }
      </ul>
    </main>
    <footer class="footer" [hidden]="items().length === 0">
      <span class="todo-count"><strong>{{ left() }}</strong> of {{ items().length }} left</span>
    </footer>`,
})(TodoApp));
