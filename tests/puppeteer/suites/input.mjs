import assert from "node:assert/strict";

import { site, textOf, withPage } from "../support/fixture.mjs";

const valueOf = (page, selector) => page.$eval(selector, (field) => field.value);

export default function () {
  withPage("typing and clicking fire trusted events, in order", "/form.html", async (page) => {
    await page.type("#name", "A");
    await page.click("#greet");
    assert.equal(await textOf(page, "#greeting"), "Hello, A");
    assert.deepEqual(await page.evaluate("seen"),
      ["keydown", "keypress", "input", "keyup", "mousedown", "change", "mouseup", "click"]);
  });

  withPage("the keyboard edits, and moves the focus", "/form.html", async (page) => {
    await page.focus("#name");
    await page.keyboard.type("Adx é");
    for (const key of ["ArrowLeft", "ArrowLeft", "Backspace", "a"]) await page.keyboard.press(key);
    assert.equal(await valueOf(page, "#name"), "Ada é");
    await page.keyboard.down("Control");
    await page.keyboard.press("a");
    await page.keyboard.up("Control");
    await page.keyboard.type("B");
    assert.equal(await valueOf(page, "#name"), "B");
    await page.keyboard.press("Tab");
    assert.equal(await page.evaluate(() => document.activeElement.id), "greet");
  });

  withPage("a form is filled in and submitted", "/form.html", async (page) => {
    await page.locator("#name").fill("Ada");
    assert.deepEqual(await page.select("select", "green"), ["green"]);
    await page.click("[type=checkbox]");
    await Promise.all([page.waitForNavigation(), page.click("[type=submit]")]);
    assert.equal(page.url(), site.url("/list.html?name=Ada&colour=green&agrees=on"));
  });

  withPage("hover and a double click reach their element", "/form.html", async (page) => {
    await page.hover("#greet");
    assert.equal(await page.$eval("#greet", (button) => button.matches(":hover")), true);
    await page.click("#greet", { count: 2 });
    assert.equal(await page.evaluate("seen.at(-1)"), "dblclick");
  });

  withPage("a click scrolls to its element, and the wheel scrolls back", "/colours.html", async (page) => {
    const far = await page.$("#far");
    assert.equal(await far.isIntersectingViewport(), false);
    await far.click();
    assert.equal(await page.title(), "clicked");
    await page.mouse.wheel({ deltaY: -5000 });
    await page.waitForFunction(() => window.scrollY === 0);
  });
}
