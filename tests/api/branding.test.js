// A site's own name and logo, its manifest and icons, and who may frame it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { get } from "../support/http.js";
import { decode, logoFile, tagsOf } from "../support/previews.js";
import { runNolpan, startServer, temporaryFolder } from "../support/server.js";

const NAME = `Tom & "Jo's" </title><b>Nolpan %s`;
const RED = "dd3333ff";
const HOME = "https://club.example/Nolpan/";

let server;
before(async () => {
  server = await startServer(null, {
    "site-name": NAME,
    "site-logo": logoFile(null, 300, 300, '<rect width="300" height="300" fill="#d33"/>'),
    "public-url": HOME,
    "base-path": "games",
    "members-only": "on",
    "frame-ancestors": "https://club.example/, http://127.0.0.1:81",
  });
});
after(() => server.stop());

async function picture(from, path) {
  const { status, headers, bytes } = await get(from, path);
  assert.deepEqual([status, headers["content-type"]], [200, "image/png"], path);
  assert.ok(bytes.length < 300_000, `${path} has ${bytes.length} bytes`);
  return decode(bytes);
}

test("the served page has the name as text, and the public address", async () => {
  const tags = await tagsOf(server, "/");
  for (const key of ["application-name", "og:site_name", "og:title", "twitter:title"])
    assert.equal(tags[key], NAME, key);
  assert.equal(tags["public-url"], HOME);
  assert.match(
    tags.html,
    /<title>Tom &amp; &quot;Jo&#39;s&quot; &lt;\/title&gt;&lt;b&gt;Nolpan %s</,
  );
  assert.doesNotMatch(tags.html, /<b>|icon\.svg/);
});

test("the logo is in the preview and in every icon, which strangers may fetch", async () => {
  const tags = await tagsOf(server, "/");
  assert.ok(tags["og:image"].startsWith(HOME));
  const preview = await picture(server, tags["og:image"].slice(HOME.length));
  assert.deepEqual([preview.width, preview.height, preview.at(600, 300)], [1200, 600, RED]);
  assert.equal((await picture(server, "pictures/snake.png")).at(395, 105), RED);

  const { json, headers } = await get(server, "/manifest.webmanifest");
  assert.equal(headers["content-type"], "application/manifest+json");
  assert.deepEqual([json.name, json.start_url, json.scope, json.id], [NAME, "./", "./", undefined]);
  const linked = (rel) => tags.html.match(new RegExp(`rel="${rel}" href="(.+?)"`))[1];
  const icons = [
    ...json.icons,
    { src: linked("apple-touch-icon"), sizes: "180x180", purpose: "opaque" },
    { src: linked("icon"), sizes: "64x64", purpose: "any" },
    { src: tags.logo, sizes: "192x192", purpose: "any" },
  ];
  for (const { src, sizes, purpose } of icons) {
    const { width, height, at } = await picture(server, src);
    assert.deepEqual([`${width}x${height}`, at(width / 2, height / 2)], [sizes, RED], src);
    assert.equal(at(0, 0), purpose === "any" ? "00000000" : "121735ff", src);
  }
});

test("what browsers and chats have kept is given up when the name or logo changes", async (t) => {
  const own = await startServer(t);
  const paths = ["/", "/manifest.webmanifest", "/pictures/favicon.png"];
  const kept = await Promise.all(paths.map((path) => get(own, path)));
  const ask = (path, i) => get(own, path, { headers: { "if-none-match": kept[i].headers.etag } });
  const statuses = async () => (await Promise.all(paths.map(ask))).map(({ status }) => status);
  const image = (await tagsOf(own, "/"))["og:image"];
  assert.deepEqual(await statuses(), [304, 304, 304]);
  await own.restart({ "site-name": "Friday" });
  assert.deepEqual(await statuses(), [200, 200, 304]);

  const ink = '<path d="M0 50h400" stroke="#000" stroke-width="20"/>';
  await own.restart({ "site-name": null, "site-logo": logoFile(t, 400, 100, ink) });
  assert.deepEqual(await statuses(), [200, 200, 200]);
  assert.notEqual((await tagsOf(own, "/"))["og:image"], image);
  const { width, height, at } = await picture(own, "pictures/logo.png");
  assert.ok(width > 3 * height, "a wide logo keeps its shape");
  const colors = [at(width / 2, 20), at(width / 2, height >> 1)];
  assert.deepEqual(colors, ["ffffffff", "000000ff"], "black ink gets a white ground");
});

test("a logo that cannot be used fails check-config and ends the start", async (t) => {
  const folder = temporaryFolder(t);
  const file = (name, bytes) => {
    writeFileSync(join(folder, name), bytes);
    return join(folder, name);
  };
  const sound = readFileSync(server.settings["site-logo"]);
  const cases = [
    [join(folder, "none.png"), /none\.png cannot be read: No such file/],
    [folder, /is not a file/],
    [file("empty.png", ""), /is not a PNG picture/],
    [file("logo.svg", "<svg></svg>"), /is not a PNG picture/],
    [file("cut.png", sound.subarray(0, sound.length / 2)), /is a damaged PNG picture/],
    [file("heavy.png", Buffer.concat([sound], 2 ** 21 + 1)), /is larger than 2 MB/],
    [logoFile(t, 2049, 2, ""), /is 2049×2 pixels, and may be at most 2048×2048/],
  ];
  for (const [path, cause] of cases) {
    const { code, stderr } = await runNolpan(["check-config", "--site-logo", path]);
    assert.equal(code, 2);
    assert.match(stderr, new RegExp(`site-logo .*${cause.source}`));
  }
  const start = await runNolpan(["serve", "--data", folder, "--site-logo", cases[0][0]]);
  assert.equal(start.code, 2);
  assert.match(start.stderr, cases[0][1]);
});

test("frame-ancestors is in the policy as browsers read it, also of a 304", async () => {
  const page = await get(server, "/");
  const again = await get(server, "/", { headers: { "if-none-match": page.headers.etag } });
  assert.equal(again.status, 304);
  for (const { headers } of [page, again])
    assert.match(
      headers["content-security-policy"],
      /; frame-ancestors https:\/\/club\.example http:\/\/127\.0\.0\.1:81$/,
    );
});
