// Runs clang-tidy on each folder as one translation unit, since nearly all of its time goes on the
// libraries' headers. A unit that has passed is skipped until something that went into it changes.
import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { buildDir, files, projectIncludes } from "./sources.mjs";

/** @typedef {{ folder: string, flags: string, sources: string[] }} Unit */

const TIDY = "clang-tidy-19";
const CONFIG = ".clang-tidy";
const PLUGIN = path.join(buildDir, "tools/libtidy-scope.so");
const PLUGIN_SOURCE = "tools/linting/tidy-scope/plugin.cpp";
const JOBS = os.availableParallelism();
const PASSED_DIR = path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), ".cache"), "bulkhead/tidy");

// The flags that say what the code means, leaving out GCC's warnings, precompiled header and output.
const SHELL_WORD = /(?:"(?:\\.|[^"\\])*"|\\.|\S)+/g;
const MEANINGFUL_FLAG = /^"?-(D|U|I|isystem|std=|pthread|fno-rtti|fno-exceptions)/;

/** @param {string} command */
function meaningfulFlags(command) {
  const words = command.match(SHELL_WORD) ?? [];
  return words.filter((word, at) => MEANINGFUL_FLAG.test(word) || words[at - 1] === "-isystem").join(" ");
}

// By the source's full path. Most are compiled in batches, through a generated file that includes them.
function compileCommands() {
  /** @type {{ file: string, command: string }[]} */
  const entries = JSON.parse(fs.readFileSync(path.join(buildDir, "compile_commands.json"), "utf8"));
  /** @param {string} file */
  const sourcesIn = (file) => file.includes("/Unity/")
    ? [...fs.readFileSync(file, "utf8").matchAll(/#include "(.+)"/g)].map((match) => match[1])
    : [file];
  return new Map(entries.flatMap(({ file, command }) => sourcesIn(file).map((source) => [source, command])));
}

// A unit is the sources of one folder that one target compiles alike.
function findUnits() {
  const commands = compileCommands();
  /** @type {Map<string, Unit>} */
  const units = new Map();
  for (const source of files.filter((file) => file.endsWith(".cpp"))) {
    const command = commands.get(path.resolve(source));
    if (!command) {
      console.log(`${source}: no target builds it`);
      process.exitCode = 1;
      continue;
    }
    const [folder, flags] = [path.dirname(source), meaningfulFlags(command)];
    const key = [folder, flags, /CMakeFiles\/([^/]+)\.dir\//.exec(command)?.[1]].join();
    units.set(key, { folder, flags, sources: [...units.get(key)?.sources ?? [], source] });
  }
  return [...units.values()];
}

const tidyVersion = /version \S+/.exec(execFileSync(TIDY, ["--version"], { encoding: "utf8" }))?.[0];

/**
 * It leaves out where the project is, so that every clone shares the record of what has passed.
 * @param {Unit} unit
 */
function fingerprint(unit) {
  const inputs = new Set(unit.sources);
  for (const file of inputs) {
    projectIncludes(file).forEach(({ header }) => inputs.add(header));
  }
  const contents = [CONFIG, PLUGIN_SOURCE, fileURLToPath(import.meta.url), ...inputs]
    .map((file) => fs.readFileSync(file, "utf8"));
  const flags = unit.flags.replaceAll(buildDir, "BUILD").replaceAll(process.cwd(), "SOURCE");
  return createHash("sha256").update(JSON.stringify([tidyVersion, flags, [...inputs], contents])).digest("hex");
}

/** @param {Unit} unit */
async function passes(unit) {
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), "bulkhead-tidy-"));
  const file = path.join(directory, "unit.cpp");
  fs.writeFileSync(file, unit.sources.map((source) => `#include "${source}"\n`).join(""));
  const command = `c++ ${unit.flags} -w -c unit.cpp`;
  fs.writeFileSync(path.join(directory, "compile_commands.json"), JSON.stringify([{ directory, file, command }]));
  try {
    await promisify(execFile)(TIDY, ["--quiet", `--load=${PLUGIN}`, `--config-file=${CONFIG}`, "-p", directory, file],
      { maxBuffer: Infinity });
    return true;
  } catch (error) {
    const { stdout, message } = /** @type {Error & { stdout?: string }} */ (error);
    console.log(stdout || message);
    return false;
  } finally {
    fs.rmSync(directory, { recursive: true });
  }
}

/** @param {Unit} unit */
async function check(unit) {
  const record = path.join(PASSED_DIR, fingerprint(unit));
  if (fs.existsSync(record)) return;
  console.error(`  ${unit.folder}`);
  if (await passes(unit)) {
    fs.writeFileSync(record, "");
  } else {
    process.exitCode = 1;
  }
}

fs.mkdirSync(PASSED_DIR, { recursive: true });
const waiting = findUnits().values(); // One iterator, which the jobs share.
await Promise.all(Array.from({ length: JOBS }, async () => {
  for (const unit of waiting) await check(unit);
}));
