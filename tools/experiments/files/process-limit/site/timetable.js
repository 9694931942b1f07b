const sailings = document.getElementById("sailings");
for (let number = 0; number < 100; number++) {
  const sailing = sailings.appendChild(document.createElement("li"));
  sailing.className = number % 2 ? "inbound" : "outbound";
  sailing.appendChild(document.createElement("time")).textContent = `${6 + Math.floor(number / 6)}:${number % 6}0`;
  sailing.appendChild(document.createElement("span")).textContent = ` from ${location.hostname}`;
}

// ?frames=HOST,HOST embeds this same page from other sites.
for (const host of new URLSearchParams(location.search).get("frames")?.split(",") ?? []) {
  const frame = document.createElement("iframe");
  frame.src = `http://${host}:${location.port}/`;
  sailings.before(frame);
}
