// The server adds this to each page that a benchmark opens. With ?painted, the report waits for a frame.
addEventListener("load", async () => {
  if (new URLSearchParams(location.search).has("painted")) {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  }
  const report = await Promise.resolve(window.result).then(
    (result) => ({ result, height: document.body.offsetHeight }),
    (error) => ({ error: String(error) }));
  fetch(`/report${location.search}`, { method: "POST", body: JSON.stringify(report) });
});
