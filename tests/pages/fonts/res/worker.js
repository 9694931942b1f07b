function measure(size) {
  const context = new OffscreenCanvas(10, 10).getContext("2d");
  context.font = `${size}px boxes, "Liberation Mono"`;
  return Math.round(context.measureText("AB").width);
}

const before = measure(10);
const face = new FontFace("boxes", "url(boxes.woff2)");
self.fonts.add(face);
face.load().then(() => postMessage(`${before} ${measure(100)}`));
