// Runs the same work in Bulkhead and in Chromium, and sets the figures side by side.
import { figure, mediansInTurn, verdict } from "./benchmark.mjs";
import { Bulkhead, Chromium } from "./browsers.mjs";

/** @typedef {(...urls: string[]) => Bulkhead | Chromium} Launch */
/** @typedef {Record<string, number>} Figures */

/**
 * The median figures of Bulkhead, and of Chromium. With --chromium=none, Chromium's are not numbers.
 * @param {{ browser: string, chromium: string, runs: number }} options
 * @param {(launch: Launch) => Promise<Figures>} measure
 */
export async function inBothBrowsers({ browser, chromium, runs }, measure) {
  /** @type {Launch[]} */
  const launchers = [(...urls) => new Bulkhead(browser, urls)];
  if (chromium !== "none") launchers.push((...urls) => new Chromium(chromium, urls));
  const [ours, theirs] = await mediansInTurn(runs, launchers, measure);
  return [ours, theirs ?? Object.fromEntries(Object.keys(ours).map((name) => [name, NaN]))];
}

/**
 * The case that --only names, or else those whose names contain its text.
 * @param {string[]} names
 * @param {string} only
 */
export function chosen(names, only) {
  const exact = names.find((name) => name.toLowerCase() === only.toLowerCase());
  const matching = exact ? [exact] : names.filter((name) => name.toLowerCase().includes(only.toLowerCase()));
  if (matching.length === 0) throw new Error(`--only=${only} matches none of: ${names.join(", ")}`);
  return matching;
}

/**
 * Two cells: a ratio, and its verdict if it has a target. Both are empty if Chromium did not run.
 * @param {number} ratio
 * @param {{ least?: number, most?: number }} target
 */
export function ratioCells(ratio, { least, most } = {}) {
  if (Number.isNaN(ratio)) return ["", ""];
  const bound = least ?? most;
  const isMet = ratio >= (least ?? -Infinity) && ratio <= (most ?? Infinity);
  return [ratio.toFixed(2), bound === undefined ? "" : `${bound}: ${verdict(isMet)}`];
}

export const SAVINGS_HEADING = ["Figure", "Bulkhead", "Chromium", "Chromium ÷ Bulkhead", "Target"];

/**
 * Rows under SAVINGS_HEADING. A target is how many times less than Chromium the figure must be.
 * @param {{ name: string, title: string, unit: string, target?: number }[]} rows
 * @param {Figures[]} figures
 */
export function savingsRows(rows, [ours, theirs]) {
  return rows.map(({ name, title, unit, target }) =>
    [title, figure(ours[name], unit), figure(theirs[name], unit), ...ratioCells(theirs[name] / ours[name], { least: target })]);
}
