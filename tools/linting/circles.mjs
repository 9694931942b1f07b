// Finds folders that include each other, directly or through other folders.
//
// Two files are compared at the level where their paths part. So `a/x/one.h` including `b/y/two.h` makes `a`
// depend on `b`, and a folder's own files count as one more sibling of its subfolders.
import path from "node:path";

/** @typedef {{file: string, line: number, header: string}} Include */
/** @typedef {{from: string, to: string, includes: Include[]}} Dependency */
/** @typedef {Map<string, Map<string, Dependency>>} Graph */

/**
 * The two siblings that hold `file` and `header`. They are equal if both files are in one folder.
 * @param {Include} include
 */
function siblingsOf({ file, header }) {
  const [from, to] = [file, header].map((name) => path.dirname(name).split("/"));
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return [from, to].map((folders) => folders.slice(0, shared + 1).join("/"));
}

/**
 * @param {Graph} graph
 * @param {string} from
 * @param {string} to
 * @param {Include} include
 */
function addDependency(graph, from, to, include) {
  const outgoing = graph.get(from) ?? new Map();
  graph.set(from, outgoing);
  if (!outgoing.has(to)) outgoing.set(to, { from, to, includes: [] });
  outgoing.get(to).includes.push(include);
}

/**
 * The shortest way from `start` back to itself, found breadth first.
 * @param {Graph} graph
 * @param {string} start
 */
function shortestCircle(graph, start) {
  /** @type {Map<string, Dependency[]>} */
  const ways = new Map([[start, []]]);
  for (const [folder, way] of ways) {
    for (const step of graph.get(folder)?.values() ?? []) {
      if (step.to === start) return [...way, step];
      if (!ways.has(step.to)) ways.set(step.to, [...way, step]);
    }
  }
  return undefined;
}

/**
 * Enough circles that every folder which is in one is named.
 * @param {Include[]} includes
 */
export function findCircles(includes) {
  // A name such as `a` stands for the whole of `a` among its siblings, and for its own files among its
  // subfolders, so each parent gets a graph of its own.
  /** @type {Map<string, Graph>} */
  const graphs = new Map();
  for (const include of includes) {
    const [from, to] = siblingsOf(include);
    if (from === to) continue;
    const parent = path.dirname(from.startsWith(`${to}/`) ? from : to);
    const graph = graphs.get(parent) ?? new Map();
    graphs.set(parent, graph);
    addDependency(graph, from, to, include);
  }

  /** @type {Dependency[][]} */
  const circles = [];
  for (const graph of graphs.values()) {
    const named = new Set();
    for (const folder of graph.keys()) {
      const circle = named.has(folder) ? undefined : shortestCircle(graph, folder);
      if (!circle) continue;
      circles.push(circle);
      for (const { from } of circle) named.add(from);
    }
  }
  return circles;
}

/**
 * Names the circle, and the includes that make each of its steps.
 * @param {Dependency[]} circle
 */
export function describeCircle(circle) {
  const mostShown = 4;
  const lines = [`folders include each other: ${[...circle, circle[0]].map(({ from }) => from).join(" -> ")}`];
  for (const { includes } of circle) {
    for (const { file, line, header } of includes.slice(0, mostShown)) lines.push(`  ${file}:${line}: ${header}`);
    if (includes.length > mostShown) lines.push(`    and ${includes.length - mostShown} more like these`);
  }
  return lines.join("\n");
}
