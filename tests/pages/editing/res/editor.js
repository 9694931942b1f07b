// Runs commands in a fresh editing host. In the markup, "[" and "]" mark the selection and "|" a caret.
function setUp(markup, attributes = "contenteditable") {
  document.body.innerHTML = `<div ${attributes}>${markup}</div>`;
  const host = document.body.firstChild;
  const points = [];
  const texts = [];
  for (const walker = document.createTreeWalker(host, NodeFilter.SHOW_TEXT); walker.nextNode();) texts.push(walker.currentNode);
  for (const text of texts) {
    for (let at; (at = text.data.search(/[[\]|]/)) >= 0;) {
      text.deleteData(at, 1);
      points.push(text.data ? [text, at] : [text.parentNode, [...text.parentNode.childNodes].indexOf(text)]);
    }
    if (!text.data) text.remove();
  }
  host.focus();
  getSelection().setBaseAndExtent(...points[0], ...points.at(-1));
  return host;
}

// Each step is "command" or "command:argument". Typing an X afterwards shows where the caret is.
function edit(markup, ...steps) {
  const host = setUp(markup);
  for (const step of steps) {
    const [, command, argument] = /([^:]*):?(.*)/s.exec(step);
    document.execCommand(command, false, argument);
  }
  console.log(`${JSON.stringify(markup)} ${JSON.stringify(steps.join())} -> ${JSON.stringify(host.innerHTML)}`);
}
const X = "insertText:X";
