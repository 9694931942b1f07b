import assert from "node:assert/strict";

import { next, site, withPage } from "../support/fixture.mjs";

export default function () {
  withPage("console messages come once each, with their arguments", "/list.html", async (page) => {
    const messages = [];
    page.on("console", (message) => messages.push(message));
    await page.evaluate(() => {
      console.log("plain", 1, { deep: [true] });
      console.warn("careful");
      console.error("broken");
    });
    await page.evaluate(() => {});
    assert.deepEqual(messages.map((message) => message.type()), ["log", "warn", "error"]);
    assert.equal(messages[1].text(), "careful");
    assert.deepEqual(await Promise.all(messages[0].args().map((each) => each.jsonValue())), ["plain", 1, { deep: [true] }]);
  });

  withPage("a page's first lines and its errors are reported with their places", null, async (page) => {
    const [message, error, rejection] = await Promise.all([
      next(page, "console"),
      next(page, "pageerror", ({ name }) => name === "TypeError"),
      next(page, "pageerror", ({ name }) => name === "RangeError"),
      page.goto(site.url("/throws.html")),
    ]);
    assert.equal(message.text(), "starting");
    assert.equal(message.location().url, site.url("/throws.html"));
    assert.equal(message.location().lineNumber, 2);
    assert.equal(error.message, "thrown");
    assert.match(error.stack, /at fail \(.*throws\.html:6:/);
    assert.equal(rejection.message, "rejected");
  });

  withPage("dialogs are accepted and dismissed", "/list.html", async (page) => {
    const seen = [];
    page.on("dialog", (dialog) => {
      seen.push([dialog.type(), dialog.message(), dialog.defaultValue()]);
      return dialog.type() === "confirm" ? dialog.dismiss() : dialog.accept("Ada");
    });
    const answers = await page.evaluate(() => [alert("Hello"), confirm("Sure?"), prompt("Name?", "Nobody")]);
    assert.deepEqual(answers, [null, false, "Ada"]);
    assert.deepEqual(seen, [["alert", "Hello", ""], ["confirm", "Sure?", ""], ["prompt", "Name?", "Nobody"]]);
  });

  withPage("a popup is a page, with its opener", "/list.html", async (page) => {
    const [popup] = await Promise.all([next(page, "popup"), page.evaluate(() => void window.open("/form.html"))]);
    assert.equal(popup.url(), site.url("/form.html"));
    await popup.waitForSelector("form");
    assert.equal(await popup.evaluate(() => window.opener.document.title), "A list");
    await Promise.all([next(popup, "close"), popup.evaluate(() => void setTimeout(() => window.close()))]);
  });

  withPage("a blank popup is one too", "/list.html", async (page) => {
    const [popup] = await Promise.all([
      next(page, "popup"),
      page.evaluate(() => (window.open().document.title = "Blank")),
    ]);
    assert.equal(await popup.title(), "Blank");
    await popup.close();
  });

  withPage("closing a page ends its evaluations", "/list.html", async (page) => {
    const endless = assert.rejects(page.evaluate(() => new Promise(() => {})), /closed|destroyed/);
    await page.close();
    await endless;
  });
}
