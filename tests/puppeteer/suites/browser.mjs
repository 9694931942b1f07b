import assert from "node:assert/strict";
import { it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";

import { browser, launch, next, site, withPage } from "../support/fixture.mjs";

async function processesOf(browser) {
  const session = await browser.target().createCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  return processInfo;
}

export default function () {
  it("it starts with one blank page, and names itself", async () => {
    assert.deepEqual((await browser.pages()).map((page) => page.url()), ["about:blank"]);
    assert.match(await browser.version(), /^\w+\/\d/);
    assert.match(await browser.userAgent(), /^Mozilla/);
  });

  it("several pages work at once, in processes that are listed", async () => {
    const hosts = ["a.test", "b.test", "c.test"];
    const pages = await Promise.all(hosts.map(() => browser.newPage()));
    await Promise.all(pages.map((page, index) => page.goto(site.url("/list.html", hosts[index]))));
    assert.deepEqual(await Promise.all(pages.map((page) => page.evaluate(() => location.hostname))), hosts);

    const processes = await processesOf(browser);
    const [own] = processes.filter(({ type }) => type === "browser");
    assert.equal(own.id, browser.process().pid);
    assert.ok(own.cpuTime > 0);
    assert.ok(processes.filter(({ type }) => type === "renderer").length >= hosts.length);
    await Promise.all(pages.map((page) => page.close()));
  });

  withPage("a second client connects, finds a page and leaves it working", "/frames.html", async (page) => {
    const second = await puppeteer.connect({ browserURL: `http://${new URL(browser.wsEndpoint()).host}` });
    const found = (await second.pages()).find((each) => each.url() === page.url());
    await found.waitForFrame(site.url("/form.html", "b.test"));
    await found.evaluate(() => (document.title = "Shared"));
    await second.disconnect();
    assert.equal(await page.title(), "Shared");
  });

  withPage("a trace holds the work of the browser and of the page", null, async (page) => {
    for (const round of ["first", "second"]) {
      await page.tracing.start();
      await page.goto(site.url(`/list.html?${round}`));
      const { traceEvents } = JSON.parse(new TextDecoder().decode(await page.tracing.stop()));
      const busy = new Set(traceEvents.filter(({ ph }) => ph !== "M").map(({ pid }) => pid));
      assert.ok(busy.has(browser.process().pid) && busy.size >= 2);
      assert.ok(traceEvents.some(({ name }) => name === "thread_name"));
    }
  });

  withPage("a method that does not exist is an error", null, async (page) => {
    const session = await page.createCDPSession();
    await assert.rejects(session.send("Page.fly"), /'Page.fly' wasn't found/);
    await assert.rejects(session.send("Runtime.evaluate", { expression: 5 }), /Invalid parameters/);
  });

  it("a renderer's death is an error event, and the browser goes on until it is closed", async () => {
    const own = await launch();
    try {
      const [page] = await own.pages();
      await page.goto(site.url("/list.html"));
      const crash = next(page, "error");
      const renderers = async () => (await processesOf(own)).filter(({ type }) => type === "renderer").map(({ id }) => id);
      const killed = await renderers();
      killed.forEach((id) => process.kill(id, "SIGKILL"));
      assert.equal((await crash).message, "Page crashed!");
      // Chromium would give the next page to a spare whose death it has not noticed yet.
      while ((await renderers()).some((id) => killed.includes(id))) await sleep(10);
      const fresh = await own.newPage();
      await fresh.goto(site.url("/list.html"));
      assert.equal(await fresh.title(), "A list");
    } finally {
      await own.close();
    }
    assert.equal(own.process().exitCode, 0);
  });
}
