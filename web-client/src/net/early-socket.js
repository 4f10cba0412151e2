// A WebSocket whose two handshakes run while the page does other things.

/** @type {WebSocket | undefined} */
let early;

export const dial = () => new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));

/** The early socket, unless it failed, or the server tired of waiting for its `hello`. */
export function takeEarly() {
  const socket = early;
  early = undefined;
  return socket && socket.readyState <= WebSocket.OPEN ? socket : undefined;
}

/** It has the cookies of this moment, which may not be those of the moment of its use. */
export function dialEarly() {
  early = takeEarly() ?? dial();
}
