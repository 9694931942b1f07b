/* global countPrimesInSlices, measureJob */
measureJob(
  () => countPrimesInSlices(() => scheduler.yield()),
  "Each slice went ahead of the waiting tasks. The job lost no time, but ordinary timers had to wait.",
  "Try: explain TAB on, eval TAB again(), and compare with: demo worker",
);
