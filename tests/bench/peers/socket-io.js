import { createServer } from "node:http";
import { Server } from "socket.io";
import { boardOf } from "./board.js";

const http = createServer();
const io = new Server(http, { transports: ["websocket"], serveClient: false });
io.on("connection", (socket) => {
  const { room, seat } = socket.handshake.query;
  const board = boardOf(room);
  socket.join(room);
  socket.on("flag", (move) => io.to(room).emit("diff", board.flag(Number(seat), move)));
});
http.listen(0, "127.0.0.1", () => {
  console.log(`listening on http://127.0.0.1:${http.address().port}`);
});
