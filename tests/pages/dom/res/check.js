// check(() => expression) prints the expression with its value, or with the name of what it throws.
function describe(value) {
  if (value instanceof Node) return value.id ? `#${value.id}` : value.nodeType === 3 ? JSON.stringify(value.data) : value.nodeName;
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return String(value);
  if (Symbol.iterator in value) return `[${Array.from(value, describe).join(", ")}]`;
  return `{${Object.entries(value).map(([key, item]) => `${key}: ${describe(item)}`).join(", ")}}`;
}

function check(expression) {
  let outcome;
  try {
    outcome = describe(expression());
  } catch (error) {
    outcome = `throws ${error.name}`;
  }
  console.log(`${String(expression).replace(/^\(\) => /, "").replace(/\s+/g, " ")} -> ${outcome}`);
}

function make(markup) {
  const box = document.createElement("div");
  box.innerHTML = markup;
  return box.firstChild;
}

const nextEvent = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
const afterLoad = (steps) => addEventListener("load", () => setTimeout(() => steps().then(() => console.log("done"))));
