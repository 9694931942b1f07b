// Opens run-for-opener.html on a host, and gives a function that runs a script there.
const nextMessage = () => new Promise((resolve) => onmessage = ({ data }) => resolve(data));
const addressOn = (host) => `http://${host}:${location.port}/storage/res/run-for-opener.html`;

async function control(target) {
  await nextMessage();
  return (script) => (target.postMessage(script, "*"), nextMessage());
}

const popupOn = (host) => control(open(addressOn(host)));
const frameOn = (host) =>
  control(document.body.appendChild(Object.assign(document.createElement("iframe"), { src: addressOn(host) })).contentWindow);
