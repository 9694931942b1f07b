// The tests' server: the pages beside it, the frameworks from npm, and a few answers of its own. It listens on
// loopback, and answers to any host name.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import http from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";

const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".mjs": "text/javascript" };

// React is released only as CommonJS modules.
const REACT_MODULES = {
  "scheduler": "scheduler/cjs/scheduler.production.js",
  "react": "react/cjs/react.production.js",
  "react-dom": "react-dom/cjs/react-dom.production.js",
  "react-dom/client": "react-dom/cjs/react-dom-client.production.js",
};

const read = (file) => readFile(new URL(`../${file}`, import.meta.url));

async function bundleReact() {
  let bundle = "const modules = {};\nconst require = (name) => modules[name];\n";
  for (const [name, file] of Object.entries(REACT_MODULES)) {
    bundle += `((exports) => {\n${await read(`node_modules/${file}`)}\n})(modules["${name}"] = {});\n`;
  }
  return bundle;
}

export async function startSite() {
  const held = new Map();

  // Both the request to /held/NAME and the test wait for the other here.
  function meeting(name) {
    if (!held.has(name)) {
      const entry = {};
      entry.response = new Promise((resolve) => (entry.arrive = resolve));
      held.set(name, entry);
    }
    return held.get(name);
  }

  async function answer(request, response) {
    const { pathname, searchParams } = new URL(request.url, "http://site");
    const send = (type, body) => response.writeHead(Number(searchParams.get("status") ?? 200), { "Content-Type": type }).end(body);
    if (searchParams.has("cookie")) response.setHeader("Set-Cookie", searchParams.get("cookie"));

    if (pathname.startsWith("/held/")) return meeting(pathname.slice("/held/".length)).arrive(response);
    if (pathname === "/favicon.ico") return response.writeHead(204).end();
    if (pathname === "/redirect") return response.writeHead(302, { Location: searchParams.get("to") }).end();
    if (pathname === "/echo") return send("text/plain", JSON.stringify({ headers: request.headers, body: await text(request) }));
    if (pathname === "/react.js") return send(TYPES[".js"], await bundleReact());
    send(TYPES[path.extname(pathname)], await read(pathname.startsWith("/node_modules/") ? pathname : `pages${pathname}`));
  }

  const server = http.createServer((request, response) => {
    answer(request, response).catch(() => response.writeHead(404, { "Content-Type": TYPES[".html"] }).end("Not found"));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: (target, host = "a.test") => `http://${host}:${server.address().port}${target}`,
    // The unanswered response to /held/NAME, once that has been asked for.
    held: (name) => meeting(name).response,
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
