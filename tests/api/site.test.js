// The web client's files, /healthz and /metrics.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { connectPlayer } from "../support/client.js";
import { get } from "../support/http.js";
import { head, metric, openRaw, statusOf, upgradeHead, waitUntilAsleep } from "../support/raw.js";
import { ROOT, startServer, temporaryFolder } from "../support/server.js";
import { until } from "../support/wait.js";

let server;
before(async () => {
  server = await startServer(null);
});
after(() => server.stop());

const LARGE_FILE = "/vendor/three.core.js";

test("the page is gzipped only for clients that accept it", async () => {
  const page = (await get(server, "/index.html")).bytes;
  assert.match(String(page), /^<!doctype html>.*<\/html>\n$/s);
  for (const accepted of ["gzip", "br, GZIP;q=0.5", "*"]) {
    const { headers, bytes } = await get(server, "/", { headers: { "accept-encoding": accepted } });
    assert.equal(headers["content-encoding"], "gzip");
    assert.equal(headers.vary, "Accept-Encoding");
    assert.deepEqual(gunzipSync(bytes), page);
  }
  for (const accepted of [null, "identity", "gzip;q=0, *"]) {
    const asked = accepted ? { "accept-encoding": accepted } : {};
    const { headers, bytes } = await get(server, "/?room=ABC", { headers: asked });
    assert.equal(headers["content-encoding"], undefined);
    assert.equal(headers["content-type"], "text/html; charset=utf-8");
    assert.deepEqual(bytes, page);
  }
});

test("a reload asks again, and gets the file only if it has changed", async () => {
  const { headers } = await get(server, "/");
  assert.equal(headers["cache-control"], "no-cache");
  const again = (tag, more) => get(server, "/", { headers: { "if-none-match": tag, ...more } });
  const same = await again(`"other", W/${headers.etag}`);
  assert.deepEqual([same.status, same.text, same.headers.etag], [304, "", headers.etag]);
  assert.equal((await again('"0123456789abcdef"')).status, 200);
  assert.equal((await again(headers.etag, { "accept-encoding": "gzip" })).status, 200);
});

test("all that the page loads is named by its content, and kept for good", async () => {
  const named = (text) => text.match(/[\w-]+-[A-Z0-9]{8}\.(js|css)\b/g) ?? [];
  const page = (await get(server, "/")).text;
  assert.doesNotMatch(page, /"(src|styles)\//);
  const names = new Set(named(page));
  for (const name of names) {
    const { status, headers, text } = await get(server, `/assets/${name}`);
    assert.equal(status, 200, name);
    assert.equal(headers["cache-control"], "public, max-age=31536000, immutable");
    for (const next of named(text)) names.add(next);
  }
  assert.ok([...names].some((name) => name.startsWith("minesweeper-")));
  const gone = await get(server, "/assets/main-AAAAAAAA.js");
  assert.deepEqual([gone.status, gone.headers["cache-control"]], [404, "no-store"]);
});

test("a folder of one changed file is served with the rest of the plain source", async (t) => {
  const folder = temporaryFolder(t);
  mkdirSync(join(folder, "styles"));
  writeFileSync(join(folder, "styles/tokens.css"), "changed");
  const own = await startServer(t, { "web-client": folder });
  const source = (path) => readFileSync(join(ROOT, "web-client", path), "utf8");
  assert.equal((await get(own, "/")).text, source("index.html"));
  assert.equal((await get(own, "/src/main.js")).text, source("src/main.js"));
  assert.equal((await get(own, "/styles/tokens.css")).text, "changed");
});

test("every answer carries a strict policy", async () => {
  for (const path of ["/", "/none", "/api/me", "/healthz"]) {
    const { headers } = await get(server, path);
    assert.match(
      headers["content-security-policy"],
      /^default-src 'self';.*frame-ancestors 'none'/,
    );
    assert.doesNotMatch(headers["content-security-policy"], /unsafe|\*/);
    assert.equal(headers["x-content-type-options"], "nosniff");
  }
});

test("a large answer waits for a reader that pauses, without spinning the loop", async (t) => {
  const folder = temporaryFolder(t);
  const contents = Buffer.from(Uint32Array.from({ length: 3 << 20 }, (_, index) => index).buffer);
  writeFileSync(join(folder, "large.bin"), contents);
  const own = await startServer(t, { "web-client": folder });
  const raw = await openRaw(t, own);
  raw.socket.pause().write(head("GET /large.bin", "Connection: close"));
  await until(async () => (await metric(own, "nolpan_queued_bytes")) > contents.length);
  raw.socket.end();
  await waitUntilAsleep(own);
  raw.socket.resume();
  await raw.waitForEnd();
  assert.ok(raw.bytes.subarray(-contents.length).equals(contents));
});

test("a developer's folder is served live, and nothing outside it", async (t) => {
  const folder = temporaryFolder(t);
  const client = join(folder, "client");
  mkdirSync(client);
  for (const name of ["outside.txt", "client/.hidden"]) writeFileSync(join(folder, name), "secret");
  const own = await startServer(t, { "web-client": client });
  for (const text of ["first", "second"]) {
    writeFileSync(join(client, "index.html"), text);
    assert.equal((await get(own, "/")).text, text);
  }
  assert.equal(
    (await get(own, LARGE_FILE)).headers["content-type"],
    "text/javascript; charset=utf-8",
  );
  for (const path of ["/../outside.txt", "/%2e%2e/outside.txt", "/..%2foutside.txt", "/.hidden"]) {
    assert.notEqual(await statusOf(t, own, head(`GET ${path}`)), 200, path);
  }
});

test("under a base path, everything is there and nothing is outside it", async (t) => {
  const own = await startServer(t, { "base-path": "games" });
  assert.match(own.stdout, /listening on http:\/\/127\.0\.0\.1:\d+\/games\/\n/);
  const status = (path) => statusOf(t, own, head(`GET ${path}`));
  for (const path of ["/", "/healthz", "/api/rooms", LARGE_FILE]) {
    assert.equal(await status(`/games${path}`), 200, path);
    assert.equal(await status(path), 404, path);
  }
  assert.equal(await status("/gamesx/"), 404);
  assert.equal(await statusOf(t, own, upgradeHead("/games/ws")), 101);
  assert.equal(await statusOf(t, own, upgradeHead("/ws")), 404);
  const moved = await get(own, "../games?room=K7Q&name=%EB%AF%B8%26x");
  assert.equal(moved.status, 308);
  assert.equal(moved.headers.location, "/games/?room=K7Q&name=%EB%AF%B8%26x");
});

test("metrics count what happened, and give away no code or name", async (t) => {
  const own = await startServer(t);
  const player = await connectPlayer(own, "Quillon");
  const code = await player.create("minesweeper", {}, { title: "Hideout" });
  await player.start();
  await player.ok({ type: "flag", x: 1, y: 1 });
  await player.refused({ type: "Hideout" }, "unknown_type");
  const expected = {
    nolpan_websockets: 1,
    nolpan_rooms: 1,
    nolpan_moves_total: 1,
    nolpan_storage_failing: 0,
    'nolpan_refusals_total{code="unknown_type"}': 1,
  };
  for (const [name, value] of Object.entries(expected)) {
    assert.equal(await metric(own, name), value, name);
  }
  assert.ok((await metric(own, "nolpan_commit_seconds_sum")) > 0);
  await until(() => metric(own, "nolpan_loop_lag_seconds_count"));

  const { text } = await get(own, "/metrics");
  for (const line of text.trimEnd().split("\n")) {
    assert.match(line, /^(# (HELP|TYPE) \w+ .+|\w+(\{.+\})? [\d.e+]+)$/);
  }
  for (const secret of [code, "Quillon", "Hideout"]) assert.ok(!text.includes(secret));
  assert.ok(!own.log.includes(player.token));
  assert.equal((await get(own, "/healthz")).json.build, player.all("welcome")[0].build);
});
