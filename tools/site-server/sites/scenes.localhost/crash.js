/* global afterLoad, embed, ask */
afterLoad(async () => {
  let widget = await embed("widget.localhost");
  window.greet = () => ask(widget);
  window.revive = async () => {
    widget.remove();
    widget = await embed("widget.localhost");
    return window.greet();
  };
  console.log(`This page holds a frame of another site. ${await window.greet()}`);
  console.log("Try: ps, kill PID (that of widget.localhost), eval TAB greet(), then eval TAB revive().");
});
