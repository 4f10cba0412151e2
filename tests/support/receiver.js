// Stands in for the far end of a webhook, on loopback.
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { winGame } from "./api.js";
import { atEnd } from "./cleanup.js";
import { until } from "./wait.js";

export const SECRET_PATH = "/hooks/T0ps3cret";

/**
 * `answer(request)` gives `[status, headers, body]`, or "hang" or "hang up", and may be replaced.
 * `requests` has all that came, and `taken` those that got a 2xx.
 */
export async function startReceiver(t, { certificate, answer = () => [204] } = {}) {
  const receiver = { answer, requests: [], taken: [] };
  const handle = async (incoming, response) => {
    const { method, url, headers } = incoming;
    const body = await text(incoming);
    const request = { method, url, headers, body, json: JSON.parse(body), at: performance.now() };
    receiver.requests.push(request);
    const reply = receiver.answer(request);
    if (reply === "hang up") response.destroy();
    if (typeof reply === "string") return;
    response.writeHead(reply[0], reply[1]).end(reply[2]);
    if (reply[0] < 300) receiver.taken.push(request);
  };
  const listener = certificate
    ? https.createServer(certificate, handle)
    : http.createServer(handle);
  await once(listener.listen(0, "127.0.0.1"), "listening");
  atEnd(t, () => listener.close().closeAllConnections());
  const origin = certificate ? "https://localhost" : "http://127.0.0.1";
  receiver.url = `${origin}:${listener.address().port}${SECRET_PATH}`;
  receiver.untilTaken = async (count) => {
    await until(() => receiver.taken.length >= count, `${count} messages`);
    return receiver.taken;
  };
  return receiver;
}

/** Wins at `level` until that counts, which on an empty leaderboard is news. Gives the `over`. */
export async function setRecord(player, level = "beginner") {
  for (;;) {
    const over = await winGame(player, { level });
    if (over.board) return over;
  }
}
