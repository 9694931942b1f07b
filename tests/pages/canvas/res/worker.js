onmessage = ({ data: { offscreen } }) => requestAnimationFrame(async (time) => {
  offscreen.width = 20;
  const context = offscreen.getContext("2d");
  context.fillStyle = "lime";
  context.fillRect(0, 0, 10, 10);
  const bitmap = await createImageBitmap(offscreen);
  const report = `${typeof time} ${context.constructor.name} ${new DOMMatrix().translate(2).e}`;
  postMessage({ bitmap, report, blob: await offscreen.convertToBlob({ type: "image/webp" }) }, [bitmap]);
});
