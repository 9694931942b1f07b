// Bulkhead's debugging port, below Puppeteer: who may connect, bad messages, and clients that misbehave.
//
//   BROWSER=build/bulkhead node tests/puppeteer/protocol.test.mjs
import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFile, mkdtemp, readFile, rm, symlink } from "node:fs/promises";
import net from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, before, describe, it } from "node:test";

import { Client, get, listen, start } from "./support/raw_client.mjs";
import { startSite } from "./support/site.mjs";

const valueOf = async (call, expression) =>
  (await call("Runtime.evaluate", { expression, returnByValue: true, awaitPromise: true })).result.result.value;

describe("the debugging port", () => {
  let browser, site, client;
  before(async () => {
    site = await startSite();
    browser = await listen(["serve"]);
    client = await Client.connect(browser.endpoint);
  });
  after(() => {
    browser.child.kill();
    site.stop();
  });

  it("listens on loopback only", async () => {
    const sockets = await readFile(`/proc/${browser.child.pid}/net/tcp`, "utf8");
    const port = browser.port.toString(16).toUpperCase().padStart(4, "0");
    const listening = sockets.split("\n").map((line) => line.trim().split(/ +/)).filter((fields) => fields[3] === "0A");
    assert.deepEqual(listening.map((fields) => fields[1]).filter((local) => local.endsWith(port)), [`0100007F:${port}`]);
  });

  it("names its endpoint, and lists pages that can be connected to directly", async () => {
    assert.equal(JSON.parse((await get(browser.port, "/json/version")).body).webSocketDebuggerUrl, browser.endpoint);
    const { targetId, call } = await client.open();
    await valueOf(call, `document.title = 'a "quoted" <title>'`);
    await valueOf(call, "0");
    const page = JSON.parse((await get(browser.port, "/json/list")).body).find(({ id }) => id === targetId);
    assert.deepEqual([page.type, page.url, page.title], ["page", "about:blank", 'a "quoted" <title>']);

    const direct = await Client.connect(page.webSocketDebuggerUrl);
    assert.equal(await valueOf(direct.call.bind(direct), "document.title"), page.title);
    await Promise.all([once(direct.socket, "close"), client.call("Target.closeTarget", { targetId })]);
  });

  it("refuses a foreign Host or Origin", async () => {
    const own = `127.0.0.1:${browser.port}`;
    const foreign = [{ Host: "evil.test" }, { Host: "localhost.evil.test" }, { Host: `${own}@evil.test` },
      { Origin: "http://evil.test" }, { Origin: "null" }, { Origin: site.url("", "127.0.0.1") }];
    for (const headers of foreign) {
      assert.equal((await get(browser.port, "/json/list", { headers })).status, 403);
      await assert.rejects(Client.connect(browser.endpoint, { headers }), /403/);
    }
    for (const headers of [{ Host: `LOCALHOST:${browser.port}` }, { Origin: `http://${own}` }]) {
      assert.equal((await get(browser.port, "/json/list", { headers })).status, 200);
    }
  });

  it("refuses other paths and methods, and drops what is not HTTP", async () => {
    assert.equal((await get(browser.port, "/json/new")).status, 404);
    assert.equal((await get(browser.port, "/json/list", { method: "DELETE" })).status, 405);
    await assert.rejects(Client.connect(`${browser.endpoint}0`), /404/);
    await assert.rejects(Client.connect(`ws://127.0.0.1:${browser.port}/devtools/page/page-999`), /404/);
    for (const bytes of ["\0\xff nonsense\r\n\r\n", `GET / HTTP/1.1\r\nX: ${"x".repeat(100_000)}`]) {
      const socket = net.connect(browser.port, "127.0.0.1").on("error", () => {}).resume();
      socket.write(bytes);
      await new Promise((resolve) => socket.on("close", resolve));
    }
    assert.equal((await get(browser.port, "/json/version")).status, 200);
  });

  it("answers each malformed message with the protocol's error", async () => {
    const codes = [
      ["", -32700],
      ['{"id":1', -32700],
      ['{"id":1} {}', -32700],
      ["[".repeat(100_000), -32700],
      [new Uint8Array([0xff, 0xfe]), -32700],
      ["[]", -32600],
      ['{"method":"Browser.getVersion"}', -32600],
      ['{"id":1.5,"method":"Browser.getVersion"}', -32600],
      ['{"id":1,"method":7}', -32600],
      ['{"id":1,"method":"Browser.getVersion","params":[]}', -32602],
      ['{"id":1,"method":"Browser.getVersion","sessionId":"gone"}', -32001],
      ['{"id":1,"method":"Page.printToPDF"}', -32601],
    ];
    for (const [message, code] of codes) {
      client.socket.send(message);
      assert.equal((await client.next(({ error }) => error)).error.code, code, String(message).slice(0, 80));
    }
  });

  it("names the parameter that is wrong, or that it cannot honour", async () => {
    const { call } = await client.open();
    const viewport = { width: 800, height: 600, deviceScaleFactor: 1, mobile: false };
    const complaints = [
      ["Runtime.evaluate", {}, /'expression' is missing/],
      ["Runtime.evaluate", { expression: "1", contextId: 999 }, /Cannot find context/],
      ["Runtime.evaluate", { expression: "'x'.repeat(50 << 20)" }, /larger than 48 MiB/],
      ["Runtime.evaluate", { expression: "Array(2 ** 32 - 1).fill('x'.repeat(1 << 20), 0, 60)", returnByValue: true }, /larger than/],
      ["Runtime.getProperties", { objectId: "1.999" }, /Could not find object/],
      ["Runtime.getProperties", { objectId: "nonsense" }, /Invalid remote object id/],
      ["Runtime.callFunctionOn", { executionContextId: 1, functionDeclaration: "5" }, /not evaluate to a function/],
      ["Runtime.callFunctionOn", { executionContextId: 1, functionDeclaration: "x => x", arguments: [{ unserializableValue: "close(), 1n" }] }, /parse/],
      ["DOM.resolveNode", { backendNodeId: -1 }, /Cannot find context/],
      ["Page.navigate", { url: "ftp://a.test/" }, /ftp/],
      ["Page.handleJavaScriptDialog", { accept: true }, /No dialog/],
      ["Page.captureScreenshot", { format: "webp" }, /'format' must be png or jpeg/],
      ["Page.captureScreenshot", { clip: { x: 1e9, y: 0, width: 1, height: 1 }, captureBeyondViewport: true }, /viewport is from 1 to/],
      ["Emulation.setDeviceMetricsOverride", { ...viewport, width: 1e6 }, /viewport is from 1 to/],
      ["Emulation.setDeviceMetricsOverride", { ...viewport, deviceScaleFactor: 2 }, /deviceScaleFactor/],
      ["Input.dispatchMouseEvent", { type: "mouseMoved", x: 1e300, y: 0 }, /'x' must be a number/],
      ["Input.dispatchKeyEvent", { type: "keyDown", modifiers: -1 }, /'modifiers' must be from 0/],
      ["Network.setExtraHTTPHeaders", { headers: { A: "1\r\nB: 2" } }, /header "A" is not valid/],
      ["Network.setCookie", { name: "a", value: "1;\r\nb", domain: "a.test" }, /Invalid cookie/],
      ["Storage.getCookies", { browserContextId: "context-99" }, /Failed to find browser context/],
      ["IO.read", { handle: "trace-1" }, /Invalid stream handle/],
      ["Tracing.end", {}, /not started/],
    ];
    for (const [method, params, complaint] of complaints) {
      assert.match((await call(method, params)).error?.message ?? `${method} succeeded`, complaint);
    }
    assert.equal(await valueOf(call, "innerWidth"), 800);
  });

  it("cuts off a message that is too large, and only its sender", async () => {
    const greedy = await Client.connect(browser.endpoint);
    greedy.socket.on("error", () => {}).send(" ".repeat(49 << 20));
    await new Promise((resolve) => greedy.socket.on("close", resolve));
    assert.match((await client.call("Browser.getVersion")).result.product, /^Bulkhead/);
  });

  it("undoes what a client that vanishes had begun", async () => {
    const vanishing = await Client.connect(browser.endpoint);
    const { browserContextId } = (await vanishing.call("Target.createBrowserContext", { disposeOnDetach: true })).result;
    const doomed = await vanishing.open({ browserContextId });
    const { targetId, call } = await vanishing.open();
    await call("Page.enable");
    await call("Tracing.start");
    await call("Emulation.setDeviceMetricsOverride", { width: 100, height: 100, deviceScaleFactor: 1, mobile: false });
    await call("Network.setUserAgentOverride", { userAgent: "Gone/1" });
    await call("Page.addScriptToEvaluateOnNewDocument", { source: "window.left = true" });
    call("Runtime.evaluate", { expression: "new Promise(() => {})", awaitPromise: true });
    call("Runtime.evaluate", { expression: "window.answer = confirm('Anyone there?')" });
    await vanishing.nextEvent("Page.javascriptDialogOpening");

    await client.call("Target.setDiscoverTargets", { discover: true });
    vanishing.socket.terminate();
    await client.next(({ method, params }) => method === "Target.targetDestroyed" && params.targetId === doomed.targetId);
    const again = await client.attach(targetId);
    assert.deepEqual(await valueOf(again, "[answer, innerWidth]"), [false, 800]);
    await again("Page.enable");
    await Promise.all([client.nextEvent("Page.loadEventFired"), again("Page.navigate", { url: site.url("/echo") })]);
    assert.match(await valueOf(again, "document.body.textContent"), /Bulkhead/);
    assert.equal(await valueOf(again, "window.left"), undefined);
    assert.deepEqual((await again("Tracing.start")).result, {});
    await again("Tracing.end");
  });

  it("loses no event of a page whose client stops reading, and serves the others meanwhile", async () => {
    const slow = await Client.connect(browser.endpoint);
    const { call } = await slow.open();
    await call("Runtime.enable");
    let lines = 0;
    const last = slow.next(({ method }) => method === "Runtime.consoleAPICalled" && ++lines === 300);
    slow.socket.pause();
    const flood = call("Runtime.evaluate", { expression: "for (let i = 0; i < 300; i++) console.log('x'.repeat(1e5))" });
    assert.equal(await valueOf((await client.open()).call, "1 + 1"), 2);
    slow.socket.resume();
    await Promise.all([last, flood]);
    slow.socket.terminate();
  });

  it("fails the calls to a page that spins when it crashes, and can load it again", async () => {
    const { call } = await client.open();
    await call("Runtime.enable");
    const endless = call("Runtime.evaluate", { expression: "console.log('spinning'); for (;;);" });
    await client.nextEvent("Runtime.consoleAPICalled");
    await Promise.all([client.nextEvent("Inspector.targetCrashed"), call("Page.crash")]);
    assert.match((await endless).error.message, /navigated or closed/);
    assert.match((await call("Runtime.evaluate", { expression: "1" })).error.message, /Cannot find default/);
    await call("Page.navigate", { url: site.url("/list.html") });
    assert.equal(await valueOf(call, "location.hostname"), "a.test");
  });

  it("lets a call to a new tab wait for its first page", async () => {
    const { call } = await client.open({ url: site.url("/held/first") });
    const address = valueOf(call, "location.pathname");
    await call("Browser.getVersion");
    (await site.held("first")).writeHead(200, { "Content-Type": "text/html" }).end();
    assert.equal(await address, "/held/first");
  });

  it("passes on nothing that a renderer has forged", async () => {
    // The browser starts whichever renderer is beside it.
    const folder = await mkdtemp(path.join(tmpdir(), "bulkhead-"));
    await copyFile(process.env.BROWSER, `${folder}/bulkhead`);
    await symlink(path.resolve(process.env.BROWSER, "../tests/rule-breaking-renderer"), `${folder}/bulkhead-renderer`);
    const deceived = await listen(["serve"], `${folder}/bulkhead`);
    try {
      const own = await Client.connect(deceived.endpoint);
      const { call } = await own.open();
      const evaluate = (expression) => call("Runtime.evaluate", { expression });
      assert.deepEqual((await evaluate("7")).result, { result: { type: "number", value: 7 } });
      assert.deepEqual((await evaluate('7,"objectId":"2.1"')).result, { result: { type: "number" } });
      assert.match((await evaluate("answer another question")).error.message, /wrong kind of answer/);
      const [crash] = await Promise.all([own.nextEvent("Inspector.targetCrashed"), evaluate("send malformed bytes")]);
      assert.match(crash.params.cause, /was killed/);
    } finally {
      deceived.child.kill();
      await rm(folder, { recursive: true });
    }
  });

  it("says so if the port is taken", async () => {
    const second = start(["serve", `--remote-debugging-port=${browser.port}`]);
    assert.match(await second.firstLine, new RegExp(`cannot listen on 127.0.0.1:${browser.port}: Address already in use`));
    assert.equal(await second.exit, 1);
  });

  it("works beside the shell, and keeps browser contexts in separate processes at any limit", async () => {
    const shell = await listen(["shell", "--headless", "--json", "--process-model=shared"]);
    const replies = createInterface(shell.child.stdout)[Symbol.asyncIterator]();
    async function command(line) {
      shell.child.stdin.write(`${line}\n`);
      for (;;) {
        const reply = JSON.parse((await replies.next()).value);
        if ("ok" in reply) return reply;
      }
    }
    try {
      await command("open about:blank");
      const own = await Client.connect(shell.endpoint);
      await valueOf(await own.attach("page-1"), "window.shared = 'by DevTools'");
      assert.equal((await command("eval 1 shared")).value, "by DevTools");

      await own.open();
      await own.open((await own.call("Target.createBrowserContext")).result);
      const [first, second, apart] = (await command("tabs")).tabs.map(({ pid }) => pid);
      assert.equal(second, first);
      assert.notEqual(apart, first);
      assert.deepEqual((await own.call("Browser.close")).result, {});
      assert.equal(await shell.exit, 0);
    } finally {
      shell.child.kill();
    }
  });
});
