import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { promisify } from "node:util";
import { atEnd } from "../support/cleanup.js";
import { makeCertificate } from "../support/proxy.js";
import { startReceiver } from "../support/receiver.js";
import { freePort } from "../support/server.js";
import { until } from "../support/wait.js";
import { buildWithBuildah, buildWithDocker } from "./engines.js";
import { beginGame, finishGame } from "./play.js";
import { succeeds } from "./run.js";

/** Starts a container, and gives a function that stops it as `docker stop` does. */
async function startContainer(t, image) {
  const [command, ...args] = image.serve;
  const child = spawn(command, args, { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const stop = async () => {
    if (child.exitCode === null && !child.signalCode) image.terminate(child);
    return (await exited)[0];
  };
  atEnd(t, stop);
  let output = "";
  child.stdout.on("data", (bytes) => {
    output += bytes;
  });
  await until(() => output.includes("listening on") || child.exitCode !== null, "the container");
  assert.equal(child.exitCode, null);
  return stop;
}

test("the container image", async (t) => {
  const port = await freePort();
  const server = { url: `http://127.0.0.1:${port}/`, socketUrl: `ws://127.0.0.1:${port}/ws` };
  const image = (succeeds("docker", "info") ? buildWithDocker : buildWithBuildah)(t, port);

  await t.test("is under 30 MB, not root, and has one volume and one port", (t) => {
    t.diagnostic(`${(image.sizeBytes / 1e6).toFixed(1)} MB`);
    assert.ok(image.sizeBytes > 1e6 && image.sizeBytes < 30e6, `${image.sizeBytes} bytes`);
    assert.match(image.config.User, /^[1-9]\d*:[1-9]\d*$/);
    assert.deepEqual(Object.keys(image.config.Volumes), ["/data"]);
    assert.deepEqual(Object.keys(image.config.ExposedPorts), ["8080/tcp"]);
  });

  await t.test("knows the zones, and looks up and checks a webhook's host", async (t) => {
    const runInside = ([command, ...args]) => promisify(execFile)(command, args);
    const zoned = await runInside([
      ...image.command("NOLPAN_TIME_ZONE=Asia/Seoul"),
      "check-config",
    ]);
    assert.match(zoned.stdout, /time-zone = Asia\/Seoul/);
    const { url } = await startReceiver(t, { certificate: makeCertificate(t) });
    await assert.rejects(
      runInside([...image.command(`NOLPAN_WEBHOOK_URL=${url}`), "admin", "test-webhook"]),
      /certificate is untrusted/,
    );
  });

  await t.test("is healthy only while it runs, and a game outlives a restart", async (t) => {
    const stop = await startContainer(t, image);
    assert.ok(succeeds(...image.health));
    const code = await beginGame(server);
    assert.equal(await stop(), 0);
    assert.ok(!succeeds(...image.health));

    await startContainer(t, image);
    await finishGame(server, code);
  });
});
