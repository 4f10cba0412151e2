// Plain messages: synchronised state would wait for its 50 ms patch, and merge moves.
import { createServer } from "node:http";
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Board } from "./board.js";

class Coop extends Room {
  onCreate() {
    const board = new Board();
    this.patchRate = null;
    this.onMessage("flag", (client, move) => {
      this.broadcast("diff", board.flag(client.userData, move));
    });
  }

  onJoin(client, { seat }) {
    client.userData = seat;
  }
}

const http = createServer();
const server = new Server({ transport: new WebSocketTransport({ server: http }), greet: false });
server.define("coop", Coop);
await server.listen(0, "127.0.0.1");
console.log(`listening on http://127.0.0.1:${http.address().port}`);
