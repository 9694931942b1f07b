/* global afterLoad */
function queueAnother() {
  queueMicrotask(queueAnother);
}

afterLoad(() => {
  setTimeout(() => console.log("The timer ran."));
  console.log("Each microtask returns at once, but first queues another.");
  console.log("No task starts until the microtask queue is empty, so a timer that is due now will never run.");
  console.log("Try: ps, then close TAB, and compare with: demo endless-timeouts");
  queueAnother();
});
