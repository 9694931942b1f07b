// Reads the PNGs that browsers write: eight bits a channel, RGB or RGBA, and not interlaced.
import { Buffer } from "node:buffer";
import { inflateSync } from "node:zlib";

function paeth(left, up, corner) {
  const distance = (value) => Math.abs(left + up - corner - value);
  return [up, corner].reduce((best, value) => (distance(value) < distance(best) ? value : best), left);
}

const PREDICTORS = [() => 0, (left) => left, (_, up) => up, (left, up) => (left + up) >> 1, paeth];

export function decodePng(bytes) {
  const file = Buffer.from(bytes);
  const [width, height] = [file.readUInt32BE(16), file.readUInt32BE(20)];
  const channels = file[25] === 6 ? 4 : 3;
  const chunks = [];
  for (let at = 8; at < file.length; at += file.readUInt32BE(at) + 12) {
    const isData = file.toString("latin1", at + 4, at + 8) === "IDAT";
    if (isData) chunks.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
  }

  // Each row is a byte that names its filter, and then its samples.
  const rows = inflateSync(Buffer.concat(chunks));
  const stride = width * channels + 1;
  const sample = (column, y) => (column < 0 || y < 0 ? 0 : rows[y * stride + 1 + column]);
  for (let y = 0; y < height; y++) {
    const predict = PREDICTORS[rows[y * stride]];
    for (let column = 0; column < stride - 1; column++) {
      const left = column - channels;
      rows[y * stride + 1 + column] += predict(sample(left, y), sample(column, y - 1), sample(left, y - 1));
    }
  }
  return { width, height, pixel: (x, y) => [0, 1, 2].map((channel) => sample(x * channels + channel, y)) };
}
