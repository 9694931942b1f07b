// The pages and libraries that others publish, which tools/bench/setup installs.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";

const APPS = fileURLToPath(new URL("../apps", import.meta.url));
const PYTHON_MANUALS = ["/usr/share/doc/python3.11/html", "/usr/share/doc/python3.13/html"]; // Debian 12 and 13.

/** The folder of each of Debian's manuals, by the start of its pages' paths. */
export const MANUALS = {
  "/python/": PYTHON_MANUALS.find((folder) => fs.existsSync(folder)) ?? PYTHON_MANUALS[0],
  "/sqlite/": "/usr/share/doc/sqlite3",
  "/git/": "/usr/share/doc/git-doc",
};

/** @param {string} file */
function installed(file) {
  if (!fs.existsSync(file)) throw new Error(`there is no ${file}: run tools/bench/setup`);
  return file;
}

/** @param {string} page Such as "git/git-log.html". */
export function manualFile(page) {
  const [manual, ...rest] = page.split("/");
  return installed(path.join(MANUALS[/** @type {keyof MANUALS} */ (`/${manual}/`)], ...rest));
}

/** @param {string} name */
export function npmFolder(name) {
  return installed(path.join(APPS, "node_modules", name));
}

/**
 * Makes apps/bundles/APP.js from apps/todo/APP.js and its framework, as a site's production build would.
 * @param {string} app
 */
export async function bundle(app) {
  const require = createRequire(path.join(npmFolder("esbuild"), "package.json"));
  /** @param {{ path: string }} file */
  const compileSvelte = (file) =>
    ({ contents: require("svelte/compiler").compile(fs.readFileSync(file.path, "utf8"), {}).js.code });
  await require("esbuild").build({
    entryPoints: [path.join(APPS, "todo", `${app}.js`)],
    outdir: path.join(APPS, "bundles"),
    bundle: true,
    minify: true,
    target: "es2022",
    logLevel: "silent",
    define: { "process.env.NODE_ENV": '"production"', "ngDevMode": "false" },
    plugins: [{ name: "svelte", setup: (/** @type {any} */ build) => build.onLoad({ filter: /\.svelte$/ }, compileSvelte) }],
  });
}
