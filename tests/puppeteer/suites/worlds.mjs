import assert from "node:assert/strict";

import { withPage } from "../support/fixture.mjs";

// A function like page.evaluate, for a new isolated world.
async function isolatedWorldOf(page) {
  const session = await page.createCDPSession();
  const { frameTree } = await session.send("Page.getFrameTree");
  const world = await session.send("Page.createIsolatedWorld", { frameId: frameTree.frame.id, worldName: "test" });
  return async (steps) => {
    const { result, exceptionDetails } = await session.send("Runtime.evaluate", {
      expression: `(${steps})()`,
      contextId: world.executionContextId,
      returnByValue: true,
      awaitPromise: true,
    });
    assert.equal(exceptionDetails?.exception.description, undefined);
    return result.value;
  };
}

export default function () {
  withPage("a world and its page share the tree, and no variables", "/list.html", async (page) => {
    const isolated = await isolatedWorldOf(page);
    const look = () => [window.owner, document.body.owner, [].owner, document.body.children.owner, document.title];
    await page.evaluate(() => (window.owner = document.body.owner = Array.prototype.owner = document.body.children.owner = "page"));
    assert.deepEqual(await isolated(look), [null, null, null, null, "A list"]);
    await isolated(() => (window.owner = document.body.owner = document.title = "world"));
    assert.deepEqual(await isolated(look), ["world", "world", null, null, "world"]);
    assert.deepEqual(await page.evaluate(look), ["page", "page", "page", "page", "world"]);
  });

  withPage("a page cannot break Puppeteer by replacing what it uses", "/list.html", async (page) => {
    await page.evaluate(() => {
      Document.prototype.querySelector = Document.prototype.querySelectorAll = window.MutationObserver = null;
    });
    await page.waitForSelector("ul");
    assert.equal(await (await isolatedWorldOf(page))(() => [...document.querySelectorAll("li")].findLast(Boolean).textContent), "Three");
    assert.equal((await page.$$("li")).length, 3);
  });

  withPage("each side has its own prototypes, whoever made the object", "/list.html", async (page) => {
    const isolated = await isolatedWorldOf(page);
    await isolated(() => {
      const made = document.body.appendChild(document.createElement("p"));
      made.id = made.dataset.name = "made";
    });
    const check = () => [window.made instanceof HTMLElement, window.made.dataset instanceof DOMStringMap,
      document.body.lastChild === window.made, document.defaultView === globalThis];
    assert.deepEqual(await page.evaluate(check), [true, true, true, true]);
    assert.deepEqual(await isolated(check), [true, true, true, true]);
  });

  withPage("callbacks, promises and exceptions carry the world's own objects", "/list.html", async (page) => {
    const isolated = await isolatedWorldOf(page);
    const results = await isolated(async () => {
      const { body } = document;
      const event = await new Promise((resolve) => {
        body.addEventListener("click", resolve);
        body.click();
      });
      const records = await new Promise((resolve) => {
        new MutationObserver(resolve).observe(body, { attributes: true });
        body.id = "changed";
      });
      const thrown = await Promise.resolve().then(() => body.matches("!")).catch((error) => error);
      const response = await fetch("/echo");
      return [event instanceof MouseEvent, event.target === body, records instanceof Array,
        records[0].target === body, thrown instanceof DOMException, response instanceof Response];
    });
    assert.deepEqual(results, Array(6).fill(true));
  });

  withPage("what a world sets off in the page runs in the page", "/list.html", async (page) => {
    const isolated = await isolatedWorldOf(page);
    await page.evaluate(() => document.body.setAttribute("onclick", "window.clicked = event instanceof MouseEvent"));
    await isolated(() => {
      document.body.click();
      document.body.append(Object.assign(document.createElement("script"), { textContent: "window.ran = true" }));
    });
    const look = () => [window.clicked ?? false, window.ran ?? false];
    assert.deepEqual(await page.evaluate(look), [true, true]);
    assert.deepEqual(await isolated(look), [false, false]);
  });

  withPage("a world's properties last through collections, and reach into frames", "/frames.html", async (page) => {
    const isolated = await isolatedWorldOf(page);
    await page.evaluate(() => (window.frames[0].secret = 1));
    await isolated(() => (document.body.kept = "kept"));
    await page.evaluate(() => {
      for (let i = 0; i < 300; i++) window.garbage = new ArrayBuffer(1 << 20);
    });
    const look = () => [document.body.kept, window.frames[0].secret, window.frames[0].document.title];
    assert.deepEqual(await isolated(look), ["kept", null, "A list"]);
  });
}
