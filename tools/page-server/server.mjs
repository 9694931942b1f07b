// The loopback server of the page cases, the Puppeteer tests and the benchmarks. It answers for any host name.
//
//   /PATH            the file PATH under the root; {{port}} in a text file becomes the port
//   /echo            the request as JSON: method, url, headers, body
//   ?delay=MS        wait before the response starts
//   ?status=N        respond with that status
//   ?header=N:V      add a response header (repeatable)
//   ?encode=gzip|br  compress the body
//   ?chunks=N        send the body in N chunks, 20 ms apart
//   ?reset           drop the connection instead of responding
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import zlib from "node:zlib";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".mjs": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};
/** @type {Record<string, (body: Buffer) => Buffer>} */
const ENCODERS = { gzip: zlib.gzipSync, br: zlib.brotliCompressSync };
const CHUNK_INTERVAL_MS = 20;

/** @typedef {{ status: number, type: string, body: Buffer }} Content */
/** @typedef {(request: http.IncomingMessage, response: http.ServerResponse, url: URL) => unknown} Route */

/**
 * @typedef {object} Additions What one user of the server adds to it. A key is the start of a URL's path.
 * @property {Record<string, string>} [folders] Folders to serve besides the root.
 * @property {Record<string, Route>} [routes] Functions that write the whole response themselves.
 * @property {(url: URL) => string} [suffix] Text to append to the file that is served for a URL.
 */

/**
 * @template T
 * @param {Record<string, T>} table
 * @param {string} pathname
 */
function entryFor(table, pathname) {
  return Object.entries(table).find(([prefix]) => pathname.startsWith(prefix));
}

/**
 * @param {http.IncomingMessage} request
 * @returns {Promise<Content>}
 */
async function echo(request) {
  const { method, url, headers } = request;
  const body = (await buffer(request)).toString();
  return { status: 200, type: TYPES[".json"], body: Buffer.from(JSON.stringify({ method, url, headers, body })) };
}

/**
 * Sends the content in the way that the query asks for.
 * @param {http.ServerResponse} response
 * @param {Content} content
 * @param {URLSearchParams} query
 */
async function send(response, { status, type, body }, query) {
  if (query.has("delay")) await sleep(Number(query.get("delay")));
  if (query.has("reset")) return response.socket?.destroy();

  const added = query.getAll("header").map((header) => header.split(/:(.*)/s));
  if (!added.some(([name]) => name.toLowerCase() === "content-type")) response.setHeader("Content-Type", type);
  for (const [name, value] of added) response.appendHeader(name, value.trim());
  const encoding = query.get("encode");
  if (encoding) {
    body = ENCODERS[encoding](body);
    response.setHeader("Content-Encoding", encoding);
  }
  response.statusCode = Number(query.get("status") ?? status);
  if (!query.has("chunks")) return response.end(body);

  const step = Math.ceil(body.length / Number(query.get("chunks")));
  for (let at = 0; at < body.length; at += step) {
    response.write(body.subarray(at, at + step));
    await sleep(CHUNK_INTERVAL_MS);
  }
  return response.end();
}

export class PageServer {
  #server = http.createServer((request, response) =>
    this.#respond(request, response).catch((error) => response.destroy(error)));
  #root;
  #additions;
  #port = 0;

  /**
   * @param {string} root
   * @param {Additions} additions
   */
  constructor(root, additions = {}) {
    this.#root = root;
    this.#additions = additions;
  }

  /** Listens on a free port. The server alone does not keep Node.js running. */
  async start() {
    await once(this.#server.listen(0, "127.0.0.1").unref(), "listening");
    this.#port = /** @type {import("node:net").AddressInfo} */ (this.#server.address()).port;
    return this;
  }

  stop() {
    this.#server.closeAllConnections();
    this.#server.close();
  }

  /**
   * @param {string} host
   * @param {string} target A path, with any query.
   */
  url(host, target) {
    return `http://${host}:${this.#port}${target}`;
  }

  /**
   * @param {http.IncomingMessage} request
   * @param {http.ServerResponse} response
   */
  async #respond(request, response) {
    const url = new URL(request.url ?? "/", "http://localhost");
    const [, route] = entryFor(this.#additions.routes ?? {}, url.pathname) ?? [];
    if (route) return route(request, response, url);
    return send(response, url.pathname === "/echo" ? await echo(request) : this.#file(url), url.searchParams);
  }

  /**
   * It reads synchronously, since a trip through the thread pool would show in the benchmarks' times.
   * @param {URL} url
   * @returns {Content}
   */
  #file(url) {
    const pathname = path.normalize(decodeURIComponent(url.pathname));
    const [prefix, folder] = entryFor(this.#additions.folders ?? {}, pathname) ?? ["/", this.#root];
    const file = path.join(folder, pathname.slice(prefix.length));
    if (!fs.existsSync(file) || !fs.statSync(file).isFile()) {
      return { status: 404, type: TYPES[".txt"], body: Buffer.from("not found") };
    }
    const type = TYPES[path.extname(file)] ?? "application/octet-stream";
    let body = fs.readFileSync(file);
    if (type.includes("charset") && body.includes("{{port}}")) {
      // Latin-1 leaves every other byte as it is, whatever the file's encoding.
      body = Buffer.from(body.toString("latin1").replaceAll("{{port}}", String(this.#port)), "latin1");
    }
    return { status: 200, type, body: Buffer.concat([body, Buffer.from(this.#additions.suffix?.(url) ?? "")]) };
  }
}
