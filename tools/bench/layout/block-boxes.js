// Evaluated in a page, where its value is the page's height and the place of each block box. An element is known
// by its path, so that two browsers' lists can be joined even if their scripts made different elements.
(() => {
  const pathOf = (element) => element.parentElement === null ? element.localName
    : `${pathOf(element.parentElement)}>${element.localName}:${[...element.parentElement.children].indexOf(element)}`;
  const boxes = {};
  for (const element of document.querySelectorAll("body, body *")) {
    const isBlock = !/^(inline|contents|none)/.test(getComputedStyle(element).display);
    if (!isBlock || element.closest("svg") !== null || element.getClientRects().length === 0) continue;
    const { x, y, width, height } = element.getBoundingClientRect();
    boxes[pathOf(element)] = { x, y, width, height };
  }
  return { height: document.documentElement.scrollHeight, boxes };
})();
