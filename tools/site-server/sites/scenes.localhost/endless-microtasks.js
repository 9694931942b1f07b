/* global afterLoad, tell */
function queueAnother() {
  queueMicrotask(queueAnother);
}

afterLoad(() => {
  setTimeout(() => tell("The timer ran."));
  tell("Each microtask returns at once, but first queues another.");
  tell("No task starts until the microtask queue is empty, so a timer that is due now will never run.");
  tell("Try: ps, then close TAB, and compare with: demo endless-timeouts");
  queueAnother();
});
