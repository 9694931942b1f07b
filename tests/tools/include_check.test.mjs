// Runs the include check of tools/lint on small made-up projects.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";

const script = fileURLToPath(new URL("../../tools/linting/includes.mjs", import.meta.url));

// `project` maps each file to the headers that it includes. All are under src/, which is one target.
function check(project) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "bulkhead-includes-"));
  try {
    fs.writeFileSync(path.join(root, "folder-rules.txt"), "src\n");
    for (const [file, headers] of Object.entries(project)) {
      const target = path.join(root, "src", file);
      fs.mkdirSync(path.dirname(target), { recursive: true });
      fs.writeFileSync(target, headers.map((header) => `#include "src/${header}"\n`).join(""));
    }
    const files = Object.keys(project).map((file) => `src/${file}`);
    const { status, stdout } = spawnSync(process.execPath, [script, root, ...files], { cwd: root, encoding: "utf8" });
    return { status, lines: stdout.split("\n").filter(Boolean) };
  } finally {
    fs.rmSync(root, { recursive: true });
  }
}

test("layered folders pass, even if files in one folder include each other", () => {
  const layered = { "a/1.h": ["a/2.h", "b/1.h"], "a/2.h": ["a/1.h"], "b/1.h": ["b/c/1.h"], "b/c/1.h": [] };
  assert.deepEqual(check(layered), { status: 0, lines: [] });
});

test("a circle is named, with the includes that form it", () => {
  const circle = { "a/1.h": ["b/1.h"], "b/1.h": ["c/1.h"], "c/1.h": ["a/2.h"], "a/2.h": [] };
  assert.deepEqual(check(circle), {
    status: 1,
    lines: [
      "folders include each other: src/a -> src/b -> src/c -> src/a",
      "  src/a/1.h:1: src/b/1.h",
      "  src/b/1.h:1: src/c/1.h",
      "  src/c/1.h:1: src/a/2.h",
    ],
  });
});

test("a folder and its parent can form a circle", () => {
  const { status, lines } = check({ "a/1.h": ["a/b/c/1.h"], "a/b/c/1.h": ["a/2.h"], "a/2.h": [] });
  assert.equal(status, 1);
  assert.equal(lines[0], "folders include each other: src/a -> src/a/b -> src/a");
});

test("two folders can form a circle through their subfolders", () => {
  const { status, lines } = check({ "a/x/1.h": ["b/x/1.h"], "b/x/1.h": [], "b/y/1.h": ["a/y/1.h"], "a/y/1.h": [] });
  assert.equal(status, 1);
  assert.equal(lines[0], "folders include each other: src/a -> src/b -> src/a");
});
