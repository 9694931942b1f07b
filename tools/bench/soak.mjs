#!/usr/bin/env node
// Opens, navigates, scripts and closes tabs while the browser's children are killed and stopped. The seed
// decides what is done; the scheduler still decides where each signal lands. docs/development.md has the rules.
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { figure, runBenchmark } from "./support/benchmark.mjs";
import { Bulkhead } from "./support/browsers.mjs";
import { childrenOf, descriptorCount, isRunning, pssAnonymousMib } from "./support/processes.mjs";
import { BenchmarkSite } from "./support/site.mjs";

const HOSTS = ["a.test", "b.test", "c.test", "d.test"]; // Few, so that tabs and frames share processes.
const MOST_TABS = 6;
const LONGEST_DELAY_MS = 30; // About as long as a navigation, so that signals land in each of its steps.
const STALL_SECONDS = 40;
const LONG_SOAK_KILLS = 1000;
const IDLE_CONNECTION_SECONDS = 60;
const SCRIPTS = [
  "document.body.appendChild(document.createElement('p')).offsetTop",
  "fetch('/site.html').then((response) => response.status)",
  "localStorage.visits = Number(localStorage.visits ?? 0) + 1",
  "new Worker('/pages/echo-worker.js').postMessage(1)",
  "frames[0]?.postMessage('hello', '*', [new MessageChannel().port1])",
];

const server = await new BenchmarkSite().start();

class Soak {
  #browser;
  #seed;
  #draws = 0;
  /** @type {{ tab: number, pid: number }} */
  #bystander = { tab: 0, pid: 0 };
  /** @type {Set<number>} */
  #killed = new Set();
  counts = { kills: 0, stops: 0, commands: 0, failures: 0 };

  /**
   * @param {Bulkhead} browser
   * @param {number} seed
   */
  constructor(browser, seed) {
    this.#browser = browser;
    this.#seed = seed;
  }

  /** @param {number} bound */
  #below(bound) {
    return createHash("sha256").update(`${this.#seed} ${++this.#draws}`).digest().readUInt32LE() % bound;
  }

  /**
   * @template T
   * @param {readonly T[]} choices
   */
  #pick(choices) {
    return choices[this.#below(Math.max(choices.length, 1))];
  }

  #anyUrl() {
    const page = this.#pick(["site.html", `frames.html?frame=${this.#pick(HOSTS)}/${this.#pick(HOSTS)}`]);
    return server.url(this.#pick(HOSTS), page);
  }

  /** @returns {Promise<{ tab: number, state: string, cause?: string }[]>} */
  async #otherTabs() {
    const { tabs } = await this.#browser.command("tabs");
    return tabs.filter((/** @type {{ tab: number }} */ { tab }) => tab !== this.#bystander.tab);
  }

  /** @param {number[]} tabs */
  #anyCommand(tabs) {
    if (tabs.length === 0) return `open ${this.#anyUrl()}`;
    const tab = this.#pick(tabs);
    const openOrClose = tabs.length < MOST_TABS ? `open ${this.#anyUrl()}` : `close ${tab}`;
    return this.#pick([openOrClose, openOrClose, `close ${tab}`, `goto ${tab} ${this.#anyUrl()}`, `reload ${tab}`,
      `back ${tab}`, `switch ${tab}`, `eval ${tab} ${this.#pick(SCRIPTS)}`]);
  }

  /**
   * It may fail, as its renderer may be dead, but not for want of an answer.
   * @param {string} line
   */
  async #attempt(line) {
    const started = performance.now();
    const reply = await this.#browser.attempt(line);
    if (performance.now() - started >= STALL_SECONDS * 1000) throw new Error(`${line} stalled: ${reply.error}`);
    this.counts.commands++;
    if (!reply.ok) this.counts.failures++;
  }

  // A renderer, the spare or the zygote.
  #anyVictim() {
    return this.#pick(childrenOf(this.#browser.pid).filter((pid) => pid !== this.#bystander.pid));
  }

  /**
   * @param {number} pid
   * @param {"SIGKILL" | "SIGSTOP" | "SIGCONT"} signal
   */
  #signal(pid, signal) {
    if (!childrenOf(this.#browser.pid).includes(pid)) return;
    try {
      process.kill(pid, signal);
    } catch {
      return; // It has just been reaped.
    }
    if (signal === "SIGSTOP") this.counts.stops++;
    if (signal === "SIGKILL") this.counts.kills++;
    if (signal !== "SIGCONT") this.#killed.add(pid); // The browser may itself kill one that has stopped.
  }

  async #harmSomeChild() {
    await sleep(this.#below(LONGEST_DELAY_MS));
    const victim = this.#anyVictim();
    if (this.#below(3) > 0) return this.#signal(victim, "SIGKILL");
    this.#signal(victim, "SIGSTOP");
    await sleep(this.#below(LONGEST_DELAY_MS));
    this.#signal(victim, this.#below(2) === 0 ? "SIGCONT" : "SIGKILL");
  }

  // Whichever child stands still, a tab on another site does not wait for it.
  async #openPastStoppedChild() {
    const victim = this.#anyVictim();
    this.#signal(victim, "SIGSTOP");
    await until(() => !isRunning(victim), `process ${victim} does not stop`);
    await this.#checkBystander(); // By its answer, the browser has heard of the stop.
    await this.#attempt(`open ${server.url("elsewhere.test", "site.html")}`);
    await this.#checkBystander();
    this.#signal(victim, "SIGKILL");
  }

  async #checkBystander() {
    const { value } = await this.#browser.command(`eval ${this.#bystander.tab} window.seed`);
    if (value !== this.#seed) throw new Error("the bystander's page was lost");
  }

  async openBystander() {
    this.#bystander = await this.#browser.command(`open ${server.url("bystander.test", "site.html")}`);
    await this.#browser.command(`eval ${this.#bystander.tab} window.seed = ${this.#seed}`);
  }

  // So that what the browser starts on first use is not taken for a leak.
  async warmUp() {
    const { tab } = await this.#browser.command(`open ${this.#anyUrl()}`);
    for (const script of SCRIPTS) await this.#browser.command(`eval ${tab} ${script}`);
  }

  async step() {
    const tabs = await this.#otherTabs();
    for (const { tab, state, cause = "" } of tabs) {
      const wasHarmed = this.#killed.has(Number(/process (\d+)/.exec(cause)?.[1])) || cause.includes("the zygote");
      if (state === "crashed" && !wasHarmed) throw new Error(`tab ${tab} was not harmed, yet ${cause}`);
    }
    if (tabs.length < MOST_TABS && this.#below(8) === 0) return this.#openPastStoppedChild();
    await Promise.all([this.#attempt(this.#anyCommand(tabs.map(({ tab }) => tab))), this.#harmSomeChild()]);
    await this.#checkBystander();
  }

  // Leaves the bystander, the zygote and a spare.
  async tidy() {
    const url = server.url("elsewhere.test", "site.html");
    await this.#attempt(`open ${url}`); // This one may still meet the last victim.
    await this.#browser.command(`open ${url}`);
    for (const { tab } of await this.#otherTabs()) await this.#browser.command(`close ${tab}`);
    await until(() => childrenOf(this.#browser.pid).length === 3, "the browser does not have three children");
    await this.#checkBystander();
  }
}

/**
 * @param {() => boolean} condition
 * @param {string} complaint
 */
async function until(condition, complaint) {
  const deadline = performance.now() + STALL_SECONDS * 1000;
  while (!condition()) {
    if (performance.now() > deadline) throw new Error(complaint);
    await sleep(10);
  }
}

/** @param {Bulkhead} browser */
function holdings({ pid }) {
  return { children: childrenOf(pid).length, descriptors: descriptorCount(pid), memory: pssAnonymousMib(pid) };
}

// `growth` is in MiB, and is not zero because the allocator keeps some of what was freed.
await runBenchmark({ kills: 10_000, seed: 1, growth: 8 }, ({ browser: program, kills, seed, growth: mostGrowth }) =>
  new Bulkhead(program, [], STALL_SECONDS * 1000).use(async (browser) => {
    const soak = new Soak(browser, seed);
    await soak.openBystander();
    await soak.warmUp();
    await soak.tidy();
    const before = holdings(browser);
    while (soak.counts.kills < kills) await soak.step();
    await soak.tidy();
    const outlastsConnections = kills >= LONG_SOAK_KILLS;
    if (outlastsConnections) await sleep(IDLE_CONNECTION_SECONDS * 1000);
    await until(() => descriptorCount(browser.pid, outlastsConnections) <= before.descriptors,
      "the browser has leaked descriptors");
    const after = holdings(browser);
    const growth = after.memory - before.memory;
    if (growth > mostGrowth) throw new Error(`the browser has grown by ${figure(growth, "MiB")}`);
    const { counts } = soak;
    console.log(`${counts.kills} kills and ${counts.stops} stops failed ${counts.failures} of ${counts.commands} commands.\n`);
    return [
      ["The browser's", "Before", "After"],
      ["Children", String(before.children), String(after.children)],
      ["Descriptors, less connections", String(before.descriptors), String(after.descriptors)],
      ["Anonymous memory", figure(before.memory, "MiB"), figure(after.memory, "MiB")],
    ];
  }));
