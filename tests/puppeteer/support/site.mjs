// The tests' site: the pages beside this folder, the frameworks from npm, and responses that a test holds back.
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";

import { PageServer } from "../../../tools/page-server/server.mjs";

// React is released only as CommonJS modules.
const REACT_MODULES = {
  "scheduler": "scheduler/cjs/scheduler.production.js",
  "react": "react/cjs/react.production.js",
  "react-dom": "react-dom/cjs/react-dom.production.js",
  "react-dom/client": "react-dom/cjs/react-dom-client.production.js",
};

const inTests = (file) => fileURLToPath(new URL(`../${file}`, import.meta.url));

async function bundleReact() {
  let bundle = "const modules = {};\nconst require = (name) => modules[name];\n";
  for (const [name, file] of Object.entries(REACT_MODULES)) {
    bundle += `((exports) => {\n${await readFile(inTests(`node_modules/${file}`))}\n})(modules["${name}"] = {});\n`;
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

  const server = await new PageServer(inTests("pages"), {
    folders: { "/node_modules/": inTests("node_modules") },
    routes: {
      "/held/": (_, response, { pathname }) => meeting(pathname.slice("/held/".length)).arrive(response),
      "/favicon.ico": (_, response) => response.writeHead(204).end(),
      "/react.js": async (_, response) => response.setHeader("Content-Type", "text/javascript").end(await bundleReact()),
    },
  }).start();

  return {
    url: (target, host = "a.test") => server.url(host, target),
    // The unanswered response to /held/NAME, once that has been asked for.
    held: (name) => meeting(name).response,
    stop: () => server.stop(),
  };
}
