import { computed, createApp, ref } from "vue/dist/vue.esm-bundler.js";
import { countLeft, takeTitle, withAdded, without } from "./items.js";

const TodoItem = {
  props: ["item"],
  emits: ["toggle", "remove"],
  template: `
    <li :class="{ completed: item.done }">
      <div class="view">
        <input class="toggle" type="checkbox" :checked="item.done" @change="$emit('toggle', item)">
        <label>{{ item.title }}</label>
        <button class="destroy" @click="$emit('remove', item)"></button>
      </div>
    </li>`,
};

createApp({
  components: { TodoItem },
  setup() {
    const items = ref([]);
    return {
      items,
      left: computed(() => countLeft(items.value)),
      add: ({ target }) => items.value = withAdded(items.value, takeTitle(target)),
      toggle: (item) => item.done = !item.done,
      remove: ({ id }) => items.value = without(items.value, id),
    };
  },
  template: `
    <header><h1>To do</h1><input class="new-todo" placeholder="What next?" @keydown.enter="add"></header>
    <main class="main">
      <ul class="todo-list"><TodoItem v-for="item in items" :key="item.id" :item="item" @toggle="toggle" @remove="remove" /></ul>
    </main>
    <footer class="footer" v-show="items.length > 0">
      <span class="todo-count"><strong>{{ left }}</strong> of {{ items.length }} left</span>
    </footer>`,
}).mount(".todoapp");
