// What every benchmark shares: its options, its statistics and its table.
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const PROGRAMS = {
  browser: fileURLToPath(new URL("../../../build/bulkhead", import.meta.url)),
  chromium: "chromium-headless-shell",
};

/**
 * Reads the command line: the programs, and the benchmark's own options, which are texts or whole numbers.
 * @template {Record<string, number | string>} Own
 * @param {Own} own
 * @returns {Own & typeof PROGRAMS}
 */
function readOptions(own) {
  const defaults = { ...PROGRAMS, ...own };
  const usage = Object.entries(defaults).map(([name, value]) => `[--${name}=${value}]`).join(" ");
  const help = `usage: ${path.basename(process.argv[1])} ${usage}`;
  if (process.argv.includes("--help")) {
    console.log(help);
    process.exit(0);
  }
  try {
    const { values } = parseArgs({
      options: Object.fromEntries(Object.keys(defaults).map((name) => [name, { type: "string" }])),
    });
    const given = Object.entries(values).map(([name, value]) => {
      const usual = own[name];
      if (typeof usual !== "number") return [name, value];
      const least = Math.min(usual, 1);
      if (!/^\d+$/.test(String(value)) || Number(value) < least) {
        throw new Error(`--${name} takes a whole number, ${least} or more`);
      }
      return [name, Number(value)];
    });
    return { ...defaults, ...Object.fromEntries(given) };
  } catch (error) {
    console.error(`${messageOf(error)}\n${help}`);
    process.exit(2);
  }
}

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Prints the machine, and then the rows that `measure` returns, of which the first is the heading.
 * @template {Record<string, number | string>} Own
 * @param {Own} own The benchmark's own options, with their defaults.
 * @param {(options: Own & typeof PROGRAMS) => Promise<string[][]>} measure
 */
export async function runBenchmark(own, measure) {
  const options = readOptions(own);
  const memory = (os.totalmem() / 2 ** 30).toFixed(0);
  console.log(`${os.availableParallelism()} cores (${os.cpus()[0]?.model}), ${memory} GiB, Linux ${os.release()}, ` +
    `load ${os.loadavg()[0].toFixed(1)}\n`);
  try {
    printTable(await measure(options));
  } catch (error) {
    console.error(messageOf(error));
    process.exit(1);
  }
}

/**
 * As Markdown, for the docs.
 * @param {string[][]} rows
 */
function printTable([heading, ...rows]) {
  const widths = heading.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)));
  for (const row of [heading, widths.map((width) => "-".repeat(width)), ...rows]) {
    console.log(`| ${widths.map((width, column) => (row[column] ?? "").padEnd(width)).join(" | ")} |`);
  }
}

/** @param {number[]} values */
export function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/**
 * @param {number} value
 * @param {string} unit
 */
export function figure(value, unit) {
  if (Number.isNaN(value)) return "";
  return `${Math.abs(value) >= 100 ? value.toFixed(0) : value.toPrecision(3)} ${unit}`;
}

/** @param {boolean} isMet */
export function verdict(isMet) {
  return isMet ? "met" : "MISSED";
}

/**
 * Measures each subject once a run, so that a change in the machine's load falls on them all.
 * @template Subject
 * @param {number} runs
 * @param {Subject[]} subjects
 * @param {(subject: Subject) => Promise<Record<string, number>>} measure
 * @returns {Promise<Record<string, number>[]>} The medians of each subject's figures.
 */
export async function mediansInTurn(runs, subjects, measure) {
  /** @type {Record<string, number>[][]} */
  const samples = subjects.map(() => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, subject] of subjects.entries()) samples[index].push(await measure(subject));
  }
  return samples.map((all) =>
    Object.fromEntries(Object.keys(all[0]).map((name) => [name, median(all.map((sample) => sample[name]))])));
}
