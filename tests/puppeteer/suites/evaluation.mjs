import assert from "node:assert/strict";

import { site, withPage } from "../support/fixture.mjs";

export default function () {
  withPage("values go there and back unchanged", null, async (page) => {
    const values = [undefined, null, true, "é\n😀", 0.1 + 0.2, Math.PI * 1e-300, -0, NaN, -Infinity,
      2n ** 70n, [1, [2, { three: "3" }]], "x".repeat(3_000_000)];
    for (const value of values) assert.deepEqual(await page.evaluate((given) => given, value), value);
    assert.equal(await page.evaluate((half) => half.length, "\ud800"), 1);
    assert.equal(await page.evaluate("6 * 7 // The answer."), 42);
  });

  withPage("what JSON cannot hold is left out", null, async (page) => {
    const copy = await page.evaluate(() => ({ gone: undefined, date: new Date(), list: [undefined, NaN], f() {} }));
    assert.deepEqual(copy, { date: {}, list: [null, null], f: {} });
    assert.equal(await page.evaluate(() => window), undefined);
  });

  withPage("promises are awaited, and exceptions come back", null, async (page) => {
    assert.equal(await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 1, "late"))), "late");
    await assert.rejects(page.evaluate(() => { throw new RangeError("too far"); }), { name: "RangeError", message: "too far" });
    await assert.rejects(page.evaluate(async () => { throw new TypeError("later"); }), { name: "TypeError", message: "later" });
    await assert.rejects(page.evaluate(() => Promise.reject(7)), (reason) => reason === 7);
    await assert.rejects(page.evaluate("1 +* 2"), { name: "SyntaxError" });
  });

  withPage("handles refer to objects", null, async (page) => {
    const handle = await page.evaluateHandle(() => ({ count: 1, list: [1, 2] }));
    await page.evaluate((object) => object.count++, handle);
    assert.deepEqual(await handle.jsonValue(), { count: 2, list: [1, 2] });
    const properties = await handle.getProperties();
    assert.deepEqual([...properties.keys()], ["count", "list"]);
    assert.equal(properties.get("list").toString(), "JSHandle@array");
    await handle.dispose();
    await assert.rejects(handle.jsonValue(), /disposed/);
  });

  withPage("$, $$, $eval and $$eval find elements", "/list.html", async (page) => {
    assert.deepEqual(await page.$$eval("li", (items) => items.map((item) => item.textContent)), ["One", "Two", "Three"]);
    assert.equal(await page.$("table"), null);
    const list = await page.$("ul");
    assert.equal((await list.$$("li")).length, 3);
    assert.equal(await list.$eval("li + li", (item) => item.textContent), "Two");
    assert.equal(await page.$eval("::-p-text(Three)", (item) => item.localName), "li");
    await assert.rejects(page.$eval("table", () => {}), /failed to find/);
  });

  withPage("waitForSelector sees elements come, show and go", "/list.html", async (page) => {
    const shown = page.waitForSelector("#late", { visible: true });
    const added = page.waitForSelector("#late");
    await page.evaluate(() => document.body.insertAdjacentHTML("beforeend", "<p id=late hidden>Late</p>"));
    const element = await added;
    assert.equal(await element.isVisible(), false);
    await element.evaluate((late) => (late.hidden = false));
    await shown;
    await Promise.all([page.waitForSelector("#late", { hidden: true }), element.evaluate((late) => late.remove())]);
  });

  withPage("waits outlast a navigation", "/list.html", async (page) => {
    const waits = [page.waitForSelector("form"), page.waitForFunction(() => document.title === "A form" && 5)];
    await page.goto(site.url("/form.html", "b.test"));
    const [form, five] = await Promise.all(waits);
    assert.equal(await form.evaluate((element) => element.localName), "form");
    assert.equal(await five.jsonValue(), 5);
  });

  withPage("an exposed function answers, in this document and the next", "/list.html", async (page) => {
    await page.exposeFunction("add", (left, right) => left + right);
    assert.equal(await page.evaluate(() => window.add(2, 3)), 5);
    await page.goto(site.url("/list.html", "b.test"));
    assert.equal(await page.evaluate(() => window.add("a", "b")), "ab");
  });

  withPage("evaluateOnNewDocument runs before the page's scripts, until it is removed", null, async (page) => {
    const { identifier } = await page.evaluateOnNewDocument((value) => (window.early = value), "first");
    await page.goto(site.url("/list.html"));
    assert.equal(await page.evaluate("seenAtStart"), "first");
    await page.removeScriptToEvaluateOnNewDocument(identifier);
    await page.reload();
    assert.equal(await page.evaluate("seenAtStart"), undefined);
  });
}
