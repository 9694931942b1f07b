// The browser and the site that the suites share.
import { it } from "node:test";
import puppeteer from "puppeteer-core";

import { startSite } from "./site.mjs";

export let browser;
export let site;
export const isChromium = !process.env.BROWSER?.endsWith("bulkhead");

export function launch() {
  if (!process.env.BROWSER) throw new Error("set BROWSER to the path of bulkhead or chromium");
  return puppeteer.launch({
    executablePath: process.env.BROWSER,
    args: [
      "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND",
      "--site-per-process",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-gpu",
      ...(isChromium && process.getuid() === 0 ? ["--no-sandbox"] : []),
    ],
  });
}

export async function start() {
  site = await startSite();
  browser = await launch();
}

export async function stop() {
  site.stop();
  await browser?.close();
}

// A test with a page of its own, which starts at `target` if that is given.
export function withPage(name, target, steps) {
  it(name, { timeout: 90_000 }, async () => {
    const page = await browser.newPage();
    try {
      if (target) await page.goto(site.url(target));
      await steps(page);
    } finally {
      if (!page.isClosed()) await page.close();
    }
  });
}

// The first such event that `isWanted` accepts.
export function next(emitter, event, isWanted = () => true) {
  return new Promise((resolve) => {
    emitter.on(event, (value) => isWanted(value) && resolve(value));
  });
}

export const textOf = (frame, selector) => frame.$eval(selector, (element) => element.textContent);
