// The server adds this to each page that a benchmark opens.
addEventListener("load", async () => {
  const report = await Promise.resolve(window.result).then(
    (result) => ({ result, height: document.body.offsetHeight }),
    (error) => ({ error: String(error) }));
  fetch(`/report${location.search}`, { method: "POST", body: JSON.stringify(report) });
});
