// Counts the round trips that a page waits for, whatever the speed of the machine.
//
// The proxy holds back all that the server says, and every new connection, until both sides have
// fallen silent. Then it lets all of it through at once, which is one round trip. A side that was
// only slow makes the count too high, and nothing makes it too low.
import { setTimeout as sleep } from "node:timers/promises";
import { listenBefore } from "./proxy.js";
import { until } from "./wait.js";

/** Linux's first congestion window: ten segments. */
const FIRST_WINDOW_BYTES = 14_600;

class Connection {
  #held = Buffer.alloc(0);
  #shaken = false;
  #closed = false;

  constructor(near, far, windowBytes, onTraffic) {
    Object.assign(this, { near, windowBytes });
    onTraffic();
    near.on("data", (bytes) => onTraffic(far.write(bytes))).pause();
    near.on("close", () => far.destroy());
    far.on("data", (bytes) => {
      this.#held = Buffer.concat([this.#held, bytes]);
      onTraffic();
    });
    far.on("close", () => {
      this.#closed = true;
    });
  }

  get waits() {
    return !this.near.destroyed && (!this.#shaken || this.#held.length > 0);
  }

  step() {
    const bytes = this.#held.subarray(0, this.windowBytes);
    this.#held = this.#held.subarray(bytes.length);
    this.windowBytes += bytes.length;
    if (bytes.length > 0) this.near.write(bytes);
    if (this.#closed && this.#held.length === 0) this.near.end();
    this.#shaken = true;
    this.near.resume();
  }
}

/**
 * `quietMs` of silence ends a round trip. With `slowStart`, a connection carries in one of them only
 * what a new TCP connection would; without it, any amount.
 */
export async function startCounter(t, server, { quietMs, slowStart = false }) {
  const connections = [];
  let trafficAt = 0;
  const onTraffic = () => {
    trafficAt = performance.now();
  };
  const windowBytes = slowStart ? FIRST_WINDOW_BYTES : Infinity;
  const { port, hangUp } = await listenBefore(t, server, (near, far) =>
    connections.push(new Connection(near, far, windowBytes, onTraffic)),
  );

  /** The round trips until `isDone`, which is asked before each. */
  async function count(isDone) {
    for (let trips = 0; ; trips++) {
      let done = false;
      await until(async () => {
        const since = trafficAt;
        await sleep(quietMs);
        done = await isDone();
        return done || (trafficAt === since && connections.some(({ waits }) => waits));
      }, `the page, after ${trips} round trips`);
      if (done) return trips;
      for (const connection of connections) connection.step();
    }
  }

  return { url: `http://127.0.0.1:${port}/`, count, hangUp };
}
