/* global afterLoad, tell */
afterLoad(() => {
  setTimeout(() => tell("The timer ran."));
  tell("A timer is due now, but this task enters an endless loop, so the timer will never run.");
  tell("Try: ps (this renderer fills a core), eval in another tab (it answers), then close TAB.");
  for (;;) {
    // The event loop gets its thread back only when a task returns.
  }
});
