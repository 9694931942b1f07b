import assert from "node:assert/strict";

import { site, textOf, withPage } from "../support/fixture.mjs";

export default function () {
  withPage("a new page is blank", null, async (page) => {
    assert.equal(page.url(), "about:blank");
    assert.equal(await page.content(), "<html><head></head><body></body></html>");
  });

  withPage("goto gives the response, and the page has its title and content", null, async (page) => {
    const response = await page.goto(site.url("/list.html"));
    assert.equal(response.status(), 200);
    assert.equal(response.headers()["content-type"], "text/html; charset=utf-8");
    assert.match(await response.text(), /<li>Three/);
    assert.equal(await page.title(), "A list");
    assert.match(await page.content(), /^<!DOCTYPE html><html><head>.*<li>Three<\/li>/s);
  });

  withPage("goto follows redirects to another site", null, async (page) => {
    const end = site.url("/list.html", "b.test");
    const response = await page.goto(site.url(`/echo?status=302&header=Location:${end}`));
    assert.equal(page.url(), end);
    assert.deepEqual(response.request().redirectChain().map((each) => each.response().status()), [302]);
  });

  withPage("goto can name a referrer", null, async (page) => {
    const response = await page.goto(site.url("/echo"), { referer: site.url("/from") });
    assert.equal((await response.json()).headers.referer, site.url("/from"));
  });

  withPage("an error status is a response, and a failure is an error", null, async (page) => {
    assert.equal((await page.goto(site.url("/missing.html"))).status(), 404);
    await assert.rejects(page.goto(site.url("/list.html?status=204")), /net::ERR_ABORTED/);
    await assert.rejects(page.goto("not a URL"), /invalid URL/);
    await assert.rejects(page.goto("http://nowhere.invalid/"), /net::ERR_NAME_NOT_RESOLVED/);
  });

  withPage("domcontentloaded does not wait for what load waits for", null, async (page) => {
    await page.goto(site.url("/slow-to-load.html"), { waitUntil: "domcontentloaded" });
    assert.equal(await page.evaluate(() => document.readyState), "interactive");
    (await site.held("script")).end();
    await page.waitForFunction(() => document.readyState === "complete");
  });

  withPage("networkidle0 waits for a request that load does not", null, async (page) => {
    const arrival = page.goto(site.url("/fetches.html"), { waitUntil: "networkidle0" });
    const response = await site.held("data");
    await page.waitForFunction(() => document.readyState === "complete");
    assert.equal(await Promise.race([arrival, "still waiting"]), "still waiting");
    response.end("the data");
    await arrival;
    assert.equal(await page.title(), "the data");
  });

  withPage("reload, back and forward", "/list.html", async (page) => {
    await page.evaluate(() => (window.mark = 1));
    assert.equal((await page.reload()).status(), 200);
    assert.equal(await page.evaluate(() => window.mark), undefined);
    await page.goto(site.url("/form.html"));
    await page.goBack();
    assert.equal(await page.title(), "A list");
    await page.goForward();
    assert.equal(page.url(), site.url("/form.html"));
  });

  withPage("moves within a document are followed", "/list.html", async (page) => {
    assert.equal(await page.goto(site.url("/list.html#end")), null);
    assert.equal(page.url(), site.url("/list.html#end"));
    await Promise.all([page.waitForNavigation(), page.evaluate(() => history.pushState(null, "", "/pushed"))]);
    assert.equal(page.url(), site.url("/pushed"));
  });

  withPage("a navigation by the page ends the evaluations in it", "/list.html", async (page) => {
    const endless = assert.rejects(page.evaluate(() => new Promise(() => {})), /context was destroyed/);
    const [response] = await Promise.all([
      page.waitForNavigation(),
      page.evaluate((url) => void (location.href = url), site.url("/form.html", "b.test")),
    ]);
    assert.equal(response.url(), site.url("/form.html", "b.test"));
    await endless;
  });

  withPage("setContent replaces the document, and waits for its scripts", "/list.html", async (page) => {
    await page.setContent(`<p>Set</p><script src="/node_modules/jquery/dist/jquery.min.js"></script>`);
    assert.equal(await textOf(page, "p"), "Set");
    assert.equal(await page.evaluate("jQuery('li').length"), 0);
  });
}
