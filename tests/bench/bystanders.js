// A co-op room at another address, on a thread of its own so that the nuisance's client cannot
// delay it. It moves 50 times a second until it is told to stop, and then reports.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { ELSEWHERE, seatBystanders } from "../neighbours/excesses.js";
import { connectPlayer } from "../support/client.js";

/** Gives a function that ends it, with `{moves, refused, worstMs, worstHelloMs}`. */
export async function startBystanders({ socketUrl }) {
  const worker = new Worker(new URL(import.meta.url), { workerData: { socketUrl } });
  await once(worker, "message");
  return async () => {
    worker.postMessage("stop");
    const [report] = await once(worker, "message");
    await worker.terminate();
    return report;
  };
}

async function play(server) {
  const { mina, play: move } = await seatBystanders(server);
  const report = { moves: 0, refused: 0, worstMs: 0, worstHelloMs: 0 };
  const time = async (field, act) => {
    const began = performance.now();
    await act().catch(() => report.refused++);
    report[field] = Math.max(report[field], performance.now() - began);
  };
  let stopped = false;
  parentPort.on("message", () => {
    stopped = true;
  });
  parentPort.postMessage("playing");
  do {
    await time("worstMs", move);
    if (report.moves++ % 10 === 0) {
      await time("worstHelloMs", async () => (await connectPlayer(server, mina, ELSEWHERE)).drop());
    }
    await sleep(20);
  } while (!stopped);
  parentPort.postMessage(report);
}

if (!isMainThread) await play(workerData);
