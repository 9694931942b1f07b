const HEADLINES = [
  "Ferry holed at the bow, stays afloat",
  "Shipyard credits its bulkheads",
  "One flooded compartment to be pumped out on Monday",
];

const list = document.getElementById("headlines");
for (const headline of HEADLINES) {
  list.appendChild(document.createElement("li")).textContent = headline;
}
console.log(`${list.children.length} headlines. Try: eval TAB document.querySelector("li").textContent`);
