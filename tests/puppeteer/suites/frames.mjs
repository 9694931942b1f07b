import assert from "node:assert/strict";

import { isChromium, next, site, textOf, withPage } from "../support/fixture.mjs";

const crossSiteFrameOf = async (page) => (await page.$("#cross-site")).contentFrame();

export default function () {
  withPage("same-site and cross-site frames are listed and can be evaluated in", "/frames.html", async (page) => {
    const urls = [site.url("/list.html"), site.url("/form.html", "b.test")];
    const frames = await Promise.all(urls.map((url) => page.waitForFrame(url)));
    assert.deepEqual(page.mainFrame().childFrames(), frames);
    assert.deepEqual(await Promise.all(frames.map((frame) => frame.title())), ["A list", "A form"]);
    assert.equal(await crossSiteFrameOf(page), frames[1]);
  });

  withPage("a frame moves between sites, and is removed", "/frames.html", async (page) => {
    const frame = await crossSiteFrameOf(page);
    await frame.goto(site.url("/list.html", "c.test"));
    assert.equal(await frame.evaluate(() => location.hostname), "c.test");
    const [detached] = await Promise.all([next(page, "framedetached"), page.$eval("#cross-site", (each) => each.remove())]);
    assert.equal(detached, frame);
    assert.equal(page.frames().length, 2);
  });

  withPage("a frame without a source is blank", "/list.html", async (page) => {
    await page.evaluate(() => document.body.append(document.createElement("iframe")));
    const frame = await page.waitForFrame("about:blank");
    assert.equal(await frame.evaluate(() => window.parent.document.title), "A list");
  });

  withPage("a cross-site frame below the fold is scrolled to and clicked", "/frames.html", async (page) => {
    await page.$eval("#cross-site", (frame) => (frame.style.cssText += "; display: block; margin-top: 3000px"));
    const frame = await crossSiteFrameOf(page);
    await frame.$eval("#name", (field) => (field.value = "Ada"));
    // Chromium routes the mouse by its last frame, which may be from before the scroll.
    while (isChromium && !(await frame.$("#greet:hover"))) await frame.hover("#greet");
    await frame.click("#greet");
    assert.equal(await textOf(frame, "#greeting"), "Hello, Ada");
  });

  withPage("a cross-site frame is typed into and clicked", "/frames.html", async (page) => {
    const frame = await crossSiteFrameOf(page);
    await frame.click("#name");
    await page.keyboard.type("Grace");
    await frame.click("#greet");
    assert.equal(await textOf(frame, "#greeting"), "Hello, Grace");
  });
}
