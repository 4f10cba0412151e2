#!/usr/bin/env node
// Plays recorded Minesweeper games against the real server, and checks each win and its 3BV.
// FILE holds {"games": [{width, height, layout, bbbv, moves: [[type, x, y], ...]}]}.
import { readFileSync } from "node:fs";
import { connectPlayer } from "../support/client.js";
import { playRecorded } from "../support/minesweeper.js";
import { startServer } from "../support/server.js";

if (process.argv.length !== 3) {
  console.error("usage: [TEST_BINARY=build/nolpan] tests/tools/play-recorded.js FILE");
  process.exit(2);
}
const { games } = JSON.parse(readFileSync(process.argv[2], "utf8").replace(/^\uFEFF/, ""));
const server = await startServer(null);
let passed = 0;
try {
  const player = await connectPlayer(server, "Recorded");
  for (const [index, game] of games.entries()) {
    const { result, left } = await playRecorded(player, game);
    const right = result?.won === true && result.bbbv === game.bbbv;
    const ending = result ? `${result.won ? "won" : "lost"}, 3BV ${result.bbbv}` : "unfinished";
    console.log(
      `${right ? "ok  " : "FAIL"} ${index + 1}: ${game.width}×${game.height}/${game.layout.length}`,
      `${ending} (recorded ${game.bbbv}), ${left.length} moves left`,
    );
    if (right) passed++;
  }
} finally {
  await server.stop();
}
console.log(`${passed} of ${games.length} games were won with the recorded 3BV`);
process.exitCode = passed > 0 && passed === games.length ? 0 : 1;
