// Writes a line for each event of the given types, with the given fields and with what `more` says of its target.
/* exported record */

function describe(value) {
  if (value instanceof Node) return value.id || value.nodeName;
  return value === window ? "window" : JSON.stringify(value);
}

function record(types, fields = "", more = () => "") {
  const listener = (event) => {
    const shown = fields.split(" ").filter((field) => field && event[field] !== undefined);
    const parts = [event.type, describe(event.target), ...shown.map((field) => `${field}=${describe(event[field])}`)];
    top.transcript.push(`${parts.join(" ")} ${more(event.target)}`.trim());
  };
  for (const type of types.split(" ")) document.addEventListener(type, listener, true);
}

window.transcript = [];
