// Starts Bulkhead and chromium-headless-shell, and opens tabs in them. Nothing is ever attached to a page.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { processTree, pssMib } from "./processes.mjs";

/** @import { ChildProcess } from "node:child_process" */
/** @import { Readable, Writable } from "node:stream" */
/** @import { Visit } from "./site.mjs" */

const LOOPBACK_ONLY = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND";
const PATIENCE_MS = 300_000; // A debug build on a busy machine is slow, and is still worth checking.
const SETTLING_MS = 2000; // For spare renderers to start, and for hidden tabs to give up their pixels.

export class Browser {
  #child;
  /** @type {Set<(error: Error) => void>} */
  #waits = new Set();
  /** @type {Error | undefined} */
  #ending;
  #closed;

  /** @param {ChildProcess} child */
  constructor(child) {
    this.#child = child;
    // A write to a browser that has ended fails, and #end() says why.
    child.stdio.forEach((stream) => stream?.on("error", () => {}));
    this.#closed = once(child, "exit").then(
      ([status, signal]) => this.#end(`ended with ${signal ?? `status ${status}`}`),
      (error) => this.#end(`did not start: ${error.message}`));
  }

  /** @param {string} how */
  #end(how) {
    const ending = this.#ending = new Error(`${this.#child.spawnfile} ${how}`);
    this.#waits.forEach((reject) => reject(ending));
  }

  /**
   * The promise's value, unless the browser ends or takes too long.
   * @template T
   * @param {Promise<T>} promise
   * @returns {Promise<T>}
   */
  waitFor(promise) {
    return new Promise((resolve, reject) => {
      if (this.#ending) return reject(this.#ending);
      const timer = setTimeout(() => reject(new Error(`${this.#child.spawnfile} timed out`)), PATIENCE_MS).unref();
      this.#waits.add(reject);
      promise.then(resolve, reject).finally(() => {
        clearTimeout(timer);
        this.#waits.delete(reject);
      });
    });
  }

  /** @param {Visit} visit */
  async reportOf(visit) {
    const report = await this.waitFor(visit.report);
    if (report.error) throw new Error(`${visit.url}: ${report.error}`);
    return report;
  }

  get pid() {
    return Number(this.#child.pid);
  }

  processes() {
    return processTree(this.pid);
  }

  async settledMemoryMib(waitMs = SETTLING_MS) {
    await sleep(waitMs);
    return pssMib(this.processes());
  }

  /**
   * Runs `work`, and then ends the browser.
   * @template T
   * @param {(browser: this) => Promise<T>} work
   */
  async use(work) {
    try {
      return await work(this);
    } finally {
      this.quit();
      await this.#closed;
    }
  }

  quit() {
    this.#child.kill();
  }
}

export class Bulkhead extends Browser {
  #commands;
  /** @type {((reply: any) => void)[]} */
  #unanswered = [];

  /**
   * @param {string} program
   * @param {string[]} args Options, and pages to open at once.
   * @param {number} timeoutMs For each command.
   */
  constructor(program, args, timeoutMs = PATIENCE_MS) {
    const child = spawn(program, ["shell", "--headless", "--json", `--timeout=${timeoutMs}ms`, LOOPBACK_ONLY, ...args],
      { stdio: ["pipe", "pipe", "inherit"] });
    super(child);
    this.#commands = child.stdin;
    createInterface(child.stdout).on("line", (line) => {
      const message = JSON.parse(line);
      if (!("event" in message)) this.#unanswered.shift()?.(message);
    });
  }

  /**
   * The shell's reply, whether or not it is "ok".
   * @param {string} line
   * @returns {Promise<any>}
   */
  attempt(line) {
    this.#commands.write(`${line}\n`);
    return this.waitFor(new Promise((resolve) => this.#unanswered.push(resolve)));
  }

  /** @param {string} line */
  async command(line) {
    const reply = await this.attempt(line);
    if (!reply.ok) throw new Error(`${line}: ${reply.error}`);
    return reply;
  }

  /** @param {Visit} visit */
  async open(visit) {
    await this.command(`open ${visit.url}`);
    return this.reportOf(visit);
  }

  /** @returns {Promise<{ state: string, frames_presented: number, frames_dropped: number }[]>} */
  async renderers() {
    const { processes } = await this.command("ps");
    return processes.filter((/** @type {{ type: string }} */ { type }) => type === "renderer");
  }
}

export class Chromium extends Browser {
  #commands;
  #calls = 0;

  /**
   * @param {string} program
   * @param {string[]} args Options, and a page to open at once.
   */
  constructor(program, args) {
    // As root it refuses to start with its sandbox.
    const sandbox = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
    const options = ["--site-per-process", "--remote-debugging-pipe", "--disable-gpu", LOOPBACK_ONLY, ...sandbox];
    const child = spawn(program, [...options, ...args], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
    super(child);
    this.#commands = /** @type {Writable} */ (child.stdio[3]);
    /** @type {Readable} */ (child.stdio[4]).resume();
  }

  /**
   * @param {string} method
   * @param {object} params
   */
  #call(method, params = {}) {
    this.#commands.write(`${JSON.stringify({ id: ++this.#calls, method, params })}\0`);
  }

  /** @param {Visit} visit */
  open(visit) {
    this.#call("Target.createTarget", { url: visit.url });
    return this.reportOf(visit);
  }

  // Debian's program is a script, which would not pass a signal on.
  quit() {
    this.#call("Browser.close");
  }
}
