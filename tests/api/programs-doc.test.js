// The bot of docs/programs.md, run as it stands there.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ask } from "../support/api.js";
import { atEnd } from "../support/cleanup.js";
import { connectPlayer } from "../support/client.js";
import { cellsShowing } from "../support/minesweeper.js";
import { programsAmong } from "../support/programs.js";
import { ROOT, startServer, temporaryFolder } from "../support/server.js";
import { until } from "../support/wait.js";

const [, source] = readFileSync(join(ROOT, "docs/programs.md"), "utf8").match(/```js\n(.*?)```/s);

function runBot(t, link) {
  const folder = temporaryFolder(t);
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  writeFileSync(join(folder, "bot.mjs"), source);
  const child = spawn(process.execPath, ["bot.mjs", link], { cwd: folder });
  atEnd(t, () => child.kill());
  const bot = { output: "", ended: once(child, "close") };
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (text) => {
      bot.output += text;
    });
  return bot;
}

/** Takes every other point from the corner, so it makes no line and blocks none. */
async function lose(player) {
  while (await player.until(() => player.over || player.state?.to_move === player.seat)) {
    if (player.over) return player.over;
    const point = cellsShowing(player.state.board, ".").find(({ x, y }) => !(x % 2) && !(y % 2));
    await player.ok({ type: "place", ...point });
  }
}

test("the bot opens a room or follows a link, and wins a match as a program", async (t) => {
  const server = await startServer(t, { "base-path": "/games", "rate-limits": "on" });
  const mina = await connectPlayer(server, "Mina");
  const beaten = async (bot) => {
    const { match, why_unrated: why } = await lose(mina);
    assert.deepEqual(await bot.ended, [0, null]);
    assert.equal(bot.output, `Waiting at ${server.url}?room=${mina.room.code}\nWinner: Pebble\n`);
    const { results } = await ask(server, `GET matches/${match}`);
    assert.deepEqual(programsAmong(results.map(({ player }) => player)), ["Pebble"]);
    assert.equal(why, "program");
  };

  const host = runBot(t, server.url.replace(/\/$/, ""));
  await mina.join((await until(() => host.output.match(/room=(\w+)\n/)))[1]);
  await mina.ok({ type: "ready" });
  await beaten(host);

  const visitor = runBot(t, `${server.url}?room=${await mina.create("omok")}`);
  await mina.until(({ room }) => room.players[1]?.ready);
  await mina.start();
  await beaten(visitor);

  const lost = runBot(t, `${server.url}?room=ZZZZZZ`);
  const astray = runBot(t, new URL("/elsewhere", server.url).href);
  assert.deepEqual(await lost.ended, [1, null]);
  assert.match(lost.output, /has that code/);
  assert.deepEqual(await astray.ended, [1, null]);
  assert.match(astray.output, /^Cannot play at .*\/elsewhere\/: .*404\n$/);

  const { url } = server;
  await server.stop();
  const alone = runBot(t, url);
  assert.deepEqual(await alone.ended, [1, null]);
  assert.match(alone.output, /^Cannot play at .*ECONNREFUSED.*\n$/);
});
