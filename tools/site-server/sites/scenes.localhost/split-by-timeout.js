/* global countPrimesInSlices, measureJob */
measureJob(
  () => countPrimesInSlices(() => new Promise((resolve) => setTimeout(resolve))),
  "Each slice went to the back of the queue. The heartbeat kept up, but the job lost 4 ms a slice.",
  "Try: explain TAB on, eval TAB again(), and compare with: demo split-by-yield",
);
