/* global afterLoad, embed, ask */
afterLoad(async () => {
  const widget = await embed("widget.localhost");
  try {
    console.log(widget.contentWindow.document.title);
  } catch (error) {
    console.log(`Reading the widget's document throws a ${error.name}: it is not even in this process.`);
  }
  console.log(`A message goes through the browser, and comes back: ${await ask(widget)}`);
  console.log("Try: ps (this one tab is in two processes).");
});
