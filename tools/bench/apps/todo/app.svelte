<script>
  import { countLeft, takeTitle, withAdded, without } from "./items.js";

  let items = $state([]);
  const left = $derived(countLeft(items));

  function add({ key, target }) {
    if (key === "Enter") items = withAdded(items, takeTitle(target));
  }
</script>

<header><h1>To do</h1><input class="new-todo" placeholder="What next?" onkeydown={add}></header>
<main class="main">
  <ul class="todo-list">
    {#each items as item (item.id)}
      <li class:completed={item.done} data-id={item.id}>
        <div class="view">
          <input class="toggle" type="checkbox" bind:checked={item.done}>
          <label>{item.title}</label>
          <button class="destroy" onclick={() => items = without(items, item.id)}></button>
        </div>
      </li>
    {/each}
  </ul>
</main>
<footer class="footer" class:hidden={items.length === 0}>
  <span class="todo-count"><strong>{left}</strong> of {items.length} left</span>
</footer>
