// Ticks, promise jobs, timers and immediates, from the main script and from each other.
const say = (text) => () => console.log(text);
setTimeout(() => {
  console.log("timer 1");
  setTimeout(say("timer of timer 1"), 30);
  setImmediate(say("immediate of timer 1"));
  Promise.resolve().then(say("promise of timer 1"));
  process.nextTick(say("tick of timer 1"));
}, 0);
setTimeout(say("timer 2"), 0);
setImmediate(() => {
  console.log("immediate 1");
  setImmediate(say("immediate of immediate 1"));
  process.nextTick(say("tick of immediate 1"));
});
setImmediate(say("immediate 2"));
Promise.resolve().then(() => {
  process.nextTick(say("tick of a promise"));
  queueMicrotask(say("microtask of a promise"));
});
process.nextTick((word) => {
  process.nextTick(say("tick of a tick"));
  console.log("tick with " + word);
}, "an argument");
// Node's first timers phase would otherwise race these timers.
for (const end = Date.now() + 5; Date.now() < end;);
console.log("script ends");
