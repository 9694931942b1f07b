// A module runs from a promise job, so its promise jobs go ahead of its ticks.
import { name } from "./imported.mjs";

process.nextTick(() => console.log("tick"));
Promise.resolve().then(() => console.log("promise"));
await new Promise((resolve) => setImmediate(resolve));
console.log("after top-level await, with " + name);
