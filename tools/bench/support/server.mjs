// Serves the benchmarks' pages on loopback, and hears what they report.
import { EventEmitter, once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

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

export class PageServer {
  #server = http.createServer((request, response) => this.#answer(request, response));
  #reports = new EventEmitter();
  #visits = 0;

  async start() {
    await once(this.#server.listen(0, "127.0.0.1").unref(), "listening");
    return this;
  }

  /**
   * @param {string} host
   * @param {string} page Relative to tools/bench.
   */
  url(host, page) {
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.#server.address());
    return `http://${host}:${port}/${page}`;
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

  /**
   * @param {http.IncomingMessage} request
   * @param {http.ServerResponse} response
   */
  async #answer(request, response) {
    const { pathname, searchParams } = new URL(request.url ?? "/", "http://bench");
    const visit = searchParams.get("visit");
    if (pathname === "/report" && visit) {
      const report = JSON.parse(await text(request));
      this.#reports.emit(visit, { ...report, arrived: performance.now() });
      return response.writeHead(204).end();
    }
    const file = path.join(ROOT, pathname);
    if (!/\.(html|js)$/.test(file) || !fs.existsSync(file)) return response.writeHead(404).end();
    response.setHeader("Content-Type", file.endsWith(".js") ? "text/javascript" : "text/html");
    // The reporter is inline, so that opening a page takes one request.
    return response.end(fs.readFileSync(file, "utf8") + (visit ? `<script>${REPORTER}</script>` : ""));
  }
}
