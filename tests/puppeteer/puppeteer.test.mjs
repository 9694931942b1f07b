// What Puppeteer can do with a browser. It passes unchanged on Bulkhead and on Chromium:
//
//   BROWSER=build/bulkhead node tests/puppeteer/puppeteer.test.mjs
import { after, before, describe } from "node:test";

import { start, stop } from "./support/fixture.mjs";
import browser from "./suites/browser.mjs";
import components from "./suites/components.mjs";
import evaluation from "./suites/evaluation.mjs";
import events from "./suites/events.mjs";
import frames from "./suites/frames.mjs";
import frameworks from "./suites/frameworks.mjs";
import input from "./suites/input.mjs";
import navigation from "./suites/navigation.mjs";
import network from "./suites/network.mjs";
import screenshots from "./suites/screenshots.mjs";
import worlds from "./suites/worlds.mjs";

const suites = { navigation, evaluation, worlds, events, frames, network, input, screenshots, frameworks, components, browser };

describe("Puppeteer", () => {
  before(start);
  after(stop);
  for (const [name, suite] of Object.entries(suites)) describe(name, suite);
});
