// A WebSocket whose two handshakes run while the page does other things.
import { NEAR_LETTERS } from "../ui/site.js";

/** @type {WebSocket | undefined} */
let early;

/** @type {WebSocket | undefined} */
let passed;

/** In a cluster, the first letter of a room's code leads to the node that has that room. */
function socketPath() {
  const code = new URL(location.href).searchParams.get("room")?.toUpperCase() ?? "";
  const near =
    [...NEAR_LETTERS].find((letter) => code.startsWith(letter)) ??
    NEAR_LETTERS[Math.floor(Math.random() * NEAR_LETTERS.length)];
  return near ? `ws?near=${near}` : "ws";
}

export const dial = () =>
  new WebSocket(new URL(socketPath(), location.href).href.replace(/^http/, "ws"));

/** The early socket, unless it failed, or the server tired of waiting for its `hello`. */
export function takeEarly() {
  const socket = early;
  early = undefined;
  return socket && socket.readyState <= WebSocket.OPEN ? socket : undefined;
}

/** It has the cookies of this moment, which may not be those of the moment of its use. */
export function dialEarly() {
  early = takeEarly() ?? (passed?.readyState === WebSocket.OPEN ? passed : dial());
}

/** Leaves a socket that has said `hello` to the room that is entered next. @param {WebSocket} [socket] */
export function passOn(socket) {
  passed = socket;
}

/** Asked once, by whoever has taken it. @param {WebSocket} [socket] */
export function wasPassedOn(socket) {
  const was = socket !== undefined && socket === passed;
  passed = undefined;
  return was;
}
