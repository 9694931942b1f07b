// Needs helpers.js. Pages under test report to `top.ran`.
window.ran = [];
const redirectTo = (url, status = 302) => `/echo?status=${status}&header=${encodeURIComponent(`Location: ${url}`)}`;
// A round trip to the server, by the end of which every task that was waiting has run.
const settle = () => fetch("/echo?delay=30");
const until = async (condition) => { while (!condition()) await sleep(10); };
const withoutQuery = (url) => withoutPort(url).split("?")[0];

// Resolves with a frame that has these headers. Its `violations` fill up as they are reported.
async function frameWith(...headers) {
  const page = await loadFrame(at("a.test", "res/empty.html", ...headers));
  watch(page);
  return page;
}
function watch(page) {
  page.violations = [];
  page.addEventListener("securitypolicyviolation", (event) =>
    page.violations.push(`${event.effectiveDirective} ${withoutQuery(event.blockedURI)}`));
}
// Parses markup under a policy, and logs what ran and what was reported.
async function tryMarkup(policy, markup, inspect = () => {}) {
  ran.length = 0;
  const page = await frameWith(`Content-Security-Policy: ${policy}`);
  await sleep(0);  // Or the frame would still be firing its first load event.
  page.document.open();
  watch(page);
  const loaded = new Promise((resolve) => page.addEventListener("load", resolve));
  // Opening the document has given it this page's URL.
  const base = markup.includes("<base") ? "" : "<base href=res/>";
  page.document.write(`<!doctype html>${base}${markup}`);
  page.document.close();
  await loaded;
  await inspect(page);
  await settle();
  console.log(`${withoutPort(policy)}: ran [${ran.sort().join(", ")}], reported [${page.violations.sort().join(", ")}]`);
  page.frameElement.remove();
}
