// A Bulkhead that listens for DevTools clients, and a client that sends it whatever a test wants.
import { spawn } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import WebSocket from "ws";

export function start(args, program = process.env.BROWSER) {
  const child = spawn(program, ["--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND", ...args]);
  const firstLine = once(createInterface(child.stderr), "line").then(([line]) => line);
  return { child, firstLine, exit: once(child, "close").then(([status]) => status) };
}

export async function listen(args, program) {
  const browser = start([...args, "--remote-debugging-port=0"], program);
  const [, endpoint] = /^DevTools listening on (ws:.*)/.exec(await browser.firstLine);
  return { ...browser, endpoint, port: Number(new URL(endpoint).port) };
}

export async function get(port, path, options) {
  const [response] = await once(http.request({ host: "127.0.0.1", port, path, ...options }).end(), "response");
  return { status: response.statusCode, body: await text(response) };
}

export class Client {
  #lastId = 0;
  #waits = new Set();

  static async connect(endpoint, options) {
    const client = new Client();
    client.socket = new WebSocket(endpoint, options);
    client.socket.on("message", (data) => client.#receive(JSON.parse(data)));
    await once(client.socket, "open");
    return client;
  }

  #receive(message) {
    for (const wait of this.#waits) {
      if (wait.isWanted(message) && this.#waits.delete(wait)) wait.resolve(message);
    }
  }

  next(isWanted) {
    return new Promise((resolve) => this.#waits.add({ isWanted, resolve }));
  }

  nextEvent(name) {
    return this.next(({ method }) => method === name);
  }

  // Gives the whole answer, with its `result` or its `error`.
  call(method, params, sessionId) {
    const id = ++this.#lastId;
    this.socket.send(JSON.stringify({ id, method, params, sessionId }));
    return this.next((message) => message.id === id);
  }

  // Gives `call` for a session of that page.
  async attach(targetId) {
    const { result } = await this.call("Target.attachToTarget", { targetId, flatten: true });
    return (method, params) => this.call(method, params, result.sessionId);
  }

  async open(params) {
    const { targetId } = (await this.call("Target.createTarget", { url: "about:blank", ...params })).result;
    return { targetId, call: await this.attach(targetId) };
  }
}
