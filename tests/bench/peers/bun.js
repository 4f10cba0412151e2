import { boardOf } from "./board.js";

const server = globalThis.Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch(request) {
    const query = new URL(request.url).searchParams;
    const room = query.get("room");
    server.upgrade(request, {
      data: { room, seat: Number(query.get("seat")), board: boardOf(room) },
    });
  },
  websocket: {
    open: (socket) => socket.subscribe(socket.data.room),
    message({ data: { room, seat, board } }, text) {
      const message = JSON.parse(text);
      if (message.type === "flag") server.publish(room, JSON.stringify(board.flag(seat, message)));
    },
  },
});
console.log(`listening on http://127.0.0.1:${server.port}`);
