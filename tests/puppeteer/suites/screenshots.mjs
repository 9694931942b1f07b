import assert from "node:assert/strict";

import { browser, site, withPage } from "../support/fixture.mjs";
import { decodePng } from "../support/png.mjs";

const RED = [255, 0, 0];
const GREEN = [0, 128, 0];
const BLUE = [0, 0, 255];
const WHITE = [255, 255, 255];

const shoot = async (subject, options) => decodePng(await subject.screenshot(options));

export default function () {
  withPage("a screenshot shows the viewport as it is now", "/colours.html", async (page) => {
    await page.setViewport({ width: 320, height: 240 });
    assert.deepEqual(await page.evaluate(() => [innerWidth, innerHeight]), [320, 240]);
    const before = await shoot(page);
    assert.deepEqual([before.width, before.height], [320, 240]);
    assert.deepEqual([before.pixel(50, 40), before.pixel(5, 5), before.pixel(300, 200)], [RED, WHITE, WHITE]);
    await page.$eval("#near", (box) => (box.style.background = "green"));
    assert.deepEqual((await shoot(page)).pixel(50, 40), GREEN);
  });

  withPage("a screenshot can be of a clip, an element or the full page", "/colours.html", async (page) => {
    const clip = await shoot(page, { clip: { x: 10, y: 10, width: 20, height: 30 } });
    assert.deepEqual([clip.width, clip.height, clip.pixel(9, 9), clip.pixel(10, 10)], [20, 30, WHITE, RED]);
    const far = await shoot(await page.$("#far"));
    assert.deepEqual([far.width, far.height, far.pixel(0, 0), far.pixel(99, 49)], [100, 50, BLUE, BLUE]);
    const scrolled = await page.evaluate(() => window.scrollY);
    const full = await shoot(page, { fullPage: true });
    assert.deepEqual([full.width, full.height, full.pixel(50, 40), full.pixel(50, 1520)], [800, 1550, RED, BLUE]);
    assert.deepEqual(await page.evaluate(() => [innerHeight, window.scrollY]), [600, scrolled]);
  });

  withPage("a JPEG screenshot can be shown again", "/colours.html", async (page) => {
    const jpeg = await page.screenshot({ type: "jpeg", quality: 90, encoding: "base64" });
    assert.match(jpeg, /^\/9j\//);
    await page.setContent(`<body style="margin: 0"><img src="data:image/jpeg;base64,${jpeg}">`);
    const [red, green, blue] = (await shoot(page)).pixel(50, 40);
    assert.ok(red > 240 && green < 15 && blue < 15);
  });

  withPage("it includes cross-site frames, and each page has its own viewport", "/frames.html", async (page) => {
    const other = await browser.newPage();
    await other.setViewport({ width: 200, height: 100 });
    await other.close();
    const frame = await page.waitForFrame(site.url("/form.html", "b.test"));
    await frame.evaluate(() => (document.documentElement.style.background = "blue"));
    const { x, y, width, height } = await (await page.$("#cross-site")).boundingBox();
    await frame.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    const shot = await shoot(page);
    assert.deepEqual([shot.width, shot.pixel(Math.round(x + width) - 10, Math.round(y + height) - 10)], [800, BLUE]);
  });
}
