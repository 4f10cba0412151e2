import { test } from "node:test";
import { sql } from "../store/past.js";
import { connectPlayer } from "../support/client.js";
import { startNats, startNodes } from "../support/cluster.js";
import { until } from "../support/wait.js";
import { playAcross } from "./table.js";

test("a knock finds a room on another node, and one at rest", async (t) => {
  const [home, other] = await startNodes(t, await startNats(t), 2, { "room-linger": 0 });
  const [mina] = await playAcross([home], "minesweeper", { level: "expert" });
  await mina.ok({ type: "click", x: 4, y: 4 });
  const knock = { type: "knock", room: mina.room.code };
  const afar = await connectPlayer(other, mina);
  await until(async () => (await afar.request(knock)).type === "ok");
  await (await connectPlayer(other, "Stranger")).refused(knock, "no_such_room");

  await afar.create("snake");
  await afar.ok(knock);
  await afar.ok({ type: "chat", text: "still in my own room" });

  await mina.drop();
  await until(() => sql(other, `SELECT resting FROM rooms WHERE code = '${knock.room}'`) === "1");
  await until(async () => (await afar.request(knock)).type === "ok");
});
