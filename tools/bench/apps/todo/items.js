// The list that every version of the app keeps. Each change returns a new list, as most frameworks prefer.
let lastId = 0;

export const withAdded = (items, title) => [...items, { id: ++lastId, title, done: false }];
export const withToggled = (items, id) => items.map((item) => item.id === id ? { ...item, done: !item.done } : item);
export const without = (items, id) => items.filter((item) => item.id !== id);
export const countLeft = (items) => items.filter((item) => !item.done).length;

// Empties the field, and returns what it held.
export function takeTitle(field) {
  const title = field.value.trim();
  field.value = "";
  return title;
}
