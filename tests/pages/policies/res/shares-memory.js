onmessage = ({ data }) => {
  const cells = new Int32Array(data);
  postMessage(`isolated ${crossOriginIsolated}, ${typeof SharedArrayBuffer}`);
  Atomics.wait(cells, 0, 0);
  Atomics.store(cells, 1, cells[0] + 1);
  postMessage("woken");
};
