/* global afterLoad, tell, startHeartbeat */
window.links = 0;

function setAnother() {
  window.links++;
  setTimeout(setAnother);
}

afterLoad(() => {
  tell("Each timeout sets another, for ever. Each is a task, so other tasks run in between.");
  const stopHeartbeat = startHeartbeat();
  setAnother();
  setTimeout(() => {
    tell(`${window.links} timeouts in a second: a deep chain waits 4 ms a link. ${stopHeartbeat()}`);
    tell("Try: eval TAB links (it answers, and the count grows), then close TAB.");
  }, 1000);
});
