// Prints the border box of every element that has an id, once the page has loaded.
addEventListener("load", () => {
  for (const element of document.querySelectorAll("[id]")) {
    const { x, y, width, height } = element.getBoundingClientRect();
    console.log(`${element.id}: ${Math.round(x)},${Math.round(y)} ${Math.round(width)}x${Math.round(height)}`);
  }
  console.log("done");
});
