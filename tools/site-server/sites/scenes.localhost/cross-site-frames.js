/* global afterLoad, tell, embed, ask */
afterLoad(async () => {
  const widget = await embed("widget.localhost");
  try {
    tell(widget.contentWindow.document.title);
  } catch (error) {
    tell(`Reading the widget's document throws a ${error.name}: it is not even in this process.`);
  }
  tell(`A message goes through the browser, and comes back: ${await ask(widget)}`);
  tell("Try: ps (this one tab is in two processes).");
});
