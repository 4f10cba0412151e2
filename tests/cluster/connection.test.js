// What the NATS library gives up on, or drops without a word.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { startNats, startNodes } from "../support/cluster.js";
import { runNolpan, temporaryFolder } from "../support/server.js";
import { flag, insist, playAcross, SMALL_COOP } from "./table.js";

function smallPayload(t) {
  const file = join(temporaryFolder(t), "nats.conf");
  writeFileSync(file, "max_payload: 65536\n");
  return ["-c", file];
}

/** NATS comes back with `badArgs`, and later as it was. */
async function assertOutlasted(t, badArgs, complaint) {
  const nats = await startNats(t);
  const [server] = nats.servers;
  const [node] = await startNodes(t, nats, 1);
  const [player] = await playAcross([node], "minesweeper", SMALL_COOP);
  await player.ok(flag(0, 0));
  await server.kill();
  await server.start(badArgs);
  await node.waitForLog(complaint);
  await player.waitFor("notice", ({ code }) => code === "storage_failing");
  await player.refused(flag(1, 0), "storage_failing");
  await server.kill();
  await server.start();
  await insist(player, flag(2, 0));
  assert.equal(player.state.board[0], "F.F");
}

describe("the connection to NATS", { concurrency: 3 }, () => {
  test("is opened anew after the library has closed it for good", (t) =>
    assertOutlasted(t, ["--user", "other", "--pass", "word"], /NATS has closed the connection/));

  test("is not used while NATS takes only small messages", (t) =>
    assertOutlasted(t, smallPayload(t), /max_payload of 65536 bytes; raise it/));

  test("is refused at a start for the same reason", async (t) => {
    const { url } = await startNats(t, 1, smallPayload(t));
    const flags = ["--port", "0", "--data", temporaryFolder(t), "--cluster", url];
    const { code, stderr } = await runNolpan(["serve", "--host", "127.0.0.1", ...flags]);
    assert.equal(code, 1);
    assert.match(stderr, /max_payload of 65536 bytes; raise it to at least its default, 1048576/);
  });
});
