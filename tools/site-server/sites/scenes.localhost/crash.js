/* global afterLoad, tell, embed, ask */
afterLoad(async () => {
  let widget = await embed("widget.localhost");
  window.greet = () => ask(widget);
  window.revive = async () => {
    widget.remove();
    widget = await embed("widget.localhost");
    return window.greet();
  };
  tell(`This page holds a frame of another site. ${await window.greet()}`);
  tell("Try: ps, kill PID (that of widget.localhost), eval TAB greet(), then eval TAB revive().");
});
