// Bytes on a plain TCP socket, for what no well-behaved client library will send.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createConnection } from "node:net";
import { atEnd } from "./cleanup.js";
import { get } from "./http.js";
import { noteClose, noteHttp } from "./received-codes.js";
import { until } from "./wait.js";

export const OPCODE = { continuation: 0, text: 1, binary: 2, close: 8, ping: 9, pong: 10 };

const REFUSAL = /HTTP\/1\.[01] ([45]\d\d) .*\r\n(?:.+\r\n)*\r\n\{"error":\{"code":"(\w+)"/g;

class RawSocket {
  ended = false;
  #chunks = [];

  constructor(socket) {
    this.socket = socket;
    socket.on("data", (chunk) => {
      this.#chunks.push(chunk);
      for (const [, status, code] of chunk.toString("latin1").matchAll(REFUSAL))
        noteHttp(status, code);
    });
    socket.on("error", () => {}); // a close follows
    socket.on("close", () => {
      this.ended = true;
    });
  }

  get bytes() {
    this.#chunks = [Buffer.concat(this.#chunks)];
    return this.#chunks[0];
  }
  get text() {
    return this.bytes.toString("latin1");
  }
  /** The status of each answer so far. */
  get statuses() {
    return [...this.text.matchAll(/HTTP\/1\.[01] (\d{3}) /g)].map((match) => Number(match[1]));
  }
  /** The whole frames after the handshake: `{opcode, payload}`. */
  get frames() {
    const frames = [];
    let rest = this.bytes.subarray(this.bytes.indexOf("\r\n\r\n") + 4);
    while (rest.length >= 2) {
      const start = rest[1] === 126 ? 4 : 2;
      if (rest.length < start) break;
      const end = start + (start === 4 ? rest.readUInt16BE(2) : rest[1]);
      if (rest.length < end) break;
      frames.push({ opcode: rest[0] & 15, payload: rest.subarray(start, end) });
      rest = rest.subarray(end);
    }
    return frames;
  }

  write(bytes) {
    this.socket.write(bytes);
    return this;
  }

  async waitForStatuses(count) {
    await until(() => this.statuses.length >= count || this.ended, `${count} answers`);
    return this.statuses;
  }

  async waitForCloseCode() {
    const close = () => this.frames.find((frame) => frame.opcode === OPCODE.close);
    await until(() => close() || this.ended, "a Close frame");
    const code = close()?.payload.readUInt16BE(0);
    noteClose(code);
    return code;
  }

  async waitForEnd() {
    await until(() => this.ended, "the server to hang up");
    return this;
  }
}

/** `options` are those of `net.createConnection`. */
export async function openRaw(t, server, options) {
  const socket = createConnection({ host: "127.0.0.1", port: server.port, ...options });
  atEnd(t, () => socket.destroy());
  const raw = new RawSocket(socket);
  await once(socket, "connect");
  return raw;
}

/** A request's head, from its first line without the version, and further header lines. */
export function head(line, ...headers) {
  return [`${line} HTTP/1.1`, "Host: localhost", ...headers, "", ""].join("\r\n");
}

export function upgradeHead(path = "/ws", ...headers) {
  return head(
    `GET ${path}`,
    "Connection: Upgrade",
    "Upgrade: websocket",
    "Sec-WebSocket-Version: 13",
    `Sec-WebSocket-Key: ${Buffer.alloc(16, 7).toString("base64")}`,
    ...headers,
  );
}

/** Sends `bytes` on a new connection, and gives the status of the first answer, if there is one. */
export async function statusOf(t, server, bytes) {
  const raw = await openRaw(t, server);
  return (await raw.write(bytes).waitForStatuses(1))[0];
}

/** A WebSocket that answers nothing by itself, not even a ping. */
export async function openRawWebSocket(t, server, options) {
  const raw = await openRaw(t, server, options);
  assert.deepEqual(
    await raw.write(upgradeHead(new URL(server.socketUrl).pathname)).waitForStatuses(1),
    [101],
  );
  return raw;
}

/** A client's frame of under 64 KB, masked with zeros. */
export function frame(opcode, payload = "", final = true) {
  const body = Buffer.from(payload);
  const length = body.length < 126 ? [body.length] : [126, body.length >> 8, body.length & 255];
  length[0] |= 0x80;
  return Buffer.concat([Buffer.from([(final ? 0x80 : 0) | opcode, ...length, 0, 0, 0, 0]), body]);
}

/** One sample of /metrics, by its name with any labels. */
export async function metric(server, name, options) {
  const { text } = await get(server, "/metrics", options);
  const line = text.split("\n").find((candidate) => candidate.startsWith(`${name} `));
  assert.ok(line, `no ${name} in:\n${text}`);
  return Number(line.slice(name.length));
}

export const refusals = (server, code) =>
  metric(server, `nolpan_transport_refusals_total{code="${code}"}`);

/** Passes once the loop has been seen asleep many times running, which one that spins never is. */
export async function waitUntilAsleep(server) {
  let streak = 0;
  await until(() => {
    const state = readFileSync(`/proc/${server.pid}/task/${server.pid}/stat`, "utf8");
    streak = /\) S /.test(state) ? streak + 1 : 0;
    return streak >= 5;
  }, "the loop to sleep");
}
