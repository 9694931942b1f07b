/* global afterLoad, embed, ask */
afterLoad(async () => {
  const frame = await embed("stuck.localhost");
  console.log(await ask(frame));
  window.removeFrame = () => frame.remove();
  console.log("Its process fills a core, and is marked hung after --hang-timeout. This page still runs.");
  console.log("Try: ps, eval TAB 6 * 7, then eval TAB removeFrame(), which ends that process.");
});
