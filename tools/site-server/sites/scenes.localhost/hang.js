/* global afterLoad, tell, embed, ask */
afterLoad(async () => {
  const frame = await embed("stuck.localhost");
  tell(await ask(frame));
  window.removeFrame = () => frame.remove();
  tell("Its process fills a core, and is marked hung after --hang-timeout. This page still runs.");
  tell("Try: ps, eval TAB 6 * 7, then eval TAB removeFrame(), which ends that process.");
});
