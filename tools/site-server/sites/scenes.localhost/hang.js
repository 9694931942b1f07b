/* global afterLoad, embed, ask */
afterLoad(async () => {
  const widget = await embed("widget.localhost");
  console.log(await ask(widget, "spin"));
  window.removeFrame = () => widget.remove();
  console.log("Its process fills a core, and is marked hung after --hang-timeout. This page still runs.");
  console.log("Try: ps, eval TAB 6 * 7, then eval TAB removeFrame(), which ends that process.");
});
