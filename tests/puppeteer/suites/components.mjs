import assert from "node:assert/strict";

import { withPage } from "../support/fixture.mjs";

export default function () {
  withPage("selectors pierce shadow trees only when asked", "/user-input/components.html", async (page) => {
    assert.equal(await page.$("#field"), null);
    assert.equal(await page.$eval("pierce/#inner", (button) => button.getRootNode().host.id), "host");
    await page.type("#delegating >>> #field", "typed");
    assert.equal(await page.$eval("#delegating", (host) => host.shadowRoot.activeElement.value), "typed");
  });

  withPage("random changes to shadow trees leave no stale style or box", "/shadow-changes.html", async (page) => {
    assert.deepEqual(await page.evaluate("({ mismatchedSteps, shown })"), { mismatchedSteps: [], shown: 2758 });
  });
}
