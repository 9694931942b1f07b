import assert from "node:assert/strict";

import { browser, next, site, withPage } from "../support/fixture.mjs";

const echo = (page) => page.evaluate(async () => (await fetch("/echo")).json());

export default function () {
  withPage("a request is reported from its start to its end", "/list.html", async (page) => {
    const isEcho = (each) => each.url() === site.url("/echo?status=201");
    const [request, response, finished] = await Promise.all([
      next(page, "request", isEcho),
      next(page, "response", isEcho),
      next(page, "requestfinished", isEcho),
      page.evaluate(async () => (await fetch("/echo?status=201", { method: "POST", body: "sent", headers: { "X-Mark": "1" } })).text()),
    ]);
    assert.deepEqual([request.method(), request.postData(), request.headers()["x-mark"]], ["POST", "sent", "1"]);
    assert.equal(request.frame(), page.mainFrame());
    assert.equal(finished, request);
    assert.deepEqual([response.status(), response.statusText()], [201, "Created"]);
    assert.equal((await response.json()).body, "sent");
  });

  withPage("requests have their kinds, and failures their causes", null, async (page) => {
    const kinds = {};
    page.on("request", (request) => (kinds[request.url().split("?")[1]] = request.resourceType()));
    await page.goto(site.url("/resources.html?document"));
    await page.evaluate(() => fetch("/echo?fetch"));
    for (const kind of ["document", "script", "stylesheet", "image", "xhr", "fetch"]) assert.equal(kinds[kind], kind);
    const [failed] = await Promise.all([
      next(page, "requestfailed", (request) => request.url() === "http://nowhere.invalid/"),
      page.evaluate(() => fetch("http://nowhere.invalid/").catch(() => {})),
    ]);
    assert.equal(failed.failure().errorText, "net::ERR_NAME_NOT_RESOLVED");
  });

  withPage("extra headers and a user agent go with every request", null, async (page) => {
    await page.setExtraHTTPHeaders({ "X-Extra": "yes" });
    await page.setUserAgent({ userAgent: "Tester/1.0" });
    const ofNavigation = await (await page.goto(site.url("/echo"))).json();
    for (const { headers } of [ofNavigation, await echo(page)]) {
      assert.deepEqual([headers["x-extra"], headers["user-agent"]], ["yes", "Tester/1.0"]);
    }
    assert.equal(await page.evaluate(() => navigator.userAgent), "Tester/1.0");
  });

  withPage("cookies are read, set and deleted", "/list.html?header=Set-Cookie:server=1;HttpOnly", async (page) => {
    const expires = Math.floor(Date.now() / 1000) + 3600;
    await page.setCookie({ name: "page", value: "2" });
    await browser.setCookie({ name: "browser", value: "3", domain: "a.test", expires, sameSite: "Strict" });
    const cookies = (await page.cookies()).sort((left, right) => left.value - right.value);
    assert.deepEqual(cookies.map((each) => [each.name, each.domain, each.path, each.httpOnly, each.expires]), [
      ["server", "a.test", "/", true, -1],
      ["page", "a.test", "/", false, -1],
      ["browser", "a.test", "/", false, expires],
    ]);
    assert.deepEqual(await page.cookies(site.url("/", "b.test")), []);
    await page.deleteCookie({ name: "server" });
    assert.deepEqual((await echo(page)).headers.cookie.split("; ").sort(), ["browser=3", "page=2"]);
    await browser.deleteCookie(...(await browser.cookies()));
    assert.equal((await echo(page)).headers.cookie, undefined);
  });

  withPage("a cookie's partition is read, set and deleted", "/list.html", async () => {
    const cookie = { name: "twin", domain: "b.test", secure: true, sameSite: "None" };
    const partitionKey = { sourceOrigin: "https://a.test", hasCrossSiteAncestor: true };
    await browser.setCookie({ ...cookie, value: "1" }, { ...cookie, value: "2", partitionKey });
    const twins = async () => (await browser.cookies()).filter(({ name }) => name === "twin")
      .sort((left, right) => left.value - right.value);
    const [plain, partitioned] = await twins();
    assert.deepEqual([plain.partitionKey, partitioned.partitionKey], [undefined, partitionKey]);
    await browser.deleteCookie(partitioned);
    assert.deepEqual((await twins()).map(({ value }) => value), ["1"]);
    await browser.deleteCookie(plain);
  });

  withPage("a browser context shares no cookies, storage or broadcasts", "/list.html", async (page) => {
    const context = await browser.createBrowserContext();
    const [writer, reader] = [await context.newPage(), await context.newPage()];
    await Promise.all([writer, reader].map((each) => each.goto(site.url("/list.html"))));
    const listen = () => void (new BroadcastChannel("news").onmessage = ({ data }) => (window.heard = data));
    await Promise.all([page.evaluate(listen), reader.evaluate(listen)]);
    await writer.evaluate(() => {
      document.cookie = "mine=1";
      localStorage.setItem("mine", "2");
      new BroadcastChannel("news").postMessage("3");
    });
    await reader.waitForFunction(() => window.heard && document.cookie && localStorage.getItem("mine"), { polling: 10 });

    const look = () => [document.cookie, localStorage.getItem("mine"), window.heard];
    assert.deepEqual(await reader.evaluate(look), ["mine=1", "2", "3"]);
    assert.deepEqual(await page.evaluate(look), ["", null, null]);
    assert.deepEqual((await context.cookies()).map(({ name }) => name), ["mine"]);
    assert.equal((await context.pages()).length, 2);
    await Promise.all([next(writer, "close"), next(reader, "close"), context.close()]);
    assert.equal(browser.browserContexts().length, 1);
  });
}
