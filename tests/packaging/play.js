// The main job, which every packaged form of the server must do.
import assert from "node:assert/strict";
import { connectPlayer, seatPlayers } from "../support/client.js";
import { get, PASSWORD, post, signup } from "../support/http.js";

const BOARD = { mode: "coop", width: 3, height: 1, layout: [[1, 0]] };

/** Checks the pages, signs up and plays half of a game with a friend. */
export async function beginGame(server) {
  assert.match((await get(server, "/")).text, /<title>.*Nolpan/);
  assert.match((await get(server, "/vendor/three.core.js")).text, /REVISION/);
  const people = [await signup(server, "Mina"), "Joon"];
  const [mina, joon] = await seatPlayers(server, people, "minesweeper", BOARD);
  await mina.start();
  await joon.ok({ type: "click", x: 0, y: 0 });
  assert.deepEqual(joon.state.board, ["1.."]);
  return mina.room.code;
}

/** After a restart: the account and the board are there, and the game can be won. */
export async function finishGame(server, code) {
  const login = await post(server, "/api/login", { login: "Mina", password: PASSWORD });
  assert.equal(login.status, 200, login.text);
  const mina = await connectPlayer(server, login.json);
  await mina.join(code);
  assert.deepEqual(mina.state.board, ["1.."]);
  await mina.ok({ type: "click", x: 2, y: 0 });
  assert.equal((await mina.waitFor("over")).results[0].won, true);
  await mina.close();
}
