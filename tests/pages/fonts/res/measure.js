// The fonts here draw each character as a filled box, one em tall. In ems, a space is 0.25 wide, A is 1, B and C
// are 0.5, U+E000 is 0.75 and U+0416 is 1.5. "CAB" is a ligature for U+E000, and the feature ss01 turns B into A.
// In variable.ttf, A grows to 2 ems at weight 900.
/* exported span, widthOf, statuses */

function span(text, css) {
  const element = document.body.appendChild(document.createElement("span"));
  element.textContent = text;
  element.style.cssText = `position: absolute; white-space: pre; font-size: 100px; ${css}`;
  return element;
}

async function widthOf(text, css) {
  const element = span(text, css);
  element.getBoundingClientRect();
  await document.fonts.ready;
  return Math.round(element.getBoundingClientRect().width);
}

function statuses() {
  return [...document.fonts].map((face) => face.status).join();
}
