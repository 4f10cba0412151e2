// A name server on loopback, for a proxy that looks up its nodes.
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { atEnd } from "./cleanup.js";

const HEADER_BYTES = 12;
const TYPE_A = 1;
const NO_SUCH_NAME = 3;

function answer(query, addresses) {
  const nameEnd = query.indexOf(0, HEADER_BYTES) + 1;
  const address = addresses[query.toString("latin1", HEADER_BYTES + 1, nameEnd - 1)];
  const found = address && query.readUInt16BE(nameEnd) === TYPE_A;
  const header = [0x81, 0x80 | (address ? 0 : NO_SUCH_NAME), 0, 1, 0, found ? 1 : 0, 0, 0, 0, 0];
  // It points back at the question's name, and lasts a second.
  const record = found
    ? [0xc0, HEADER_BYTES, 0, TYPE_A, 0, 1, 0, 0, 0, 1, 0, 4, ...address.split(".")]
    : [];
  const question = query.subarray(HEADER_BYTES, nameEnd + 4);
  return Buffer.from([query[0], query[1], ...header, ...question, ...record]);
}

/** Gives its UDP port. `addresses` maps names without dots to IPv4 addresses, and may be changed. */
export async function startNameServer(t, addresses) {
  const socket = createSocket("udp4");
  socket.on("message", (query, from) =>
    socket.send(answer(query, addresses), from.port, from.address),
  );
  await once(socket.bind(0, "127.0.0.1"), "listening");
  atEnd(t, () => socket.close());
  return socket.address().port;
}
