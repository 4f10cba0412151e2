// A WebSocket whose two handshakes run while the page does other things.

/** @type {WebSocket | undefined} */
let early;

/** @type {WebSocket | undefined} */
let passed;

export const dial = () => new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));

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
