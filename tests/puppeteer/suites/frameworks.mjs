// The same to-do list, written with each framework's release from npm.
import assert from "node:assert/strict";

import { site, withPage } from "../support/fixture.mjs";

// Frameworks draw when they choose to.
const waitForSummary = (page, text) =>
  page.waitForFunction((wanted) => document.querySelector("#left").textContent === wanted, {}, text);

const itemsOf = (page) =>
  page.$$eval("li", (items) => items.map((item) => [item.querySelector("span").textContent, item.className]));

export default function () {
  for (const framework of ["React", "Vue", "Preact", "jQuery"]) {
    withPage(`a list in ${framework} is typed into, clicked and checked`, null, async (page) => {
      const errors = [];
      page.on("pageerror", (error) => errors.push(error));
      await page.goto(site.url(`/${framework.toLowerCase()}.html`));
      await page.waitForSelector("#draft");

      await page.type("#draft", "Buy <milk>");
      await page.click("#add");
      await waitForSummary(page, "1 left");
      await page.type("#draft", "Write tests\n");
      await waitForSummary(page, "2 left");
      assert.equal(await page.$eval("#draft", (field) => field.value), "");

      await page.click("li:nth-child(2) input");
      await waitForSummary(page, "1 left");
      assert.deepEqual(await itemsOf(page), [["Buy <milk>", ""], ["Write tests", "done"]]);

      await page.click("li button");
      await waitForSummary(page, "0 left");
      assert.deepEqual(await itemsOf(page), [["Write tests", "done"]]);
      assert.equal(await page.$eval("li input", (box) => box.checked), true);
      assert.deepEqual(errors, []);
    });
  }
}
