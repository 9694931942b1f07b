const searcher = new Worker("search-worker.js");
const waiting = [];
searcher.onmessage = (event) => waiting.shift()(event.data);

// Resolves to the subjects that contain `word`.
window.search = (word) => {
  const subjects = Array.from(document.querySelectorAll("#inbox li"), (item) => item.textContent);
  searcher.postMessage({ subjects, word: String(word) });
  return new Promise((resolve) => waiting.push(resolve));
};

document.getElementById("search").addEventListener("input", async (event) => {
  const found = await window.search(event.target.value);
  for (const item of document.querySelectorAll("#inbox li")) {
    item.classList.toggle("left-out", !found.includes(item.textContent));
  }
});
console.log('Searches run on a worker thread. Try: eval TAB search("ferry")');
