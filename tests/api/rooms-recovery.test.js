import assert from "node:assert/strict";
import { test } from "node:test";
import { comeBack, connectPlayer, seatPlayers, withoutClocks } from "../support/client.js";
import { get } from "../support/http.js";
import { startServer } from "../support/server.js";

for (const signal of ["SIGKILL", "SIGTERM"]) {
  test(`after ${signal} every room is back as it was seen`, async (t) => {
    const server = await startServer(t);
    const options = { mode: "coop", level: "expert" };
    const [host, friend, pest] = await seatPlayers(server, ["A", "B", "C"], "minesweeper", options);
    await host.ok({ type: "edit_room", title: "밤", password: "open", private: true });
    await host.ok({ type: "kick", player: pest.player.id });
    await host.start();
    await host.ok({ type: "click", x: 5, y: 5 });
    const x = host.state.board[15].indexOf(".");
    await friend.ok({ type: "flag", x, y: 15 });
    await host.sync();

    const [waiting] = await seatPlayers(server, ["D"], "auction", { rules: "classic" });
    await waiting.ok({ type: "add_bot", level: "hard" });
    const [done] = await seatPlayers(server, ["E"], "minesweeper", {
      width: 2,
      height: 1,
      layout: [[0, 0]],
    });
    await done.start();
    await done.ok({ type: "click", x: 1, y: 0 });

    await server.kill(signal);
    await server.start();
    assert.equal((await get(server, "/api/rooms")).json.rooms.length, 2);
    await comeBack(server, friend);
    for (const seen of [host, waiting, done]) {
      const back = await comeBack(server, seen);
      assert.deepEqual(withoutClocks(back.state), withoutClocks(seen.state));
      assert.deepEqual([back.seat, back.room], [seen.seat, seen.room]);
      assert.deepEqual(back.over?.results, seen.over?.results);
    }
    const { code } = host.room;
    const kicked = await connectPlayer(server, pest);
    await kicked.refused({ type: "join", room: code, password: "open" }, "kicked");
    const stranger = await connectPlayer(server, "F");
    await stranger.refused({ type: "join", room: code }, "password_needed");
    await stranger.join(code, { password: "open" });
  });
}

test("a kill in a stream of moves loses none that was shown", async (t) => {
  const server = await startServer(t);
  const options = { mode: "coop", width: 100, height: 100, mines: 10 };
  let [player] = await seatPlayers(server, ["A"], "minesweeper", options);
  await player.start();
  for (let round = 0; round < 4; round++) {
    for (let cell = round * 2500; cell < (round + 1) * 2500; cell++) {
      player.send({ type: "flag", mark: "flag", x: cell % 100, y: Math.floor(cell / 100) });
    }
    await player.waitFor("diff");
    await server.restart();
    await player.waitForClose();
    const seen = player.state.board.join("");
    player = await comeBack(server, player);
    const stored = player.state.board.join("");
    assert.equal(seen[round * 2500], "F");
    assert.ok([...seen].every((cell, index) => cell !== "F" || stored[index] === "F"));
  }
});
