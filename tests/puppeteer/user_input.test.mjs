// The events that the mouse and the keys cause, compared with transcripts recorded from Chromium:
//
//   BROWSER=build/bulkhead node tests/puppeteer/user_input.test.mjs
//   BROWSER=/usr/bin/chromium RECORD=1 node tests/puppeteer/user_input.test.mjs
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { after, before, describe } from "node:test";

import { start, stop, withPage } from "./support/fixture.mjs";

const BUTTON_EVENTS = "pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu";
const BOUNDARY_EVENTS = "pointerover pointerenter pointerout pointerleave mouseover mouseenter mouseout mouseleave";

// What to say of an event's target. These run in the page.
const FIELD_STATE = "(field) => JSON.stringify([field.value, field.selectionStart, field.selectionEnd])";
const CONTROL_STATE = "(control) => String(/checkbox|radio/.test(control.type) ? control.checked : control.value ?? '')";

function transcribe(name, pageName, steps) {
  withPage(name, `/user-input/${pageName}.html`, async (page) => {
    await steps({
      page,
      mouse: page.mouse,
      keyboard: page.keyboard,
      record: (types, fields = "", more = "undefined") => page.evaluate(`record("${types}", "${fields}", ${more})`),
      note: (expression) => page.evaluate(`transcript.push("- " + [${expression}].map(describe).join(" "))`),
      // "Shift+Tab" holds Shift while it presses Tab.
      async press(chords) {
        for (const keys of chords.split(" ").map((chord) => chord.split("+"))) {
          for (const key of keys) await page.keyboard.down(key);
          for (const key of keys.reverse()) await page.keyboard.up(key);
        }
      },
    });
    const lines = `${await page.evaluate("transcript.join('\\n')")}\n`;
    const file = new URL(`transcripts/${name.replaceAll(/\W+/g, "-")}.out`, import.meta.url);
    if (process.env.RECORD) await writeFile(file, lines);
    assert.equal(lines, await readFile(file, "utf8"));
  });
}

describe("The user's input", () => {
  before(start);
  after(stop);

  transcribe("the pointer crosses elements", "mouse", async ({ mouse, record, note }) => {
    await mouse.move(5, 5);
    await record(`${BOUNDARY_EVENTS} pointermove mousemove`, "relatedTarget bubbles button clientX offsetX");
    await mouse.move(20, 20);
    await note("...document.querySelectorAll(':hover')");
    await mouse.move(160, 20);
  });

  transcribe("buttons click and focus", "mouse", async ({ mouse, keyboard, record, note }) => {
    await record(`${BUTTON_EVENTS} focus blur`, "button buttons which detail shiftKey pointerType");
    await mouse.click(20, 20, { count: 2 });
    await note("document.activeElement, document.querySelector(':focus-visible')");
    await keyboard.down("Shift");
    await mouse.click(160, 20, { button: "middle" });
    await keyboard.up("Shift");
    await mouse.move(20, 20);
    await mouse.down();
    await note("...document.querySelectorAll(':active')");
    await mouse.move(160, 20);
    await mouse.up();
    await mouse.down({ button: "right" });
  });

  transcribe("presses are refused, captured or passed to a frame", "mouse", async ({ mouse, record, note }) => {
    await record(`${BUTTON_EVENTS} gotpointercapture lostpointercapture focus`);
    for (const y of [120, 240, 300, 360]) await mouse.click(30, y);
    await note("document.activeElement");
    for (const y of [180, 360]) {
      await mouse.move(30, y);
      await mouse.down();
      await mouse.move(160, 20);
      await mouse.up();
    }
  });

  transcribe("the wheel turns", "mouse", async ({ page, mouse, record }) => {
    await mouse.move(20, 20);
    await record("wheel", "deltaX deltaY deltaMode clientX");
    await mouse.wheel({ deltaY: 40 });
    await page.waitForFunction("transcript.length > 0");
  });

  transcribe("keys type into a field", "fields", async ({ page, keyboard, record, press }) => {
    await page.focus("#text");
    await record("keydown keypress keyup beforeinput input change", "key code keyCode charCode which inputType data", FIELD_STATE);
    await press("a Shift+KeyB ArrowLeft Backspace Delete Delete");
    await keyboard.sendCharacter("é😀");
    await press("Backspace Tab");
  });

  transcribe("keys move the caret and select", "fields", async ({ page, keyboard, record, press }) => {
    await page.type("#area", "one two\nthree");
    await record("keyup", "key", FIELD_STATE);
    await press("ArrowUp End Control+ArrowLeft Shift+Home ArrowRight ArrowDown Control+Home Control+Shift+ArrowRight");
    await keyboard.type("x");
    await press("Control+End Control+Backspace Control+a Delete");
  });

  transcribe("fields and listeners refuse text", "fields", async ({ page, record, note, press }) => {
    await record("input change", "data", FIELD_STATE);
    await page.type("#short", "abc");
    await page.type("#fixed", "a");
    await page.type("#number", "1x2");
    await press("ArrowUp");
    for (const type of ["keydown", "keypress", "beforeinput"]) {
      await page.evaluate(`text.addEventListener("${type}", (event) => event.preventDefault(), { once: true })`);
      await page.type("#text", "ab");
    }
    await note("short.value, fixed.value, number.value, text.value");
  });

  transcribe("keys edit an editing host", "editor", async ({ page, keyboard, record, note, press }) => {
    await page.click("#editor");
    await record("beforeinput input", "inputType data", "(host) => host.innerHTML");
    await page.evaluate(`editor.onbeforeinput = (event) => transcript.push(event.getTargetRanges().map((range) =>
      "- " + [range.startContainer, range.startOffset, range.endContainer, range.endOffset].map(describe).join(" ")))`);
    await keyboard.type("a b\nc");
    await press("Backspace Backspace Control+Backspace Home Delete Shift+Enter Control+a");
    await keyboard.sendCharacter("é");
    await page.evaluate("editor.onbeforeinput = (event) => event.preventDefault()");
    await press("x Enter");
    await note("editor.innerHTML");
  });

  transcribe("keys select and format in an editing host", "editor", async ({ page, keyboard, note, press }) => {
    await page.type("#editor", "one two three four");
    for (const keys of ["Shift+Home", "ArrowLeft ArrowRight Shift+ArrowUp", "Control+Home Control+Shift+ArrowRight Control+b",
                        "Control+End Shift+ArrowLeft"]) {
      await press(keys);
      await note("getSelection().toString(), editor.innerHTML");
    }
    await page.click("#tool");
    await note("editor.innerHTML");
    await page.focus("#editor");
    await press("Control+z Control+z End");
    await keyboard.type("!");
    await note("editor.innerHTML");
  });

  transcribe("the mouse selects text", "editor", async ({ mouse, keyboard, record, note }) => {
    const noteSelection = () => note("getSelection().type, getSelection().toString(), getSelection().anchorOffset");
    await record("selectstart");
    await mouse.move(25, 135);
    await mouse.down();
    await mouse.move(97, 135);
    await mouse.up();
    await noteSelection();
    await mouse.click(150, 135, { count: 2 });
    await noteSelection();
    await mouse.click(20, 165);
    await noteSelection();
    await mouse.click(13, 135);
    await noteSelection();
    await keyboard.down("Shift");
    await mouse.click(400, 135);
    await noteSelection();
  });

  transcribe("Enter submits a form", "fields", async ({ page, record, press }) => {
    await record("keypress change click submit", "submitter");
    await page.type("#text", "a\n");
    await page.type("#area", "\n");
    await page.type("#only", "\n");
    await page.evaluate("send.disabled = true; text.focus()");
    await press("Enter");
  });

  transcribe("Tab goes through the page and its frames", "controls", async ({ page, record, note, press }) => {
    await record("focus");
    await press("Tab");
    await note("first.selectionStart, first.selectionEnd");
    await press(`${"Tab ".repeat(10)}Shift+Tab Shift+Tab`);
    await note("document.querySelector(':focus-visible')");
    await page.focus("#skipped");
    await press("Tab");
  });

  transcribe("keys and labels work controls", "controls", async ({ page, record, note, press }) => {
    await record("click input change", "", CONTROL_STATE);
    const keysByControl = {
      link: "Enter",
      button: "Enter Space",
      box: "Space Enter",
      medium: "ArrowDown ArrowDown ArrowLeft",
      fruit: "ArrowDown End Home d",
      slider: "ArrowRight End",
      summary: "Enter",
    };
    for (const [id, keys] of Object.entries(keysByControl)) {
      await page.focus(`#${id}`);
      await press(keys);
    }
    await page.click("#label");
    await note("location.hash, details.open, document.activeElement");
    await page.evaluate("dialog.showModal()");
    await press("Escape");
    await note("dialog.open, document.activeElement");
  });

  transcribe("the focus and the pointer enter shadow trees", "components", async ({ page, record, note, press }) => {
    await page.focus("#before");
    for (const key of [...Array(6).fill("Tab"), ...Array(3).fill("Shift+Tab")]) {
      await press(key);
      await note("document.activeElement, document.activeElement.shadowRoot?.activeElement");
    }
    await record("mouseover click focusin", "relatedTarget");
    await page.hover("#early");
    await note("...host.shadowRoot.querySelectorAll(':hover'), host.matches(':hover')");
    await page.click("#host >>> #inner");
    await page.click("#delegating >>> p");
    await note("delegating.shadowRoot.activeElement");
  });

  transcribe("popovers are dismissed", "components", async ({ page, mouse, note, press }) => {
    const open = async () => { await page.click("#opener"); await page.click("#more"); };
    const steps = [open, () => mouse.click(380, 280), () => page.click("#opener"), open, () => press("Escape"),
                   () => mouse.click(600, 500)];
    for (const step of steps) {
      await step();
      await note("...document.querySelectorAll(':popover-open')");
    }
    await page.click("#opener");
    for (const key of ["Tab", "Tab", "Shift+Tab"]) {
      await press(key);
      await note("document.activeElement");
    }
  });
});
