// What the kernel says about a browser's processes. Both browsers are measured this way.
import fs from "node:fs";

/**
 * Empty if the process or thread has gone meanwhile.
 * @param {string} file
 */
function read(file) {
  try {
    return fs.readFileSync(file, "utf8");
  } catch {
    return "";
  }
}

/** @param {string} folder */
function numbersIn(folder) {
  return fs.existsSync(folder) ? fs.readdirSync(folder).map(Number).filter(Number.isInteger) : [];
}

/** @param {number[]} values */
function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

/** @returns {[pid: number, parent: number][]} */
function parentage() {
  // The name comes before the state and the parent, and may hold anything.
  return numbersIn("/proc").map((pid) => [pid, Number(read(`/proc/${pid}/stat`).split(") ").at(-1)?.split(" ")[1])]);
}

/**
 * @param {number} pid
 * @param {ReturnType<parentage>} parents
 */
export function childrenOf(pid, parents = parentage()) {
  return parents.filter(([, parent]) => parent === pid).map(([child]) => child);
}

/**
 * A process and all that descend from it.
 * @param {number} root
 */
export function processTree(root) {
  const parents = parentage();
  const tree = new Set([root]);
  for (const member of tree) childrenOf(member, parents).forEach((child) => tree.add(child));
  return [...tree];
}

/**
 * It has neither ended nor been stopped.
 * @param {number} pid
 */
export function isRunning(pid) {
  return /^State:\s*[RSD]/m.test(read(`/proc/${pid}/status`));
}

/** @param {number} pid */
function pssKib(pid) {
  const rollup = read(`/proc/${pid}/smaps_rollup`);
  // Leaving a process out would flatter its browser. One that is exiting has no memory left.
  if (!rollup && read(`/proc/${pid}/status`).includes("VmRSS:")) {
    throw new Error(`the memory of process ${pid} cannot be read: run as root`);
  }
  return Number(/^Pss:\s*(\d+)/m.exec(rollup)?.[1] ?? 0);
}

/** @param {number[]} pids */
export function pssMib(pids) {
  return sum(pids.map(pssKib)) / 1024;
}

/**
 * Its heap and stacks, without the code that it happens to have run.
 * @param {number} pid
 */
export function pssAnonymousMib(pid) {
  return Number(/^Pss_Anon:\s*(\d+)/m.exec(read(`/proc/${pid}/smaps_rollup`))?.[1]) / 1024;
}

/**
 * @param {number} pid
 * @param {boolean} withConnections Whether TCP connections count, which a browser keeps for a while on purpose.
 */
export function descriptorCount(pid, withConnections = false) {
  const rows = read(`/proc/${pid}/net/tcp`).split("\n").map((row) => row.trim().split(/\s+/));
  const connections = new Set(rows.map((row) => `socket:[${row[9]}]`));
  return numbersIn(`/proc/${pid}/fd`).filter((fd) => {
    try {
      return withConnections || !connections.has(fs.readlinkSync(`/proc/${pid}/fd/${fd}`));
    } catch {
      return false; // It has just been closed.
    }
  }).length;
}

/**
 * The time that their present threads have run. Clock ticks would round a thousand short wakes down to nothing.
 * @param {number[]} pids
 */
export function cpuMs(pids) {
  const files = pids.flatMap((pid) => numbersIn(`/proc/${pid}/task`).map((tid) => `/proc/${pid}/task/${tid}/schedstat`));
  const nanoseconds = sum(files.map((file) => Number(read(file).split(" ")[0])));
  if (nanoseconds === 0) throw new Error("this kernel has no /proc/PID/schedstat");
  return nanoseconds / 1e6;
}
