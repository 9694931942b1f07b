setTimeout(function later() {
  console.log("timer");
}, 0);
async function job() {
  await null;
  console.log("resumed");
}
job();
Promise.resolve()
  .then(() => console.log("then"));
addEventListener("ping", () => queueMicrotask(function queued() {}));
dispatchEvent(new Event("ping"));
