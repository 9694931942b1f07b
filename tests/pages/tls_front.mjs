// Stands in front of the page server and speaks both HTTPS and plain HTTP on one port, so that a page can reach
// its own server by either scheme, and a request that the browser upgrades still arrives.
import { execFileSync } from "node:child_process";
import { X509Certificate, createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import tls from "node:tls";

const HOSTS = ["a.test", "*.a.test", "b.test", "*.b.test", "c.test"];
const TLS_HANDSHAKE = 0x16;

function makeCertificate() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "tls-front-"));
  process.on("exit", () => fs.rmSync(folder, { recursive: true }));
  execFileSync("openssl", [
    "req", "-x509", "-noenc", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-subj", "/CN=a.test",
    "-addext", `subjectAltName=${HOSTS.map((host) => `DNS:${host}`)}`, "-keyout", "key.pem", "-out", "cert.pem",
  ], { cwd: folder, stdio: "pipe" });
  const file = path.join(folder, "cert.pem");
  return { file, cert: fs.readFileSync(file), key: fs.readFileSync(path.join(folder, "key.pem")) };
}

export async function startTlsFront(serverPort) {
  const { file, cert, key } = makeCertificate();
  function relay(client) {
    const server = net.connect(serverPort, "127.0.0.1").unref();
    client.on("error", () => server.destroy()).pipe(server).on("error", () => client.destroy()).pipe(client);
  }
  const secure = tls.createServer({ cert, key }, relay);
  const front = net.createServer((client) => client.unref().on("error", () => {}).once("data", (start) => {
    client.pause().unshift(start);
    if (start[0] === TLS_HANDSHAKE) secure.emit("connection", client);
    else relay(client);
  }));
  await once(front.listen(0, "127.0.0.1").unref(), "listening");

  const publicKey = new X509Certificate(cert).publicKey.export({ type: "spki", format: "der" });
  return {
    origin: `https://a.test:${front.address().port}`,
    bulkheadFlag: `--extra-ca-certificate=${file}`,
    chromiumFlag: `--ignore-certificate-errors-spki-list=${createHash("sha256").update(publicKey).digest("base64")}`,
  };
}
