import assert from "node:assert/strict";
import { test } from "node:test";
import { sql } from "../store/past.js";
import { connectPlayer, seatPlayers } from "../support/client.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";

test("a knock tells a room's own people whether it is there, awake or at rest", async (t) => {
  const server = await startServer(t, { "room-linger": 0 });
  const rests = () => sql(server, "SELECT resting FROM rooms") === "1";
  const people = await seatPlayers(server, ["Mina", "Pest"], "minesweeper", {
    mode: "coop",
    level: "expert",
  });
  const knock = { type: "knock", room: people[0].room.code };
  await people[0].start();
  await people[0].ok({ type: "click", x: 4, y: 4 });
  await people[0].ok({ type: "kick", player: people[1].player.id });
  const [mina, pest, stranger] = await Promise.all(
    [...people, "Stranger"].map((who) => connectPlayer(server, who)),
  );
  const check = async () => {
    await mina.ok(knock);
    await pest.refused(knock, "kicked");
    await stranger.refused(knock, "no_such_room");
  };
  await check();
  await people[0].ok({ type: "chat", text: "the knock took no seat" });

  await people[0].drop();
  await until(rests);
  await check();
  assert.ok(rests());
  await mina.refused({ ...knock, room: "AAAAAA" }, "no_such_room");

  sql(server, `UPDATE rooms SET state = json_set(state, '$.expires_at', ${Date.now() - 1000})`);
  await mina.refused(knock, "no_such_room");
  await mina.refused({ ...knock, type: "join" }, "no_such_room");
});
