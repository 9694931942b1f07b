// What the C++ checks know about source files. Paths are relative to the project's root, where they run.
import fs from "node:fs";
import path from "node:path";

// Each check is called as: CHECK.mjs BUILD_DIR FILE...
export const buildDir = process.argv[2];
export const files = process.argv.slice(3).map(path.normalize).sort();

/** @param {string} name */
function isFile(name) {
  return fs.statSync(name, { throwIfNoEntry: false })?.isFile();
}

/**
 * The project's own files that `file` includes.
 * @param {string} file
 */
export function projectIncludes(file) {
  return fs.readFileSync(file, "utf8").split("\n").flatMap((text, index) => {
    const name = /^\s*#\s*include\s*["<](.+?)[">]/.exec(text)?.[1];
    const header = name && [path.join(path.dirname(file), name), path.normalize(name)].find(isFile);
    return header ? [{ header, line: index + 1 }] : [];
  });
}
