/* global afterLoad */
afterLoad(() => {
  setTimeout(() => console.log("The timer ran."));
  console.log("A timer is due now, but this task enters an endless loop, so the timer will never run.");
  console.log("Try: ps (this renderer fills a core), eval in another tab (it answers), then close TAB.");
  for (;;) {
    // The event loop gets its thread back only when a task returns.
  }
});
