// Checks that each folder includes only the folders that its CMake target says it uses, and that no
// folders include each other.
import fs from "node:fs";
import path from "node:path";
import { describeCircle, findCircles } from "./circles.mjs";
import { buildDir, files, projectIncludes } from "./sources.mjs";

// Each line is a target's folder, then the others that it may include.
const rules = fs.readFileSync(path.join(buildDir, "folder-rules.txt"), "utf8").trim().split("\n")
  .map((line) => line.split(" "));
const deepestFirst = rules.map(([folder]) => folder).sort((a, b) => b.length - a.length);

/** @param {string} file */
function ownerOf(file) {
  return deepestFirst.find((folder) => file.startsWith(`${folder}/`));
}

/**
 * @param {string} folder
 * @param {string} header
 */
function mayInclude(folder, header) {
  if (folder.startsWith("tests/") && header.startsWith("tests/support/")) return true;
  return rules.some((rule) => rule[0] === folder && rule.includes(ownerOf(header) ?? ""));
}

/** @param {string} file */
function problemsIn(file) {
  const folder = ownerOf(file);
  if (!folder) return [`${file}: it is in no target's folder`];
  return projectIncludes(file)
    .filter(({ header }) => !mayInclude(folder, header))
    .map(({ header, line }) => `${file}:${line}: ${folder} may not include ${header}`);
}

const includes = files.flatMap((file) => projectIncludes(file).map((include) => ({ file, ...include })));
for (const problem of [...files.flatMap(problemsIn), ...findCircles(includes).map(describeCircle)]) {
  console.log(problem);
  process.exitCode = 1;
}
