// The benchmarks' pages, and the reports that those pages send back.
import { EventEmitter, once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { PageServer } from "../../page-server/server.mjs";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const REPORTER = fs.readFileSync(path.join(ROOT, "pages/report.js"), "utf8");

/**
 * @typedef {object} Report What a page sends once it has loaded and its `window.result` has settled.
 * @property {any} result
 * @property {number} height Of its body, which is zero without layout.
 * @property {string} [error]
 * @property {number} arrived When the server had it, by `performance.now()`.
 */

/** @typedef {{ url: string, report: Promise<Report> }} Visit */

export class BenchmarkSite {
  #server;
  #reports = new EventEmitter();
  #visits = 0;

  /** @param {Record<string, string>} folders To serve besides tools/bench, by the start of their URLs' paths. */
  constructor(folders = {}) {
    this.#server = new PageServer(ROOT, {
      folders,
      routes: {
        "/report": async (request, response, { searchParams }) => {
          const report = Object(await json(request));
          this.#reports.emit(String(searchParams.get("visit")), { ...report, arrived: performance.now() });
          response.writeHead(204).end();
        },
      },
      // The reporter is inline, so that opening a page takes one request.
      suffix: ({ searchParams }) => searchParams.has("visit") ? `<script>${REPORTER}</script>` : "",
    });
  }

  async start() {
    await this.#server.start();
    return this;
  }

  /**
   * @param {string} host
   * @param {string} page Relative to tools/bench.
   */
  url(host, page) {
    return this.#server.url(host, `/${page}`);
  }

  /**
   * An address at which the page reports, and the report to come.
   * @param {string} host
   * @param {string} page
   * @param {Record<string, string | number>} query
   * @returns {Visit}
   */
  visit(host, page, query = {}) {
    const id = String(++this.#visits);
    const url = new URL(this.url(host, page));
    for (const [name, value] of Object.entries({ ...query, visit: id })) url.searchParams.set(name, String(value));
    return { url: url.href, report: once(this.#reports, id).then(([report]) => report) };
  }
}
