/* global countPrimesAtOnce, measureJob */
measureJob(
  countPrimesAtOnce,
  "The job was one task, so nothing else on this page could run until it ended.",
  "Try: explain TAB on, eval TAB again(), and compare with: demo split-by-timeout",
);
